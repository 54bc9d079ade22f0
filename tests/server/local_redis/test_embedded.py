import sqlite3
import stat
import time
from contextlib import closing
from threading import Event

import pytest
import redis

from tests.support.disk import small_disk
from tests.support.servers import WORDRACE
from tests.support.waiting import eventually, until
from wordrace_server.local_redis import embedded
from wordrace_server.local_redis.embedded import embedded_redis
from wordrace_server.local_redis.record_file import RecordFile
from wordrace_server.settings import StartupError
from wordrace_server.store.keys import Keys
from wordrace_server.store.records import DAYS, LIMIT, OPEN, TALLY

KEYS = Keys("p:")
DOCUMENT, TABLE, RANKING = (kind.key(KEYS, "A") for kind in (TALLY, DAYS, OPEN))
LATER = 4_000_000_000_500
STAMP = "0" * 24


def run(url, *commands):
    with redis.Redis.from_url(url, protocol=2) as client:
        return [client.execute_command(*command) for command in commands]


def held(url):
    document, *rest = run(
        url,
        ("GET", DOCUMENT),
        ("HGETALL", TABLE),
        ("ZRANGE", RANKING, 0, -1, "WITHSCORES"),
        *(("PEXPIRETIME", key) for key in (DOCUMENT, TABLE, RANKING)),
    )
    return document and document[len(STAMP) :], rest


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def edit(folder, statement):
    with closing(sqlite3.connect(folder / embedded.FILE)) as db, db:
        db.execute(statement)


@pytest.fixture
def folder(tmp_path):
    embedded.create(folder := tmp_path / "sqlite")
    with embedded_redis(folder, KEYS.prefix) as url:
        run(
            url,
            ("SET", DOCUMENT, f'{STAMP} 1 {{"played":1}}', "PXAT", LATER),
            ("HSET", TABLE, 1, "{}", 2, '{"practice":true}'),
            ("ZADD", RANKING, 1, "zoë", 2.5, "bob"),
        )
    return folder


@pytest.fixture
def before_writes(monkeypatch):
    """A list of functions. One is used up before each write that changes a record."""
    write, steps = RecordFile.write, []

    def watched(file, changes):
        if (changes := list(changes)) and steps:
            steps.pop(0)(changes)
        write(file, changes)

    monkeypatch.setattr(RecordFile, "write", watched)
    return steps


def connect(url):
    connection = redis.ConnectionPool.from_url(url, protocol=2).make_connection()
    connection.connect()
    return connection


def listening(url):
    (listener := connect(url)).send_command("SSUBSCRIBE", "news")
    listener.read_response()
    return listener


@pytest.mark.parametrize(
    "command",
    [
        ("SET", DOCUMENT, f'{STAMP} 1 {{"played":2}}'),
        ("DEL", DOCUMENT),
        ("PERSIST", DOCUMENT),
        ("PEXPIREAT", TABLE, LATER),
        ("PEXPIREAT", TABLE, 1),
        ("HSET", TABLE, 1, '{"on_time":true}'),
        ("HDEL", TABLE, 1),
        ("ZADD", RANKING, "XX", 7, "bob"),
        ("ZREM", RANKING, "bob", "zoë"),
        ("ZREMRANGEBYSCORE", RANKING, 0, 1),
        ("ZREMRANGEBYLEX", RANKING, "-", "+"),
    ],
    ids=lambda command: command[0],
)
def test_any_one_change_to_loaded_data_is_saved(folder, command):
    with embedded_redis(folder, KEYS.prefix) as url:
        before = held(url)
        run(url, ("EVAL", "return redis.call(unpack(ARGV))", 0, *command))
        after = held(url)
    with embedded_redis(folder, KEYS.prefix) as url:
        assert held(url) == after != before


def test_nothing_is_let_out_before_the_write_and_what_arrives_meanwhile_shares_one(
    folder, before_writes
):
    writing, may_end, shared = Event(), Event(), []
    before_writes += lambda _: (writing.set(), may_end.wait(30)), shared.extend
    with embedded_redis(folder, KEYS.prefix) as url:
        listener, writer, *others = listening(url), *(connect(url) for _ in range(3))
        script = "redis.call('SPUBLISH', 'news', 'gone') return redis.call('DEL', KEYS[1])"
        writer.send_command("EVAL", script, 1, DOCUMENT)
        assert writing.wait(30)
        for other, key in zip(others, (TABLE, RANKING), strict=True):
            other.send_command("DEL", key)
        heard = [connection.can_read() for connection in (listener, writer, *others)]
        may_end.set()
        assert not any(heard)
        assert [one.read_response() for one in (writer, *others)] == [1, 1, 1]
        assert listener.read_response() == [b"smessage", b"news", b"gone"]
    assert len(shared) == 2


def test_a_write_that_fails_is_undone_and_told_to_nobody(folder, before_writes):
    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    script = """
        redis.call('DEL', KEYS[1]) redis.call('HSET', KEYS[2], 3, '{}')
        redis.call('ZADD', KEYS[3], 9, 'bob') redis.call('ZADD', KEYS[4], 1, 'tally:A')
        redis.call('SPUBLISH', 'news', 'undone')
    """
    commit = "EVAL", script, 4, DOCUMENT, TABLE, RANKING, KEYS.due(0)

    def is_taken():
        try:
            return run(url, ("EVAL", "return redis.call('SPUBLISH', 'news', 'later')", 0))
        except redis.ResponseError:
            return False

    with embedded_redis(folder, KEYS.prefix) as url:
        before, listener = held(url), listening(url)
        before_writes.append(fail)
        with pytest.raises(redis.ResponseError, match=r"cannot save the data.*disk I/O error"):
            run(url, commit)
        assert (held(url), run(url, ("EXISTS", KEYS.due(0)))) == (before, [0])
        until(is_taken)
        assert listener.read_response()[2] == b"later"
    with embedded_redis(folder, KEYS.prefix) as url:
        assert held(url) == before


def test_passing_state_is_not_written(folder):
    before = on_disk(folder)
    with embedded_redis(folder, KEYS.prefix) as url:
        run(url, ("EVAL", "return redis.call('INCR', KEYS[1])", 1, LIMIT.key(KEYS, "A")))
        assert on_disk(folder) == before


def test_adding_to_a_long_collection_writes_little(folder):
    entries = [part for n in range(5000) for part in (n, f"{n:0100}")]
    with embedded_redis(folder, KEYS.prefix) as url:
        run(url, ("ZADD", RANKING, *entries))
    before = len(on_disk(folder))
    with embedded_redis(folder, KEYS.prefix) as url:
        run(url, ("ZADD", RANKING, 1, "one more"))
        assert 0 < len(on_disk(folder)) - before < 50_000 < before


def test_what_expires_while_the_store_is_closed_leaves_the_disk(folder):
    edit(folder, "UPDATE records SET expires_at = 1 WHERE name NOT LIKE '%:days:%'")
    with embedded_redis(folder, KEYS.prefix):
        found = [text in on_disk(folder) for text in (b"played", b"bob", b"practice")]
    assert found == [False, False, True]


def test_what_expires_or_is_deleted_leaves_the_disk_while_the_store_runs(folder, monkeypatch):
    monkeypatch.setattr(embedded, "TIDY_SECONDS", 1)
    with embedded_redis(folder, KEYS.prefix) as url:
        run(url, ("PEXPIREAT", DOCUMENT, round(time.time() * 1000) + 50), ("ZREM", RANKING, "bob"))
        until(lambda: not any(text in on_disk(folder) for text in (b"played", b"bob")))
        assert "zoë".encode() in on_disk(folder)


def test_only_the_owner_can_read_the_files(folder):
    with embedded_redis(folder, KEYS.prefix) as url:
        run(url, ("DEL", DOCUMENT))
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


@pytest.mark.parametrize("greeting", [("PING",), ("AUTH", "wrong")])
def test_nothing_is_run_without_the_password(folder, greeting):
    with embedded_redis(folder, KEYS.prefix) as url:
        stranger = redis.Connection("127.0.0.1", url.rpartition(":")[2], protocol=2)
        with pytest.raises(redis.ConnectionError):
            stranger.send_packed_command(stranger.pack_commands([greeting, ("DEL", DOCUMENT)]))
            stranger.read_response()
        assert held(url)[0]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.replace(b'"played":1', b'"played":x'), "tally:A: JSON is malformed"),
        (lambda data: data.replace(b' 1 {"played"', b' 9 {"played"'), "needs a newer Wordrace"),
        (lambda data: data.replace(b":tally:", b":trout:"), "needs a newer Wordrace"),
        (lambda data: data[:63] + b"\2" + data[64:], "needs a newer Wordrace"),
        (lambda data: data.replace(b":tally:A", b":tally:B", 1), "missing from index"),
        (lambda data: data[:-4096], "malformed"),
        (lambda data: b"Dear diary" * 100, "not a database"),
        (lambda data: b"", "it is empty"),
    ],
)
def test_a_file_that_cannot_be_loaded_whole_is_refused_and_left_alone(folder, damage, message):
    file = folder / embedded.FILE
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(StartupError, match=message), embedded_redis(folder, KEYS.prefix):
        pass
    assert on_disk(folder) == damaged


def test_a_file_that_is_gone_is_not_begun_afresh(folder):
    (folder / embedded.FILE).unlink()
    with pytest.raises(StartupError, match="restore a backup"), embedded_redis(folder, KEYS.prefix):
        pass
    assert not any(folder.iterdir())


async def test_a_full_disk_takes_no_guess_until_there_is_room(start_server, wire, tmp_path):
    with small_disk(tmp_path / "disk", megabytes=4) as disk:
        (disk.path / "kind").write_text("embedded")
        server = start_server(data_dir=disk.inside, program=(*disk.enter, *WORDRACE))
        ada = await wire.hello(server, "Ada")
        game = (await ada.do("create", settings={"word": "crane"}))["id"]
        await ada.do("guess", game, word="slate")

        async def words():
            rows = (await ada.get(f"/v1/games/{game}"))["players"][0]["rows"]
            return [row["word"] for row in rows]

        with disk.full():
            assert await ada.refused("guess", game, word="house", row=2) == "unavailable"
            assert (await words(), server.ready()) == (["slate"], False)
        await eventually(server.ready)
        await ada.do("guess", game, word="trace", row=2)
        assert server.log.count("event='cannot save the data'") == 1
        server.kill()
        ada = await wire.hello(server.start(), token=ada.token)
        assert await words() == ["slate", "trace"]
        server.stop()
