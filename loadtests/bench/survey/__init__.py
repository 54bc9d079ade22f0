"""Everything that a person waits for, through every interface, on both stores and at two sizes."""

import statistics
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack

import click

from loadtests.bench.figures import Figures
from loadtests.bench.plan import Plan
from loadtests.bench.survey import browser, commands, programs, school
from loadtests.bench.survey.school import School
from loadtests.bench.survey.stage import STORES, Stage, Wait
from loadtests.bench.versions import OTHER, OURS, Version, versions
from loadtests.processes import Failure
from loadtests.servers import Servers

#: In order: none reads what an earlier one has removed, or a match that has been played again.
_ERRANDS = [
    commands.restore_and_serve,
    *programs.ERRANDS,
    *browser.ERRANDS,
    *commands.ERRANDS,
    programs.on_a_socket,
    commands.stop_and_play_alone,
]
_HEADINGS = "     s   CPU s  silent  others"

#: Each round's wait, by the store, the size and what was done, and then by version.
_Waits = dict[tuple[str, float, str], dict[str, list[Wait]]]


async def waits(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """What people do, through every interface, on both stores and at two sizes, slowest first."""
    folder = stack.enter_context(Servers()).folder
    stages: list[Stage] = []
    try:
        for size in plan.sizes:
            schools = {v: await school.make(v, size, folder) for v in versions(plan)}
            for _, store in plan.turns(plan.stores or STORES):
                click.echo(f"  {store}, {size:g} times the usual size", err=True)
                await _survey(schools, store, stages)
    finally:
        _report(stages, figures)
    if failures := [f for stage in stages if stage.version.name == OURS for f in stage.failures]:
        raise Failure("\n".join(failures))


async def _survey(schools: dict[Version, School], store: str, every: list[Stage]) -> None:
    """The versions take turns at each errand. The other version may lack what one needs."""
    async with AsyncExitStack() as stack:
        stages = [await stack.enter_async_context(Stage(*each, store)) for each in schools.items()]
        every += stages
        for turn, errand in enumerate(_ERRANDS):
            for stage in stages[:: 1 if turn % 2 else -1]:
                try:
                    await errand(stage)
                except Failure as failure:
                    if errand is commands.restore_and_serve:
                        raise
                    stage.failures.append(str(failure))


def _report(stages: list[Stage], figures: Figures) -> None:
    def median(rounds: list[Wait]) -> Wait:
        return Wait(*map(statistics.median, zip(*rounds, strict=True)))

    found: _Waits = defaultdict(lambda: defaultdict(list))
    for stage in stages:
        for what, wait in stage.waits.items():
            found[stage.store, stage.school.size, what][stage.version.name].append(wait)
    found = {key: each for key, each in found.items() if OURS in each}
    compared = any(OTHER in each for each in found.values())
    click.echo(
        "  silent: seconds until a command first printed. others: the longest wait of another"
        " player's guess."
    )
    click.echo(f"{_HEADINGS}{'   other s  ÷ s  ÷ CPU' * compared}  store     size  what")
    for key in sorted(found, key=lambda key: -median(found[key][OURS]).seconds):
        (store, size, what), ours = key, median(found[key][OURS])
        line = f"{ours.seconds:6.2f}  {ours.cpu:6.2f}  {_cell(ours.silent)}  {_cell(ours.others)}"
        if theirs := found[key].get(OTHER) and median(found[key][OTHER]):
            line += f"  {theirs.seconds:8.2f} {ours.seconds / theirs.seconds:4.2f}"
            line += f" {_cell(theirs.cpu and ours.cpu / theirs.cpu)}"
        else:
            line += " " * 22 * compared
        click.echo(f"{line}  {store:8} {size:5g}  {what}")
        for version, rounds in found[key].items():
            for wait in rounds:
                figures.keep(version, f"{what} ({store}, size {size:g})", wait._asdict())


def _cell(value: float) -> str:
    return f"{value:6.2f}" if value else " " * 6
