import pytest
import redis
from fakeredis import FakeRedis, FakeServer
from fakeredis._clients._tcp_server import encode_reply

from tests.support.disk import small_disk
from tests.support.waiting import eventually
from wordrace_server.local_redis.embedded import embedded_redis
from wordrace_server.settings import StartupError


def test_the_private_parts_of_fakeredis_that_it_uses():
    gone = "embedded.py needs fakeredis's {}"
    assert encode_reply([b"a", 1, None], 2) == b"*3\r\n$1\r\na\r\n:1\r\n$-1\r\n"

    client = FakeRedis(server=(server := FakeServer()))
    client.set("document", "text", pxat=4_000_000_000_500)
    client.hset("table", "field", "text")
    client.zadd("ranking", {"member": 2})
    assert hasattr(server, "dbs"), gone.format("FakeServer.dbs")
    items = dict(server.dbs[0].items())
    document, table, ranking = items[b"document"], items[b"table"], items[b"ranking"]
    for name in ("value", "expireat"):
        assert hasattr(document, name), gone.format(f"Item.{name}")
    assert (document.value, document.expireat, table.expireat) == (b"text", 4_000_000_000.5, None)
    assert list(table.value.items()) == [(b"field", b"text")], gone.format("Hash.items")
    assert list(ranking.value.items()) == [(b"member", 2.0)], gone.format("ZSet.items")


def test_a_save_that_fails_is_reported(tmp_path):
    (folder := tmp_path / "data").mkdir()
    with pytest.raises(StartupError, match="not saved"), embedded_redis(folder / "f", "p:") as url:
        folder.rmdir()
        redis.Redis.from_url(url, protocol=2).persist("p:{0}:game:A")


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
