"""Scenarios that time guesses in duels.

When saturated, each player guesses as soon as they see the rival's guess. In `scale` as many duels
move at either size, so that the views are equally large.
"""

import asyncio
import shlex
import subprocess
from contextlib import ExitStack, suppress
from typing import NamedTuple

import click

from loadtests.bench.duels import MOST_ROWS, Duel, seat_duels
from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.bench.sockets import require_files
from loadtests.bench.window import Window, fresh_window, warm_up
from loadtests.processes import Failure
from wordrace_server.realtime.keepalive import PING_SECONDS

CPU, P99 = "CPU per guess, µs", "p99 to rival, ms"


class Subject(NamedTuple):
    name: str
    rig: Rig
    duels: list[Duel]

    async def at_rate(self, plan: Plan, round: int) -> dict[str, float]:
        window = await fresh_window(self.rig, self.duels, plan.guesses)
        return await window.at_rate(plan.rate, round)

    async def saturated(self, plan: Plan) -> dict[str, float]:
        guesses = min(2 * plan.guesses, 2 * MOST_ROWS * len(self.duels))
        return await (await fresh_window(self.rig, self.duels, guesses)).saturated()


async def warmed(name: str, rig: Rig, plan: Plan) -> Subject:
    duels = await seat_duels(rig, plan.games)
    await warm_up(rig, duels)
    return Subject(name, rig, duels)


def other_version(plan: Plan) -> dict[str, Rig]:
    return {"other": Rig(program=[plan.against])} if plan.against else {}


async def _contestants(plan: Plan, stack: ExitStack) -> list[Subject]:
    rigs = {kind: Rig(kind) for kind in plan.only} | other_version(plan)
    return [await warmed(name, rig.start(stack, plan.fsync), plan) for name, rig in rigs.items()]


async def rate(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """CPU per guess and time to the rival at a fixed rate, against the baselines."""
    for number, subject in plan.turns(await _contestants(plan, stack)):
        figures.add(subject.name, await subject.at_rate(plan, number))
    figures.compare(CPU, "wordrace", "socketio", Target(0.75, 0.5))
    figures.compare(CPU, "wordrace", "other")
    figures.compare(P99, "wordrace", "socketio", Target(0.5, 0.25))


async def saturated(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """CPU per guess with a guess under way in every game, against the baselines."""
    for _, subject in plan.turns(await _contestants(plan, stack)):
        figures.add(subject.name, await subject.saturated(plan))
    figures.compare(CPU, "wordrace", "socketio", Target(0.85, 0.6))
    figures.compare(CPU, "wordrace", "other")


async def scale(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """CPU per guess with ten times the live games."""
    require_files(22 * plan.games)
    rigs = {times * plan.games: Rig().start(stack, plan.fsync) for times in (1, 10)}
    seated = await asyncio.gather(*(seat_duels(r, n, PING_SECONDS) for n, r in rigs.items()))
    subjects = [
        Subject(f"{len(duels)} games", rig, duels)
        for rig, duels in zip(rigs.values(), seated, strict=True)
    ]
    for _, rig, duels in subjects:
        await warm_up(rig, duels[-plan.games :])
    for number, (name, rig, duels) in plan.turns(subjects):
        # As many games move on each side, so that views are equally large.
        step = len(duels) // plan.games
        moving = Subject(name, rig, duels[number % step :: step])
        figures.add(name, await moving.at_rate(plan, number))
    figures.compare(CPU, subjects[1].name, subjects[0].name, Target(1.2, 1.0))


async def fsync(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """What appendfsync always costs against everysec."""
    rigs = {policy: Rig().start(stack, policy) for policy in ("always", "everysec")}
    subjects = [await warmed(policy, rig, plan) for policy, rig in rigs.items()]
    most = "guesses a second, saturated"
    for number, subject in plan.turns(subjects):
        figures.add(subject.name, await subject.at_rate(plan, number))
        figures.add(subject.name, {most: (await subject.saturated(plan))["guesses a second"]})
    for measure in (CPU, "Redis CPU per guess, µs", "p50 to rival, ms", P99, most):
        figures.compare(measure, "always", "everysec")


async def hold(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """One long window of steady guesses, for a profiler."""
    rig = Rig(plan.only[0]).start(stack, plan.fsync)
    await warmed(rig.kind, rig, plan)
    rig.disconnect()
    duels = await seat_duels(rig, max(plan.games, -(-plan.guesses // 12)))
    await rig.settle()
    click.echo(f"  Holding for {plan.seconds:g} s. Node pids: {[node.pid for node in rig.nodes]}")
    if plan.attach:
        _attach(plan.attach.replace("{pid}", str(rig.nodes[0].pid)), stack)
    figures.add(rig.kind, await Window(rig, duels, plan.guesses).at_rate(plan.rate))


def _attach(command: str, stack: ExitStack) -> None:
    try:
        profiler = subprocess.Popen(shlex.split(command))
    except (OSError, ValueError) as error:
        raise Failure(f"Cannot run --attach: {error}") from None

    @stack.callback
    def finish() -> None:
        with suppress(subprocess.TimeoutExpired):
            profiler.wait(10)
        profiler.kill()
        profiler.wait()
