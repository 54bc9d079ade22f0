"""Whether a quick match costs more when more people wait.

Beside a crowd of each size, matches are first made one by one across the nodes. A player's cost
runs from `queue` until the game is seen. Then players queue again as soon as they are matched.
"""

import asyncio
import re
import time
from collections import Counter
from contextlib import ExitStack
from typing import Any

from loadtests.bench import bystanders
from loadtests.bench.clients import Client
from loadtests.bench.figures import Figures, Target, percentile
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig, for_each
from loadtests.bench.sockets import require_files
from loadtests.processes import Failure

_AT_ONCE = 128
#: A quick match counts down for 5 seconds, and its start is a commit.
_COUNTDOWN_SECONDS = 5.5
_GAME = re.compile(rb'"id":"(\w+)"')
_CPU = "nodes' CPU per player, µs"
_TRAFFIC = "Redis's traffic per player, bytes"


class _Newcomer:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.games: set[bytes] = set()
        self._found = asyncio.Event()
        client.listener = self._heard

    async def queue(self) -> None:
        self._found.clear()
        await self.client.call("queue")

    async def matched(self) -> None:
        await self._found.wait()

    def _heard(self, text: bytes, is_reply: bool) -> None:
        if (found := _GAME.search(text)) and found[1] not in self.games:
            self.games.add(found[1])
            self._found.set()


async def pairing(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """The cost of a quick match, and the most arrivals a second, by how many others wait."""
    require_files(plan.waiting // 2 + _AT_ONCE)
    rig = Rig().start(stack, plan.fsync, queue_patience=10**5)
    players = [_Newcomer(client) for client in await for_each(range(_AT_ONCE), rig.connect)]
    await _one_by_one(rig, players, plan.games)  # the first games load the dictionary
    sizes = {f"{size:,} waiting": size for size in (plan.waiting // n for n in (100, 10, 1))}
    async with bystanders.connected(rig, plan.waiting) as crowd:
        for subject, size in sizes.items():
            await crowd.queue(size)
            await asyncio.sleep(_COUNTDOWN_SECONDS)
            figures.add(subject, await _at_rest(rig, plan.seconds))
            for _ in range(plan.rounds):
                figures.add(subject, await _one_by_one(rig, players, plan.games))
            for _ in range(plan.rounds):
                figures.add(subject, await _saturated(players, plan.seconds))
        await crowd.queue(plan.waiting)
    if set(Counter(game for player in players for game in player.games).values()) != {2}:
        raise Failure("A quick match did not reach exactly two players")
    smallest, *_, largest = sizes
    for measure in (_CPU, _TRAFFIC):
        figures.compare(measure, largest, smallest, Target(1.25))


async def _at_rest(rig: Rig, seconds: float) -> dict[str, float]:
    meter = rig.meter()
    await asyncio.sleep(seconds)
    used = meter()
    return {
        "nodes at rest, % of a core": 100 * used.nodes / used.wall,
        "Redis at rest, % of a core": 100 * used.redis / used.wall,
    }


async def _one_by_one(rig: Rig, players: list[_Newcomer], matches: int) -> dict[str, float]:
    """Rivals are on different nodes. The second arrives once the first has a place."""
    before, meter, times = _traffic(rig), rig.meter(), []
    for number in range(matches):
        first, second = (players[(2 * number + side) % len(players)] for side in (0, 1))
        await first.queue()
        began = time.perf_counter()
        await asyncio.gather(second.queue(), second.matched(), first.matched())
        times.append(time.perf_counter() - began)
    used, count = meter(), 2 * matches
    size, trips = (now - then for now, then in zip(_traffic(rig), before, strict=True))
    return {
        _CPU: used.nodes / count * 1e6,
        "Redis's CPU per player, µs": used.redis / count * 1e6,
        _TRAFFIC: size / count,
        "Redis round trips per player": trips / count,
        "p50 from arrival to match, ms": percentile(times, 50) * 1000,
    }


async def _saturated(players: list[_Newcomer], seconds: float) -> dict[str, float]:
    """Closed loop: each player queues again as soon as they have a match."""
    began, times = time.perf_counter(), list[float]()
    arrivals = 0

    async def play(player: _Newcomer) -> None:
        nonlocal arrivals
        while (since := time.perf_counter()) < began + seconds or arrivals % 2:
            arrivals += 1
            await player.queue()
            await player.matched()
            times.append(time.perf_counter() - since)

    await asyncio.gather(*map(play, players))
    return {
        "saturated: arrivals a second": arrivals / (time.perf_counter() - began),
        "saturated: p99 to a match, ms": percentile(times, 99) * 1000,
    }


def _traffic(rig: Rig) -> tuple[int, int]:
    """The bytes in and out of Redis, and how often it has read from a connection."""
    with rig.store() as store:
        stats: Any = store.info("stats")
    size = stats["total_net_input_bytes"] + stats["total_net_output_bytes"]
    return size, stats["total_reads_processed"]
