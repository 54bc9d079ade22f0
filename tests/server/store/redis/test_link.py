import asyncio
import inspect

import pytest
from hiredis import ReplyError
from redis.asyncio.connection import AbstractConnection

from tests.support.ports import free_port
from tests.support.waiting import eventually
from wordrace_server.store.redis.link import RedisDown, RedisLink
from wordrace_server.store.redis.shards import Shards


@pytest.fixture
def closed():
    """The links that have reported their end."""
    return []


@pytest.fixture
async def open_link(closed, redis_proxy):
    links = []

    def open_link(url=f"redis://127.0.0.1:{redis_proxy.port}"):
        links.append(RedisLink(Shards(url).url.connection(None), closed.append))
        return links[-1]

    yield open_link
    for link in links:
        link.close()


@pytest.fixture
async def link(open_link):
    link = open_link()
    assert await link.send("PING") == b"PONG"
    return link


@pytest.fixture
def connection(link, redis_proxy):
    (connection,) = redis_proxy.connections
    return connection


@pytest.fixture
def key(own_redis):
    return own_redis["key_prefix"] + "key"


async def test_the_private_parts_of_redis_py_that_it_uses(redis_url):
    gone = "link.py needs redis-py's AbstractConnection.{}"
    close = getattr(AbstractConnection, "_close", None)
    assert callable(close), gone.format("_close")
    assert not inspect.iscoroutinefunction(close), gone.format("_close to be synchronous")

    connection = Shards(redis_url).url.connection(None)
    await connection.connect()
    writer = getattr(connection, "_writer", None)
    assert isinstance(writer, asyncio.StreamWriter), gone.format("_writer")
    close(connection)
    assert not connection.is_connected, gone.format("_close to forget the socket")


async def test_each_caller_gets_its_own_reply_in_order(open_link, key):
    link = open_link()
    for first in (1, 501):  # while it connects, and once it has
        replies = await asyncio.gather(*(link.send("INCR", key) for _ in range(500)))
        assert replies == list(range(first, first + 500))


async def test_empty_large_and_error_replies_keep_their_places(link, key):
    large = bytes(range(256)) * 4096
    commands = [("GET", key), ("EXISTS", key), ("KEYS", key), ("NOPE",), ("ECHO", large)]
    *empty, error, echo = await asyncio.gather(*(link.send(*command) for command in commands))
    assert (empty, type(error), echo) == ([None, 0, []], ReplyError, large)


async def test_a_caller_that_gives_up_leaves_its_reply_to_nobody(link):
    link.send("ECHO", "first").cancel()
    assert await link.send("ECHO", "second") == b"second"


async def test_a_busy_link_sends_the_commands_of_one_tick_together(link, monkeypatch):
    writes, write = [], link._transport.write
    monkeypatch.setattr(link._transport, "write", lambda data: (writes.append(data), write(data)))
    await asyncio.gather(*(link.send("PING") for _ in range(100)))
    assert [data.count(b"PING") for data in writes] == [1, 99]


async def test_a_write_whose_reply_is_lost_is_not_sent_again(
    link, connection, open_link, closed, key
):
    connection.deaf = True
    replies = [link.send("INCR", key), link.send("PING")]
    await eventually(lambda: b"PONG" in connection.swallowed)
    connection.cut()
    await asyncio.wait(replies)
    replies.append(link.send("INCR", key))
    assert [type(await reply) for reply in replies] == [RedisDown] * 3
    link.close()
    assert (closed, link.timed_out) == ([link], False)
    assert await open_link().send("GET", key) == b"1"


async def test_closing_ends_the_connection_for_redis_and_for_redis_py(store, redis_proxy):
    opener = store.shards.url.connection(None)
    link = RedisLink(opener, lambda _: None)
    await link.send("PING")
    link.close()
    assert not opener.is_connected
    await eventually(lambda: not redis_proxy.connections)


async def test_a_silent_redis_is_given_up(link, connection, loop_clock):
    connection.silence()
    reply = link.send("PING")
    await loop_clock.run(4)
    assert link.timed_out
    assert reply.result().cause == "no answer within 2 seconds"


async def test_a_redis_that_is_silent_from_the_start_is_given_up(
    open_link, redis_proxy, loop_clock
):
    link = open_link()
    await redis_proxy.deafen_at(b"PING")
    await loop_clock.run(4)
    assert (link.connected, link.timed_out) == (False, True)


async def test_an_idle_link_stays_open(link, loop_clock):
    await loop_clock.run(60)
    assert await link.send("PING") == b"PONG"


async def test_a_link_that_is_never_idle_stays_open_while_replies_come(
    link, connection, loop_clock
):
    connection.deaf = True
    for reply in [link.send("PING") for _ in range(20)]:
        await loop_clock.run(0.5)
        connection.inject(b"+PONG\r\n")
        assert await reply == b"PONG"


async def test_a_node_that_was_frozen_does_not_blame_redis(link, loop_clock):
    reply = link.send("PING")
    loop_clock.jump(3600)
    assert await reply == b"PONG"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"HTTP/1.1 400 Bad Request\r\n", "Redis protocol"), (b"+OK\r\n", "unexpected reply")],
)
async def test_a_surprise_closes_it(link, connection, data, cause):
    connection.inject(data)
    assert cause in await eventually(lambda: link.failure)


async def test_a_failure_to_connect_gives_its_cause(open_link, redis_url):
    port = free_port()
    assert str(port) in (await open_link(f"redis://127.0.0.1:{port}").send("PING")).cause
    assert "out of range" in (await open_link(f"{redis_url}/9999").send("PING")).cause
