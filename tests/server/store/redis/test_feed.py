import asyncio

import pytest

from tests.support.ports import free_port
from tests.support.waiting import eventually
from wordrace_server.process.background import Background
from wordrace_server.store.redis.feed import Feed


@pytest.fixture
async def feed(store):
    """Until a test starts it, no sweep can hide a lost push."""
    background = Background()
    yield (feed := Feed(store.shards, background))
    await background.close()
    feed.close()


@pytest.fixture
async def note(feed, mirror):
    await feed.follow(note := mirror())
    return note


@pytest.fixture
def subscriber(note, redis_proxy):
    (subscriber,) = [found for found in redis_proxy.connections if found.subscriber]
    return subscriber


@pytest.fixture
def listeners(node):
    async def listeners(note):
        return (await node.store.shards.ask(None, "PUBSUB", "SHARDNUMSUB", note.key))[1]

    return listeners


@pytest.fixture
def in_time(loop_clock):
    """Waits for a condition, with the loop's clock running fast."""

    async def in_time(condition):
        async def met():
            await loop_clock.run(0.5)
            return condition()

        await eventually(met)

    return in_time


async def test_every_commit_is_pushed_in_order(note, elsewhere):
    texts = [*"abcdefgh", None]
    for text in texts:
        await elsewhere(text)
    await eventually(lambda: note.seen == texts)


async def test_following_returns_only_once_redis_has_agreed(feed, mirror, subscriber):
    subscriber.deaf = True
    following = asyncio.create_task(feed.follow(mirror("other")))
    await eventually(lambda: subscriber.swallowed)
    assert not following.done()
    subscriber.release()
    await following


async def test_first_followers_at_once_share_one_connection(feed, mirror, elsewhere, redis_proxy):
    notes = [mirror(str(number)) for number in range(20)]
    await asyncio.gather(*map(feed.follow, notes))
    for note in notes:
        await elsewhere(note.id, note.id)
    await eventually(lambda: all(note.seen == [note.id] for note in notes))
    assert len(redis_proxy.connections) == 1


async def test_unfollowing_ends_one_subscription(
    feed, note, subscriber, mirror, elsewhere, listeners
):
    await feed.follow(leaving := mirror("leaving"))
    feed.unfollow(leaving)
    await feed.follow(mirror("later"))  # Redis answers in order
    await elsewhere("unheard", "leaving")
    await elsewhere("heard")
    await eventually(lambda: note.seen)
    assert (leaving.seen, await listeners(leaving), subscriber.caller_gone) == ([], 0, False)

    await feed.follow(leaving)
    await elsewhere("back", "leaving")
    await eventually(lambda: leaving.seen == ["back"])


async def test_a_push_in_a_newer_format_does_not_end_the_feed(note, subscriber, elsewhere, store):
    await store.shards.call("SPUBLISH", note.key, b"f" * 24 + b' 2 "newer"')
    await elsewhere("readable")
    assert await eventually(lambda: note.seen) == ["readable"]
    assert not subscriber.caller_gone


async def test_a_dropped_subscriber_is_replaced_and_what_it_missed_is_read(
    note, subscriber, elsewhere
):
    subscriber.deaf = True
    await elsewhere("missed")
    subscriber.cut()
    await eventually(lambda: note.seen)
    await elsewhere("pushed")
    await eventually(lambda: note.seen == ["missed", "pushed"])


async def test_a_subscriber_that_died_silently_is_replaced(
    feed, note, subscriber, redis_proxy, in_time
):
    subscriber.silence()
    feed.start()
    await in_time(lambda: any(found.subscriber for found in redis_proxy.connections - {subscriber}))


async def test_what_was_followed_while_redis_was_away_is_caught_up(
    feed, mirror, elsewhere, redis_proxy, listeners, in_time
):
    note = mirror()
    note.sweep_seconds = 10**9
    reachable, redis_proxy.targets = redis_proxy.targets, (free_port(),)
    await feed.follow(note)
    await elsewhere("missed")
    assert await listeners(note) == 0
    redis_proxy.targets = reachable
    feed.start()
    await in_time(lambda: note.seen == ["missed"])


async def test_the_sweep_finds_changes_that_were_never_pushed(feed, mirror, store, notes, in_time):
    unpushed = [mirror(str(number)) for number in range(450)]
    for note in unpushed[:420]:
        note.sweep_seconds = 1  # more than two batches in one sweep
    await asyncio.gather(*map(feed.follow, unpushed))
    await store.shards.call_each(
        [command for note in unpushed for command in notes.restoring(store.keys, note.id, "quiet")]
    )
    feed.start()
    await in_time(lambda: all(note.seen == ["quiet"] for note in unpushed))
