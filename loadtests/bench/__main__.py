"""The command line of `make bench`."""

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click
import uvloop

from loadtests.bench import (
    big_match,
    bots,
    crowd,
    embedded,
    frames,
    guessing,
    leagues,
    long_match,
    pushes,
    quick_matches,
    sockets,
    solver_load,
    startup,
    survey,
    tournament,
    trips,
    visits,
    whole_games,
)
from loadtests.bench.figures import Figures
from loadtests.bench.plan import Plan
from loadtests.bench.survey.stage import STORES
from loadtests.processes import REPORTS, Failure, prepare_to_supervise
from loadtests.servers import KINDS
from wordrace_server.realtime.keepalive import PING_SECONDS

Scenario = Callable[[Plan, ExitStack, Figures], Awaitable[None]]

_DEFAULTS: dict[Scenario, Plan] = {
    guessing.rate: Plan(),
    guessing.saturated: Plan(),
    whole_games.game: Plan(games=250),
    frames.frames: Plan(games=100, rate=400),
    trips.trips: Plan(games=200),
    sockets.sockets: Plan(games=5000),
    guessing.scale: Plan(),
    sockets.idle: Plan(games=5000, seconds=PING_SECONDS + 2),
    crowd.crowd: Plan(seconds=40),
    whole_games.churn: Plan(games=100_000),
    long_match.match: Plan(games=1000),
    big_match.round: Plan(rounds=9),
    pushes.pushes: Plan(rounds=1, pace=1),
    tournament.tournament: Plan(rounds=1, games=40, players=10),
    leagues.league: Plan(),
    quick_matches.pairing: Plan(games=60, seconds=1.5),
    whole_games.redis: Plan(),
    guessing.fsync: Plan(),
    solver_load.busy: Plan(),
    visits.page: Plan(rounds=5),
    startup.startup: Plan(rounds=5),
    embedded.embedded: Plan(rounds=5, games=40_000, seconds=6),
    survey.waits: Plan(rounds=1),
    bots.bots: Plan(games=bots.EVERY_ANSWER),
    bots.odd_bots: Plan(rounds=1, games=bots.EVERY_ANSWER),
    bots.strategies: Plan(rounds=1, games=bots.EVERY_ANSWER),
    guessing.hold: Plan(seconds=15),
}
_SCENARIOS = {scenario.__name__: scenario for scenario in _DEFAULTS}
_HEAD_TO_HEAD = ("rate", "saturated", "game")
_LIST = "\b\n" + "\n".join(f"{name:<10} {run.__doc__}" for name, run in _SCENARIOS.items())
_COUNT, _SECONDS = click.IntRange(1), click.FloatRange(0, 3600, min_open=True)
_SIZE = click.FloatRange(0, 10, min_open=True)


def _kinds(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    choice = click.Choice(KINDS)
    return text and tuple(dict.fromkeys(choice(kind, option, context) for kind in text.split(",")))


def _program(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if not text:
        return None
    if found := shutil.which(text):
        return str(Path(found).absolute())
    raise click.BadParameter(f"{text} is not a program. Give the path of a `wordrace` command.")


@click.command(epilog=_LIST, context_settings={"max_content_width": 100})
@click.argument("names", nargs=-1, type=click.Choice([*_SCENARIOS, "all"]), metavar="[SCENARIO]...")
@click.option("--rounds", type=_COUNT, help="Measured windows for each subject.")
@click.option("--seconds", type=_SECONDS, help="The length of a window.")
@click.option("--rate", type=_COUNT, help="Guesses a second.")
@click.option("--games", type=_COUNT, help="Live duels or, where games end, games in all.")
@click.option("--players", type=click.IntRange(2, 100), help="Players of one race or match.")
@click.option("--spectators", type=click.IntRange(0), help="crowd: spectators.")
@click.option("--pace", type=_SECONDS, help="crowd and pushes: mean seconds between guesses.")
@click.option("--waiting", type=click.IntRange(100), help="pairing: the largest crowd.")
@click.option("--size", "sizes", type=_SIZE, multiple=True, help="waits: times the usual size.")
@click.option("--store", "stores", type=click.Choice(STORES), multiple=True, help="Only one store.")
@click.option("--fsync", type=click.Choice(["always", "everysec", "no"]), help="Redis's setting.")
@click.option("--only", callback=_kinds, help=f"Some of {','.join(KINDS)}.")
@click.option("--against", callback=_program, help="Another version's `wordrace`, to compare with.")
@click.option("--attach", help="hold: a command to run meanwhile. {pid} is the first node.")
@click.option("--limit", type=_SECONDS, default=900, help="Seconds after which a scenario fails.")
@click.option("--reports", type=click.Path(file_okay=False, path_type=Path), default=REPORTS)
def main(names: tuple[str, ...], limit: float, reports: Path, **options: Any) -> None:
    """Run scenarios on loopback: by default rate, saturated and game. `all` is all but hold."""
    prepare_to_supervise()
    if "all" in names:
        names = tuple(name for name in _SCENARIOS if name != "hold")
    given = {name: value for name, value in options.items() if value not in (None, "", ())}
    for name in names or _HEAD_TO_HEAD:
        scenario = _SCENARIOS[name]
        plan, figures, began = replace(_DEFAULTS[scenario], **given), Figures(), time.monotonic()
        click.secho(f"{name}: {scenario.__doc__}", bold=True)
        try:
            uvloop.run(_run(scenario, plan, figures, limit))
        except Failure as failure:
            raise click.ClickException(str(failure)) from None
        figures.print()
        figures.save(file := reports / f"bench-{name}.json", asdict(plan))
        policy = "" if name == "fsync" else f"appendfsync {plan.fsync}; "
        click.echo(f"  {policy}{time.monotonic() - began:.0f} s; {file}\n")


async def _run(scenario: Scenario, plan: Plan, figures: Figures, limit: float) -> None:
    task, faults = asyncio.current_task(), []

    def end(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        faults.append(context.get("exception") or Failure(context["message"]))
        if task and len(faults) == 1:
            task.cancel()

    asyncio.get_running_loop().set_exception_handler(end)
    try:
        with ExitStack() as stack:
            async with asyncio.timeout(limit):
                await scenario(plan, stack, figures)
    except TimeoutError:
        raise Failure(f"The scenario did not end within --limit, {limit:g} s") from None
    except asyncio.CancelledError:
        if not faults:
            raise
        raise faults[0] from None


if __name__ == "__main__":
    main(prog_name="python -m loadtests.bench")
