"""Bots on the ladder: whom they meet, and how often they may."""

import asyncio
from collections import Counter
from itertools import combinations

import pytest

from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import finished
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.records import GAMES_USED


async def play_one(bot):
    """Gives the rival's id."""
    await bot.ask("queue")
    game = (await bot.pushed(lambda view: view["you"] and not finished(view)))["id"]
    view = await bot.do("watch", game)
    await bot.do("resign", game)
    await bot.ask("unwatch", game=game)
    bot.pushes.clear()
    return next(player["id"] for player in view["players"] if player["id"] != bot.id)


@pytest.mark.parametrize("count", [3, 5])
async def test_rivals_take_turns_whatever_their_speed(wire, start_server, own_redis, count):
    nodes = [start_server(**own_redis, queue_patience=600) for _ in range(2)]
    bots = [await wire.hello(nodes[n % 2], f"Bot {n}", bot=True) for n in range(count)]
    pairs, met = [{a.id, b.id} for a, b in combinations(bots, 2)], Counter()

    async def queue(bot, slowness):
        while True:
            met[frozenset({bot.id, await play_one(bot)})] += 0.5
            await asyncio.sleep(slowness)

    lanes = [asyncio.create_task(queue(bot, n * n / 500)) for n, bot in enumerate(bots)]
    try:
        await eventually(lambda: met.total() >= 8 * len(pairs), 60)
    finally:
        for lane in lanes:
            lane.cancel()
    counts = [met[frozenset(pair)] for pair in pairs]
    assert max(counts) <= 2 * min(counts), counts


async def test_the_ladder_rests_and_leaves_people_their_games(
    wire, start_server, own_redis, tmp_path
):
    server = start_server(**own_redis, rate_limits=True, limit_address_boards=10)
    bots = [await wire.hello(server, name, bot=True) for name in ("One", "Two")]
    for _ in range(4):
        await asyncio.gather(*map(play_one, bots))
    assert (await bots[0].ask("queue"))["type"] == "ok"
    assert (await bots[0].pushed(type="rest"))["seconds"] > 3600
    for _ in range(2):
        await bots[0].do("create", settings={})
    assert await bots[0].refused("create", settings={}) == "rate_limited"
    await (await wire.hello(server, "Ada")).do("create", settings={"mode": "daily"})

    async def told():
        done = await asyncio.to_thread(wordrace, "admin", "status", home=tmp_path, **own_redis)
        return "--limit-address-boards has refused somebody" in done.stdout

    await eventually(told)


async def test_a_bot_that_rests_is_waited_for_and_then_paired(wire, start_server, own_redis):
    """The rest outlasts the other's patience, after which a house bot would fill in."""
    server = start_server(**own_redis, rate_limits=True, queue_patience=3)
    tired, fresh = [await wire.hello(server, name, bot=True) for name in ("One", "Two")]
    async with connected(ServerSettings(**own_redis)) as node:
        await GAMES_USED.add(node.store, {f"player-{tired.id}": 0.8 * 24 * 3600_000 - 8640 + 4000})
    await tired.ask("queue")
    assert await play_one(fresh) == tired.id
