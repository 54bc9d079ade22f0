"""Whole ladders of `wordrace bot --queue`. With `-s`, they print the figures of the docs."""

import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from itertools import combinations
from math import hypot

import httpx
import pytest
import redis

from tests.support.servers import environment, wordrace
from tests.support.waiting import until
from wordrace.protocol.to_server import BOT_NAMES
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.records import GAMES_USED, PLAYED

pytestmark = [pytest.mark.long, pytest.mark.timeout(1800)]
HOUR_MS = 3600_000


@contextmanager
def queueing(names, nodes, home):
    command = [sys.executable, "-m", "wordrace_cli", "bot", "--queue"]
    bots = [
        subprocess.Popen(
            [*command, name, "--name", name, "--server", nodes[n % len(nodes)].url],
            env=environment(home),
            stdout=subprocess.DEVNULL,
        )
        for n, name in enumerate(names)
    ]
    try:
        yield bots
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()


def get(node, path):
    return httpx.get(f"{node.url}/v1/{path}", trust_env=False, timeout=60).json()


def ranked(node):
    entries = get(node, "leaderboards/bots")["entries"]
    return {entry["name"]: entry for entry in entries if entry["name"] in BOT_NAMES}


def meetings(node, bots):
    """The games of each pair, by its sorted names. Those against house bots are among them."""
    met = Counter()
    for name, bot in bots.items():
        for rival in get(node, f"bots/{bot['id']}")["against"]:
            met[*sorted([name, rival["name"]])] = rival["won"] + rival["drawn"] + rival["lost"]
    return met


def memory(storage):
    """The bytes that last for more than an hour, and the others.

    A player's list of games lasts, but each entry goes with its game.
    """
    keys, reads = storage.keys(), storage.pipeline(transaction=False)
    for key in keys:
        reads.pttl(key).memory_usage(key, samples=0)
    replies, sizes = reads.execute(), [0, 0]
    soon = storage.time()[0] * 1000 + HOUR_MS + 1000
    for key, ms, size in zip(keys, replies[::2], replies[1::2], strict=True):
        passing = 0 <= ms <= HOUR_MS
        if PLAYED.name.encode() in key:
            passing = storage.zcount(key, 0, soon) / storage.zcard(key)
        sizes[0] += (size or 0) * (1 - passing)
        sizes[1] += (size or 0) * passing
    return [*map(round, sizes)]


def test_five_thousand_games_rank_bots_as_bench_does(start_server, start_redis, tmp_path):
    url = start_redis().url
    nodes = [start_server(redis_url=url, queue_patience=600) for _ in range(2)]
    lasting = []
    with queueing(BOT_NAMES, nodes, tmp_path) as running, redis.Redis.from_url(url) as storage:
        for games in range(1000, 5001, 1000):
            while sum(bot["games"] for bot in ranked(nodes[0]).values()) < 2 * games:
                assert [bot.poll() for bot in running] == [None] * 5
                time.sleep(1)
            kept, passing = memory(storage)
            lasting.append(kept)
            print(f"{games} games: {kept:,} bytes last, and {passing:,} go within the hour")
    bots = ranked(nodes[0])
    pairs = meetings(nodes[0], bots).values()
    print(*bots.values(), f"Each pair met {min(pairs)} to {max(pairs)} times", sep="\n")
    assert len(pairs) == 10
    assert max(pairs) <= 2 * min(pairs)
    assert lasting[-1] < 1.2 * lasting[0]

    report = wordrace("bench", *BOT_NAMES, "--json", home=tmp_path).stdout
    print(report)
    order = [json.loads(line)["bot"] for line in report.splitlines()]
    apart = 0
    for better, worse in combinations([bots[name] for name in order], 2):
        margin = 2 * hypot(better["deviation"], worse["deviation"])
        assert better["rating"] - worse["rating"] > -margin
        apart += better["rating"] - worse["rating"] > margin
    assert apart >= 6  # of the ten pairs, two are almost equal in `bench` too


@pytest.mark.parametrize("paced", [False, True])
async def test_three_bots_take_turns_with_default_settings(
    start_server, start_redis, tmp_path, paced
):
    url, names = start_redis().url, ["entropy", "frequency", "random"]
    server = start_server(redis_url=url, rate_limits=True, queue_patience=10)
    with queueing(names, [server], tmp_path) as running:
        until(lambda: len(ranked(server)) == 3, 120)
        bots = ranked(server)
        if paced:  # Their allowances are spent, and come back at different moments.
            async with connected(ServerSettings(redis_url=url)) as node:
                debts = [f"player-{bot['id']}" for bot in bots.values()]
                for n, debt in enumerate(debts):
                    (owed,) = await GAMES_USED.owed(node.store, [debt])
                    await GAMES_USED.add(node.store, {debt: 0.8 * 24 * HOUR_MS - owed + n * 2900})
        before = meetings(server, bots)
        await asyncio.sleep(100)
        assert [bot.poll() for bot in running] == [None] * 3
    met = meetings(server, bots) - before
    print(met)
    pairs = [met[pair] for pair in combinations(names, 2)]
    assert 0 < max(pairs) <= 2 * min(pairs)
    assert met.total() - sum(pairs) <= 0.2 * met.total(), "house bots seldom fill in"
