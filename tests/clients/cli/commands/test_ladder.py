"""Whole ladders of `wordrace bot --queue`. With `-s`, they print the figures of the docs."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import combinations
from math import hypot

import httpx
import pytest
import redis

from tests.support.servers import environment, wordrace
from wordrace.protocol.to_server import BOT_NAMES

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
    return [
        rival["won"] + rival["drawn"] + rival["lost"]
        for name, bot in bots.items()
        for rival in get(node, f"bots/{bot['id']}")["against"]
        if rival["name"] in bots and rival["name"] < name
    ]


def memory(storage):
    """The bytes of the keys that last for more than an hour, and of the others."""
    keys, reads = storage.keys(), storage.pipeline(transaction=False)
    for key in keys:
        reads.pttl(key).memory_usage(key, samples=0)
    replies, sizes = reads.execute(), [0, 0]
    for ms, size in zip(replies[::2], replies[1::2], strict=True):
        sizes[0 <= ms <= HOUR_MS] += size or 0
    return sizes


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
    pairs = meetings(nodes[0], bots)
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


def test_three_bots_take_turns_with_default_settings(start_server, tmp_path):
    server = start_server(rate_limits=True)
    with queueing(["entropy", "frequency", "random"], [server], tmp_path) as running:
        time.sleep(100)
        assert [bot.poll() for bot in running] == [None] * 3
    pairs = meetings(server, ranked(server))
    print(f"The pairs met {pairs} times")
    assert len(pairs) == 3
    assert max(pairs) <= 2 * min(pairs)
