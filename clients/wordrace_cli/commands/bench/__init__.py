"""`wordrace bench`: compare bots offline."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.bots import time_limit_option
from wordrace_cli.options.offline import Offline, offline_options

if TYPE_CHECKING:
    from collections.abc import Sequence

    from wordrace_client.bots.bench.results import Result
    from wordrace_client.bots.bench.trial import Trial


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option(
    "--exec", "programs", multiple=True, metavar="CMD", help="A bot in any language. Repeatable."
)
@offline_options
@click.option("--opener", metavar="WORD", help="Play this first, for every bot.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Play only N random answers.")
@click.option("--seed", default=0, metavar="S", help="Seeds the sample and the bots.  [default: 0]")
@time_limit_option
@click.option("--jobs", type=click.IntRange(1, 61), metavar="N", help="Cores.  [default: all]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per bot per line.")
def bench(
    bots: tuple[str, ...],
    programs: tuple[str, ...],
    opener: str | None,
    sample: int | None,
    seed: int,
    time_limit: float | None,
    jobs: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play bots on every answer, offline, and compare them.

    BOT is a .py file, or one of random, frequency, vowels, entropy and expert.

    \b
      wordrace bench mybot.py expert
      wordrace bench --exec "node bot.js" --hard --sample 200
    """
    import json
    from random import Random

    from rich.console import Console

    from wordrace.rules import Settings, normalize, tiles
    from wordrace_cli.commands.bench.report import show_results
    from wordrace_client.bots import TIME_LIMIT, BotError, BotSpec
    from wordrace_client.bots.bench.trial import Trial
    from wordrace_client.local.home import cache_dir

    if not bots and not programs:
        raise click.UsageError("Name a bot, such as: wordrace bench frequency expert")
    try:
        specs = [*map(BotSpec.named, bots), *map(BotSpec.command, programs)]
    except BotError as error:
        raise click.ClickException(str(error)) from None
    offline = Offline(**options)
    dictionary = offline.load()
    if opener is not None and (opener := normalize(opener)) not in dictionary:
        fault = "is not in the word list"
        if len(tiles(opener)) != dictionary.length:
            fault = f"must have {dictionary.length} letters"
        raise click.ClickException(f"The opener {opener!r} {fault}")
    settings = Settings(dictionary=dictionary.name, length=dictionary.length, **offline.rules)
    answers: Sequence[str] = dictionary.answers
    if sample is not None and sample < len(answers):
        answers = sorted(Random(seed).sample(answers, sample))

    results = []
    for spec in specs:
        trial = Trial(
            spec, dictionary, settings, opener, seed, time_limit or TIME_LIMIT, cache_dir()
        )
        if result := _run(trial, answers, jobs):
            results.append(result)
            if as_json:
                click.echo(json.dumps(result.summary()))
    if results and not as_json:
        games = f"{len(answers):,} of " if len(answers) < len(dictionary.answers) else ""
        click.echo(
            f"Answers: {games}{len(dictionary.answers):,}."
            f" Allowed words: {len(dictionary.guesses):,}."
            f" Rules: {settings.difficulty}, limit {settings.max_guesses}"
            + (f", opener {opener}." if opener else ".")
        )
        show_results(Console(highlight=False), results)
    if len(results) < len(specs):
        raise SystemExit(1)


def _run(trial: "Trial", answers: "Sequence[str]", jobs: int | None) -> "Result | None":
    """A failed bot is reported and gives None, so that the others keep their results."""
    from rich import progress
    from rich.console import Console

    from wordrace_client.bots import BotError
    from wordrace_client.bots.bench.benchmark import run_bench, usable_cores
    from wordrace_client.bots.errors import printable

    console = Console(stderr=True)
    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    name = printable(trial.spec.name)[:30]
    opening = trial.spec.name == "expert" and not trial.opener
    task = bar.add_task(f"{name}: finding its opener" if opening else name, total=len(answers))
    try:
        with bar:
            return run_bench(
                trial,
                answers,
                jobs or usable_cores(),
                lambda games: bar.update(task, advance=games, description=name),
            )
    except BotError as error:
        if error.trace:
            click.echo(error.trace, err=True)
        click.echo(f"Error: {error}", err=True)
        return None
