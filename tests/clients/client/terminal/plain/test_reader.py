import os

from wordrace_client.terminal.plain.reader import LineReader


async def test_lines_typed_ahead_are_dropped_and_the_next_is_read(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        reader = LineReader()
        os.write(writing, b"slate\nbrick\n")
        assert await reader.line() == "slate"
        monkeypatch.setattr("wordrace_client.terminal.plain.reader._TYPED_AHEAD_SECONDS", 1)
        await reader.drop_waiting()
        os.write(writing, b"moist\n")
        os.close(writing)
        assert [await reader.line(), await reader.line()] == ["moist", None]
