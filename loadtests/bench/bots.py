"""How long a bot's author waits for `wordrace bench`."""

import json
import shlex
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.versions import Version, side_by_side, versions
from loadtests.processes import ROOT, Failure

Arguments = tuple[object, ...]

#: As a sample, since no list is as long.
EVERY_ANSWER = 10**6

_SMALL, _EXEC = "the README's bot", "exec_bot.py"
_TARGETS = {f"{_SMALL}, s": Target(0.4, 0.2), f"{_EXEC}, s": Target(0.5, 0.3)}
#: Bots that gain nothing from a position that recurs, or that load the runner in another way.
_OTHERS = {
    "at random": "import random\ndef guess(turn): return random.choice(turn.legal_guesses)",
    "async": "async def guess(turn): return turn.candidates[-1]",
    "with NumPy": "import numpy\nchance = numpy.random.default_rng(0)\n"
    "def guess(turn): return turn.candidates[chance.integers(len(turn.candidates))]",
    "crashing": "def guess(turn): return turn.candidates[2]",
}


async def bots(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Time for `wordrace bench` of the README's bot, and of a program, on every answer."""
    program = shlex.join([sys.executable, str(ROOT / "examples" / "exec_bot.py")])
    runs: dict[str, Arguments] = {
        "one game": ("examples/first_bot.py", "--sample", 1),
        _SMALL: ("examples/first_bot.py",),
        _EXEC: ("--exec", program),
    }
    await _time(plan, figures, runs)


async def odd_bots(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """The same for bots that are stateful, random, async, use NumPy or crash."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    runs: dict[str, Arguments] = {"stateful": ("examples/stateful_bot.py",)}
    for number, (name, source) in enumerate(_OTHERS.items()):
        (file := folder / f"bot{number}.py").write_text(source, encoding="utf-8")
        runs[name] = (file, "--forfeit", "--seed", 0)
    runs["at random"] += ("--hard",)
    await _time(plan, figures, runs)


async def strategies(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """The same for the built-in bots, with no saved opener."""
    runs = [
        *("random", "frequency", "vowels --language de", "entropy", "entropy --length 8"),
        *("entropy --hard", "expert --language es", "expert --length 8"),
    ]
    await _time(plan, figures, {run: tuple(run.split()) for run in runs})


async def _time(plan: Plan, figures: Figures, runs: Mapping[str, Arguments]) -> None:
    async def measure(name: str, version: Version) -> dict[str, float]:
        # Of two --sample options, the later counts.
        arguments = ("bench", "--json", "--sample", plan.games, *runs[name])
        with tempfile.TemporaryDirectory() as home:
            run = await version.run(*arguments, WORDRACE_HOME=home)
        if not json.loads(run.output)["games"]:
            raise Failure(f"{name} played no game")
        return {f"{name}, s": run.seconds, f"{name}, CPU s": run.cpu_seconds}

    for version in versions(plan):
        await version.run("bench", "examples/first_bot.py", "--sample", 1)  # compiles the source
    for name in runs:
        await side_by_side(plan, figures, partial(measure, name), _TARGETS)
