"""Counts what a guess and a whole duel cost in Python frames. Unlike times, counts hardly vary.

Python 3.11 enters one more frame for each comprehension than later versions do.
"""

import asyncio
import json
import os
import signal
import sys
from collections import Counter
from collections.abc import Awaitable
from contextlib import ExitStack

import click

from loadtests.bench.counted import counts_file
from loadtests.bench.duels import seat_duels
from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.bench.whole_games import play_all
from loadtests.bench.window import fresh_window

_GUESS, _DUEL = "frames per guess", "frames per whole game"
_LISTED = 100


async def _counted(rig: Rig, work: Awaitable[object]) -> Counter[str]:
    """The frames that both nodes enter during some work, by function."""
    for node in rig.nodes:
        os.kill(node.pid, signal.SIGUSR1)
    await asyncio.sleep(0.1)
    await work
    counts = Counter[str]()
    for node in rig.nodes:
        os.kill(node.pid, signal.SIGUSR2)
    for node in rig.nodes:
        node.wait_until((file := counts_file(rig.folder, node.pid)).exists)
        counts.update(json.loads(file.read_text()))
        file.unlink()
    return counts


async def frames(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Python frames entered by both nodes, for a guess and for a whole duel."""
    rig = Rig(program=(sys.executable, "-m", "loadtests.bench.counted")).start(stack, plan.fsync)
    duels = await seat_duels(rig, plan.games)
    await play_all(rig, duels, float("inf"))
    by_function: dict[str, dict[str, float]] = {}
    for number in range(plan.rounds):
        window = await fresh_window(rig, duels, plan.guesses)
        guessing = await _counted(rig, window.at_rate(plan.rate, number))
        playing = await _counted(rig, play_all(rig, duels, plan.rate / 8))
        for measure, counts, times in (
            (_GUESS, guessing, plan.guesses),
            (_DUEL, playing, len(duels)),
        ):
            figures.add("wordrace", {measure: counts.total() / times})
            by_function[measure] = {name: n / times for name, n in counts.most_common(_LISTED)}
    figures.judge("wordrace", _GUESS, Target(120, 85))
    for measure, functions in by_function.items():
        click.echo(f"  The most {measure}:", err=True)
        for name, count in functions.items():
            click.echo(f"  {count:8.2f}  {name}", err=True)
