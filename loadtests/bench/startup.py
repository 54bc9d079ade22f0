"""How long the command and the server take to start."""

from contextlib import ExitStack
from time import perf_counter

from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.versions import OURS, Version, side_by_side, versions
from loadtests.servers import Servers

_HELP = "wordrace --help, s"
_READY, _READY_ALONE = "ready with a running Redis, s", "ready with a new data directory, s"


async def startup(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Time for `wordrace --help`, and from `wordrace serve` until /readyz answers."""
    for version in versions(plan):
        await version.run("--help")  # compiles whatever source has changed

    async def measure(version: Version) -> dict[str, float]:
        values = {_HELP: (await version.run("--help")).seconds}
        for name in (_READY, _READY_ALONE):
            with Servers(version.program) as servers:
                if name == _READY:
                    servers.start_redis(plan.fsync)
                began = perf_counter()
                servers.start_nodes(count=1)
                values[name] = perf_counter() - began
        return values

    await side_by_side(plan, figures, measure)
    for name, most in {_HELP: 0.3, _READY: 2, _READY_ALONE: 2}.items():
        figures.judge(OURS, name, Target(most))
