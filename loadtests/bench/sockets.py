"""Scenarios in which many games wait and nobody guesses.

A socket's memory is the growth of one node's resident memory, so it includes its share of a game.
"""

import asyncio
import resource
from contextlib import ExitStack

from loadtests.bench.duels import seat_duels
from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.processes import Failure
from wordrace_server.realtime.keepalive import PING_SECONDS

_IDLE = "idle node, % of a core"


def require_files(sockets: int) -> None:
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if sockets + 200 > limit:
        raise Failure(
            f"{sockets} sockets do not fit in `ulimit -n` {limit}. Raise it, or use fewer"
        )


async def sockets(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Memory per idle socket in a game, all on one process."""
    require_files(2 * plan.games)
    rig = Rig().start(stack, plan.fsync, nodes=1)
    await seat_duels(rig, 10)  # the first games load the dictionary
    await rig.settle()
    before = rig.nodes[0].resident_bytes()
    await seat_duels(rig, plan.games)
    await rig.settle()
    after, each = rig.nodes[0].resident_bytes(), "memory per socket, KiB"
    figures.add("wordrace", {each: (after - before) / (2 * plan.games) / 1024})
    figures.add("before", {"process, MiB": before / 2**20})
    figures.add(f"{2 * plan.games} sockets", {"process, MiB": after / 2**20})
    figures.judge("wordrace", each, Target(40, 28))


async def idle(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """CPU of one node whose live games all wait, with their sockets and without."""
    require_files(2 * plan.games)
    rig = Rig().start(stack, plan.fsync, nodes=1)
    await seat_duels(rig, plan.games, min(plan.seconds, PING_SECONDS))

    async def rest(subject: str, seconds: float) -> None:
        await rig.settle()
        meter, pings = rig.meter(), sum(client.pings for client in rig.clients)
        await asyncio.sleep(seconds)
        used = meter()
        measured = {
            _IDLE: 100 * used.nodes / used.wall,
            "Redis, % of a core": 100 * used.redis / used.wall,
            "pings answered": sum(client.pings for client in rig.clients) - pings,
        }
        figures.add(subject, measured)
        figures.judge(subject, _IDLE, Target(5, 1))

    await rest("with sockets", plan.seconds)
    rig.disconnect()
    await rig.settle()
    await rest("without sockets", plan.seconds / 4)
