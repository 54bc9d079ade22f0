"""How long the command and the server take to start."""

import subprocess
from contextlib import ExitStack
from time import perf_counter

from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.servers import WORDRACE, Servers

_READY = "server ready, s"


async def startup(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Time for `wordrace --help`, and from `wordrace serve` until /readyz answers."""
    _help()  # compiles whatever source has changed
    for _ in range(plan.rounds):
        figures.add("wordrace", {"wordrace --help, s": _help()})
        for subject in ("running Redis", "new data directory"):
            with Servers() as servers:
                if subject == "running Redis":
                    servers.start_redis(plan.fsync)
                began = perf_counter()
                servers.start_nodes(count=1)
                figures.add(subject, {_READY: perf_counter() - began})
            figures.judge(subject, _READY, Target(2))
    figures.judge("wordrace", "wordrace --help, s", Target(0.3))


def _help() -> float:
    began = perf_counter()
    subprocess.run([*WORDRACE, "--help"], capture_output=True, check=True, timeout=60)
    return perf_counter() - began
