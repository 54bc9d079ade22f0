"""No feed runs here: each test hands over the pushes itself, in the order that it is about."""

import asyncio

import pytest

from tests.support.waiting import eventually
from wordrace_server.store.redis.link import RedisDown


async def test_late_and_repeated_pushes_are_dropped(mirror, elsewhere):
    note = mirror()
    one, two, three, deleted, anew = [await elsewhere(t) for t in ("1", "2", "3", None, "anew")]
    for push in (one, three, two, three, deleted, anew):
        note.published(push)
    assert note.seen == ["1", "3", None, "anew"]


async def test_a_refresh_announces_only_a_difference(mirror, elsewhere):
    note = mirror()
    await note.refresh()
    for text in ("1", "2", None):
        await elsewhere(text)
        await note.refresh()
        await note.refresh()
    assert note.seen == ["1", "2", None]


async def test_a_refresh_of_a_current_copy_reads_only_the_stamp(mirror, elsewhere, redis_proxy):
    note, traffic = mirror(), bytearray()
    note.published(await elsewhere("a long text"))
    redis_proxy.inspect = lambda _, data: traffic.extend(data)
    await note.refresh()
    assert note.stamp in traffic
    assert b"a long text" not in traffic


async def test_redis_is_right_when_a_failover_has_lost_commits(mirror, elsewhere, store):
    note, kept = mirror(), await elsewhere("kept")
    note.published(await elsewhere("lost"))
    await store.shards.call("SET", note.key, kept)
    await elsewhere("with the same count")
    await note.refresh()
    await store.shards.call("SET", note.key, kept)
    await note.refresh()
    assert note.seen == ["lost", "with the same count", "kept"]


async def test_a_slow_read_does_not_undo_a_later_push(mirror, elsewhere, redis_proxy):
    note = mirror()
    await elsewhere("old")
    reading = asyncio.create_task(note.refresh())
    connection = await redis_proxy.deafen_at(b'"old"')
    note.published(await elsewhere("new"))
    connection.release()
    await reading
    assert note.seen == ["new"]


async def test_a_stale_copy_decides_again_on_what_redis_holds(mirror, elsewhere, store, notes):
    note = mirror()
    await note.append("a")
    await elsewhere("aB")
    await note.append("c")
    assert note.seen == ["a", "aB", "aBc"]
    assert await store.read(notes, "N") == "aBc"


@pytest.fixture
async def unanswered(mirror, store, node, notes, redis_proxy):
    """A note whose commit of "ab" is in Redis, and has been echoed, but has had no reply."""
    note = mirror()
    await note.append("a")
    committing = asyncio.create_task(note.append("b"))
    connection = await redis_proxy.deafen_at(b"EVALSHA")
    await eventually(lambda: connection.swallowed)
    note.published(await node.store.call(notes, "N", "GET"))
    return note, committing, connection


async def test_its_own_commit_is_announced_once_and_as_its_own(unanswered, elsewhere):
    note, committing, connection = unanswered
    assert note.seen == ["a", "ab"]
    connection.release()
    await committing
    assert (note.seen, note.committed_here) == (["a", "ab"], True)
    note.published(await elsewhere("abC"))
    assert not note.committed_here


async def test_a_slow_reply_does_not_undo_a_later_push(unanswered, elsewhere):
    note, committing, connection = unanswered
    note.published(await elsewhere("abC"))
    connection.release()
    await committing
    assert note.seen == ["a", "ab", "abC"]


async def test_a_commit_whose_reply_is_lost_is_learnt_from_its_echo(unanswered):
    note, committing, connection = unanswered
    connection.cut()
    with pytest.raises(RedisDown):
        await committing
    assert note.seen == ["a", "ab"]
