import asyncio
import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from wordrace.protocol import PlayerView, RowView
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots import BotCrashed, BotNotLoaded, BotSpec, BotTimedOut, IllegalWord, Turn

WORDS = Dictionary.of("test", ["brace", "crane", "grace", "slate"], ["cease", "crate", "trace"])
FIRST = Turn("one", Settings(difficulty="hard"), WORDS)
SECOND = replace(FIRST, rows=(Row("trace", "BGGYG"),))


def program(path, **options):
    return BotSpec.command(shlex.join([sys.executable, path])).load(**options)


def test_a_turn_knows_what_fits_and_what_is_legal():
    assert SECOND.candidates == ["crane"]
    assert SECOND.legal_guesses == ["brace", "crane", "crate", "grace", "trace"]
    assert SECOND.guesses_left == 5


@pytest.mark.parametrize("name", BOT_NAMES)
async def test_built_in_bots_load_by_name(name):
    async with BotSpec.named(name).load() as bot:
        assert await bot.guess(SECOND) == "crane"


@pytest.mark.parametrize(
    "source",
    [
        "def guess(turn): return ' CRANE\\n'",
        "async def guess(turn): return turn.candidates[0]",
        "class Bot:\n async def guess(self, turn): return 'crane'",
        "class A:\n def guess(self, turn): return self.word\nclass B(A): word = 'crane'",
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "@dataclass\nclass Bot:\n word: str = 'crane'\n def guess(self, turn): return self.word",
        "from neighbour_of_bot import guess\nif __name__ == '__main__': 1 / 0",
    ],
)
async def test_every_form_of_file_plays(write, source):
    write("def guess(turn): return 'crane'", "neighbour_of_bot.py")
    async with BotSpec.named(write(source)).load() as bot:
        assert await bot.guess(SECOND) == "crane"


async def test_a_class_has_one_instance_per_game(write):
    path = write("""
        class Bot:
            def __init__(self): self.words = iter(["brace", "crane"])
            def guess(self, turn): return next(self.words)
    """)
    other = replace(FIRST, game="two")
    async with BotSpec.named(path).load() as bot:
        assert [await bot.guess(t) for t in (FIRST, other, FIRST)] == ["brace", "brace", "crane"]
        bot.forget("two")
        assert await bot.guess(other) == "brace"
        with pytest.raises(BotCrashed, match="StopIteration"):
            await bot.guess(FIRST)


@pytest.mark.parametrize("kind", ["def", "async def"])
async def test_a_bot_that_blocks_does_not_stall_the_event_loop(write, tmp_path, kind):
    path = write(f"""
        import pathlib, time
        {kind} guess(turn):
            pathlib.Path(__file__).with_name("thinking").touch()
            while not pathlib.Path(__file__).with_name("go").exists():
                time.sleep(0.005)
            return "crane"
    """)
    async with BotSpec.named(path).load() as bot:
        word = asyncio.create_task(bot.guess(FIRST))
        while not (tmp_path / "thinking").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        (tmp_path / "go").touch()
        assert await word == "crane"


@pytest.mark.parametrize("kind", ["def", "async def"])
@pytest.mark.parametrize(
    ("body", "error", "says"),
    [
        ("return 1 / 0", BotCrashed, "raised ZeroDivisionError: division by zero"),
        ("raise SystemExit(3)", BotCrashed, "raised SystemExit: 3"),
        ("raise TimeoutError('a\\x1b[2J\\nb')", BotCrashed, "raised TimeoutError: a\\x1b[2J\\nb"),
        ("pass", IllegalWord, "returned None, not a word"),
        ("return 'cat'", IllegalWord, "played 'cat': Guess must have 5 letters"),
        ("return 'zzzzz'", IllegalWord, "played 'zzzzz': Not in word list"),
        ("return 'cease'", IllegalWord, "played 'cease': 2nd letter must be R"),
    ],
)
async def test_a_mistake_is_reported_with_its_position(write, kind, body, error, says):
    path = write(f"{kind} guess(turn):\n if not turn.rows: return 'crane'\n {body}")
    async with BotSpec.named(path).load() as bot:
        with pytest.raises(error) as caught:
            await bot.guess(SECOND)
        assert await bot.guess(FIRST) == "crane"
    assert str(caught.value) == f"{path} {says} (guess 2 after trace:BGGYG)"
    assert ('bot.py", line 3' in caught.value.trace) == (error is BotCrashed)
    assert "python_file.py" not in caught.value.trace


async def test_a_file_that_takes_too_long_times_out(write):
    path = write("import time\ndef guess(turn): time.sleep(2)")
    async with BotSpec.named(path).load(time_limit=0.05) as bot:
        with pytest.raises(BotTimedOut, match=r"no word within 0.05 s \(guess 1\)"):
            await bot.guess(FIRST)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("def guess(turn:", "SyntaxError.*line 1"),
        ("import no_such_module", "No module named"),
        ("guess = 3", "has no function guess"),
        ("class A:\n def guess(s, t): ...\nclass B:\n def guess(s, t): ...", "method: A, B"),
    ],
)
async def test_a_file_that_is_no_bot_says_why(write, source, says):
    with pytest.raises(BotNotLoaded, match=says):
        async with BotSpec.named(write(source)).load():
            pass


@pytest.mark.parametrize("command", ["", "no-such-program-here", "python 'open"])
async def test_a_command_that_cannot_start_says_why(command):
    with pytest.raises(BotNotLoaded, match=r"needs a command|cannot be started"):
        async with BotSpec.command(command).load():
            pass


async def test_a_program_gets_the_words_once_and_serves_games_at_once(write, tmp_path):
    path = write("""
        import json, pathlib, sys
        with pathlib.Path(__file__).with_name("log").open("a") as log:
            for line in sys.stdin:
                log.write(line)
                if (message := json.loads(line))["type"] == "turn":
                    print(message["candidates"][0], flush=True)
    """)
    rival = PlayerView("p2", "Bob", False, True, True, "playing", None, [RowView(None, "BBBBB", 9)])
    other = replace(SECOND, game="two", rivals=(rival,), time_left=12.5)
    async with program(path) as bot:
        assert await asyncio.gather(bot.guess(FIRST), bot.guess(other)) == ["brace", "crane"]
    words, first, second = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert words == {
        "type": "words",
        "dictionary": "test",
        "length": 5,
        "answers": list(WORDS.answers),
        "guesses": list(WORDS.guesses),
    }
    assert first["legal_guesses"] is None
    assert second.pop("settings")["difficulty"] == "hard"
    assert second.pop("rivals")[0]["rows"] == [{"word": None, "marks": "BBBBB", "ms": 9}]
    assert second == {
        "clue": None,
        "type": "turn",
        "game": "two",
        "rows": [{"word": "trace", "marks": "BGGYG"}],
        "guesses_left": 5,
        "candidates": ["crane"],
        "legal_guesses": SECOND.legal_guesses,
        "time_left": 12.5,
        "refused": [],
        "prompt": other.prompt,
    }


@pytest.mark.parametrize(
    ("mistake", "error", "says"),
    [
        ("sys.exit(7)", BotCrashed, "ended with status 7"),
        ("print('thinking...\\nbrace', flush=True)", IllegalWord, "played 'thinking...'"),
        ("print('x' * 300_000, flush=True)", IllegalWord, "endless line"),
        ("time.sleep(60)", BotTimedOut, "no word within"),
    ],
)
async def test_a_program_that_fails_is_ended_and_started_afresh(write, mistake, error, says):
    path = write(f"""
        import json, os, sys, time
        open(__file__ + ".pid", "w").write(str(os.getpid()))
        assert json.loads(input())["type"] == "words"
        for line in sys.stdin:
            {mistake} if json.loads(line)["rows"] else print("crane", flush=True)
    """)
    async with program(path) as bot:
        assert await bot.guess(FIRST) == "crane"
        pid = int(Path(f"{path}.pid").read_text())  # noqa: ASYNC240
        bot.time_limit = 0.1 if error is BotTimedOut else 30
        with pytest.raises(error, match=says) as caught:
            await bot.guess(SECOND)
        assert caught.value.position == "trace:BGGYG"
        assert not psutil.pid_exists(pid)
        bot.time_limit = 30
        assert await bot.guess(FIRST) == "crane"


async def test_a_cancelled_turn_keeps_the_program_and_its_answers_in_step(write, tmp_path):
    path = write("""
        import pathlib, time
        input(), input()
        pathlib.Path(__file__).with_name("thinking").touch()
        while not pathlib.Path(__file__).with_name("go").exists():
            time.sleep(0.005)
        print("brace", flush=True)
        input()
        print("crane", flush=True)
    """)
    async with program(path) as bot:
        abandoned = asyncio.create_task(bot.guess(FIRST))
        while not (tmp_path / "thinking").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        abandoned.cancel()
        await asyncio.wait([abandoned])
        (tmp_path / "go").touch()
        assert await bot.guess(FIRST) == "crane"
