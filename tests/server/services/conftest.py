from collections import Counter
from contextlib import AsyncExitStack

import pytest

from wordrace.protocol import NewPlayer
from wordrace.words import Dictionary
from wordrace_server.services.caller import Caller
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.redis.link import RedisLink

ANSWERS = ["crane", "slate", "house", "mound", "brick", "zebra", "fuzzy", "plant"]


@pytest.fixture
async def services(own_redis):
    """Gives nodes in this process, on one Redis, with a short word list and no timers."""

    async def start(**settings):
        settings = ServerSettings(**{"rate_limits": False} | own_redis | settings)
        node = await stack.enter_async_context(connected(settings))
        await node.heartbeat.beat()
        await node.dictionaries.publish("en", {5: Dictionary.of("en", ANSWERS, [])})
        await node.dictionaries.offer(["en"])
        await node.dictionaries.refresh()
        return node

    async with AsyncExitStack() as stack:
        yield start


@pytest.fixture
def players():
    async def register(node, count, address="home"):
        callers = [Caller(address) for _ in range(count)]
        for number, caller in enumerate(callers):
            await node.players.register(caller, NewPlayer(f"P{number}"))
        return callers

    return register


@pytest.fixture
def traffic(monkeypatch):
    """The `commands` that this process sends to Redis, and the `bytes` that it gets back."""
    counts, send, receive = Counter(), RedisLink.send, RedisLink.data_received

    def sending(link, *command):
        counts["commands"] += 1
        return send(link, *command)

    def receiving(link, data):
        counts["bytes"] += len(data)
        receive(link, data)

    monkeypatch.setattr(RedisLink, "send", sending)
    monkeypatch.setattr(RedisLink, "data_received", receiving)
    return counts
