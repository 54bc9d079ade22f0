"""Counting what the nodes ask of Redis, from a proxy between them."""

import asyncio
import statistics
import time
from collections import Counter
from contextlib import ExitStack, suppress

import click
import hiredis

from loadtests.bench.duels import seat_duels
from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.bench.window import Window
from loadtests.processes import LOOPBACK


class CountingProxy:
    """A round trip begins when a node writes on a connection where Redis was the last to speak."""

    def __init__(self, redis_port: int) -> None:
        self.trips = 0
        self.commands: Counter[str] = Counter()
        self._redis_port = redis_port

    async def relay(self, requests: asyncio.StreamReader, node: asyncio.StreamWriter) -> None:
        replies, redis = await asyncio.open_connection(LOOPBACK, self._redis_port)
        parser, answered = hiredis.Reader(), True

        async def upwards() -> None:
            nonlocal answered
            while data := await requests.read(1 << 16):
                self.trips += answered
                answered = False
                parser.feed(data)
                while command := parser.gets():
                    self.commands[command[0].decode()] += 1
                redis.write(data)
            redis.close()

        async def downwards() -> None:
            nonlocal answered
            while data := await replies.read(1 << 16):
                answered = True
                node.write(data)

        with suppress(OSError, RuntimeError, asyncio.CancelledError):
            await asyncio.gather(upwards(), downwards())
        redis.close()
        node.close()


async def trips(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Redis round trips, from both nodes, for a guess that meets no other."""
    rig = stack.enter_context(Rig())
    rig.start_redis(plan.fsync)
    proxy = CountingProxy(rig.redis_port)
    listener = await asyncio.start_server(proxy.relay, LOOPBACK, 0)
    stack.callback(listener.close)
    url = f"redis://{LOOPBACK}:{listener.sockets[0].getsockname()[1]}"
    # The proxy must keep running while the nodes start.
    await asyncio.to_thread(rig.start_nodes, settings={"redis_url": url})
    rig.watch_over()
    duels = await seat_duels(rig, plan.games)
    await rig.settle()

    counts = []
    before, began = proxy.commands.copy(), time.perf_counter()
    for duel in duels:
        # Two guesses, one from each side: the second is in a game that the other node changed.
        start = proxy.trips
        await Window(rig, [duel], 2).saturated()
        await asyncio.sleep(0.002)  # for whatever a node does after it has replied
        counts.append((proxy.trips - start) / 2)
    commands, start = proxy.commands - before, proxy.trips
    await asyncio.sleep(time.perf_counter() - began)
    background = (proxy.trips - start) / 2

    click.echo(f"  Commands during {2 * len(duels)} guesses: {dict(commands.most_common())}")
    measure = "Redis round trips per guess"
    figures.add("median", {measure: statistics.median(counts)})
    figures.add("mean, less idle traffic", {measure: (sum(counts) - background) / len(counts)})
    figures.judge("median", measure, Target(1))
