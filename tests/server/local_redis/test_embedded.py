import pytest
import redis
from fakeredis import FakeRedis, FakeServer
from fakeredis._clients._tcp_server import encode_reply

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
