import time

import pytest
import redis
from fakeredis._clients._tcp_server import encode_reply

from tests.support.disk import small_disk
from tests.support.waiting import eventually, until
from wordrace_server.local_redis import embedded
from wordrace_server.local_redis.embedded import embedded_redis
from wordrace_server.settings import StartupError
from wordrace_server.store import backup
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


@pytest.fixture
def file(tmp_path):
    with embedded_redis(file := tmp_path / "data.jsonl", KEYS.prefix) as url:
        run(
            url,
            ("SET", DOCUMENT, f'{STAMP} 1 {{"played":1}}', "PXAT", LATER),
            ("HSET", TABLE, 1, "{}", 2, '{"practice":true}'),
            ("ZADD", RANKING, 1, "zoë", 2.5, "bob"),
        )
    return file


def test_fakeredis_still_encodes_replies():
    assert encode_reply([b"a", 1, None], 2) == b"*3\r\n$1\r\na\r\n:1\r\n$-1\r\n"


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
def test_any_one_change_to_loaded_data_is_saved(file, command):
    with embedded_redis(file, KEYS.prefix) as url:
        before = held(url)
        run(url, ("EVAL", "return redis.call(unpack(ARGV))", 0, *command))
        after = held(url)
    with embedded_redis(file, KEYS.prefix) as url:
        assert held(url) == after != before


def test_passing_state_causes_no_save(file):
    before = file.stat()
    with embedded_redis(file, KEYS.prefix) as url:
        run(url, ("EVAL", "return redis.call('INCR', KEYS[1])", 1, LIMIT.key(KEYS, "A")))
    assert file.stat().st_mtime_ns == before.st_mtime_ns


def test_what_expires_while_the_store_is_closed_leaves_the_file(file):
    file.write_bytes(file.read_bytes().replace(b"%d" % LATER, b"1000"))
    with embedded_redis(file, KEYS.prefix) as url:
        run(url, ("ZREM", RANKING, "bob"))
    assert {record.kind for record in backup.read(file)} == {DAYS.name, OPEN.name}


def test_what_expires_after_it_was_saved_leaves_the_file(file, monkeypatch):
    def saved():
        return {record.kind: record.expires_at for record in backup.read(file)}

    monkeypatch.setattr(embedded, "SAVE_SECONDS", 0.01)
    with embedded_redis(file, KEYS.prefix) as url:
        run(url, ("PEXPIREAT", DOCUMENT, soon := round(time.time() * 1000) + 500))
        until(lambda: saved().get(TALLY.name) != LATER and time.time() * 1000 > soon)
        run(url, ("ZREM", RANKING, "bob"))
    assert saved().keys() == {DAYS.name, OPEN.name}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"played":1', b'"played":"1"', "is damaged in line"),
        (b'"kind":"tally"', b'"kind":"tally","format":99', "needs a newer Wordrace"),
        (b'"wordrace_backup":', b'"wordrace_backup":9', "needs a newer Wordrace"),
        (b'{"records":3}\n', b"", "is incomplete"),
    ],
)
def test_a_file_that_cannot_be_loaded_whole_is_refused_and_left_alone(file, old, new, message):
    file.write_bytes(text := file.read_bytes().replace(old, new))
    with pytest.raises(StartupError, match=message), embedded_redis(file, KEYS.prefix):
        pass
    assert file.read_bytes() == text


def test_a_save_that_fails_is_reported(tmp_path):
    (folder := tmp_path / "data").mkdir()
    with pytest.raises(StartupError, match="not saved"), embedded_redis(folder / "f", "p:") as url:
        folder.rmdir()
        run(url, ("ZADD", RANKING, 1, "bob"))


async def test_a_full_disk_refuses_writes_until_a_save_works(start_server, wire, tmp_path):
    with small_disk(tmp_path / "disk", megabytes=4) as disk:
        (disk.path / "kind").write_text("embedded")
        server = start_server(data_dir=disk.path)
        ada = await wire.hello(server, "Ada")
        game = (await ada.do("create", settings={"word": "crane"}))["id"]
        with disk.full():
            acknowledged = await ada.ask("guess", game=game, word="slate", row=1)
            await eventually(lambda: not server.ready())
            assert await ada.refused("guess", game, word="house", row=2) == "unavailable"
            assert (await ada.get(f"/v1/games/{game}"))["status"] == "playing"
        await eventually(server.ready)
        assert server.log.count("event='cannot save the data'") == 1
        server.kill()
        ada = await wire.hello(server.start(), token=ada.token)
        rows = (await ada.do("watch", game))["players"][0]["rows"]
        assert [row["word"] for row in rows] == ["slate"] * (acknowledged["type"] == "game")
        server.stop()
