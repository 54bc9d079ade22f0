"""This checkout beside the version that `--against` names."""

import asyncio
import os
import resource
import signal
import subprocess
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.processes import ROOT, Failure
from loadtests.servers import WORDRACE

OURS, OTHER = "wordrace", "other"


class Run(NamedTuple):
    seconds: float
    #: Of the command, and of the processes that it waited for.
    cpu_seconds: float
    output: str


@dataclass(frozen=True)
class Version:
    name: str
    #: Stands for the `wordrace` command, as in `Servers(program)` and `Rig(program=...)`.
    program: tuple[str, ...]

    async def run(self, *arguments: object, cwd: Path = ROOT, **variables: str) -> Run:
        """Time one command to its end. Its CPU time is right only if it runs alone."""
        command = [*self.program, *map(str, arguments)]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WORDRACE_")}
        began, used = perf_counter(), _children_cpu_seconds()
        child = await asyncio.create_subprocess_exec(
            *command,
            cwd=cwd,
            env=inherited | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        try:
            output, errors = await child.communicate()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        if child.returncode:
            raise Failure(f"`{' '.join(command)}` failed:\n{errors.decode()[-2000:]}")
        return Run(perf_counter() - began, _children_cpu_seconds() - used, output.decode())


def versions(plan: Plan) -> list[Version]:
    return [Version(OURS, WORDRACE), *([Version(OTHER, (plan.against,))] if plan.against else [])]


async def side_by_side(
    plan: Plan,
    figures: Figures,
    measure: Callable[[Version], Awaitable[Mapping[str, float]]],
    targets: Mapping[str, Target] | None = None,
) -> None:
    """Call `measure` for each version in each round, and give every figure's ratio.

    `targets` are for the ratios, by the name of the figure.
    """
    names: set[str] = set()
    for _, version in plan.turns(versions(plan)):
        values = await measure(version)
        figures.add(version.name, values)
        names.update(values)
    for name in names:
        figures.compare(name, OURS, OTHER, (targets or {}).get(name))


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
