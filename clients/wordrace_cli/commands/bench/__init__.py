"""`wordrace bench`: compare bots offline, or rank them in a contest."""

from pathlib import Path
from typing import Any

import click

from wordrace_cli.options.bots import retries_option, time_limit_option
from wordrace_cli.options.offline import Offline, offline_options

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option(
    "--exec", "programs", multiple=True, metavar="CMD", help="A bot in any language. Repeatable."
)
@offline_options
@click.option("--opener", metavar="WORD", help="Play this first, for every bot.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Play only N random answers.")
@click.option(
    "--draw", type=click.IntRange(1, 10**6), metavar="N", help="Draw N answers, with replacement."
)
@click.option(
    "--seed",
    type=int,
    metavar="S",
    help="Fixes the answers and their order.  [default: 0; secret with --forfeit or --draw]",
)
@time_limit_option
@retries_option
@click.option("--forfeit", is_flag=True, help="A bot that fails loses that game, and plays on.")
@click.option(
    "--jobs", type=click.IntRange(1, 61), metavar="N", help="Games at once.  [default: the cores]"
)
@click.option("--transcript", type=_FILE, help="Record every turn here, and resume from it.")
@click.option(
    "--redo",
    type=click.Choice(["crash", "timeout"]),
    multiple=True,
    help="Play again the transcript's games that were forfeited so. Repeatable.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per bot per line.")
@click.option("--csv", is_flag=True, help="The ranking, as CSV.")
@click.option("--markdown", is_flag=True, help="The ranking, as Markdown.")
@click.option(
    "--output", "-o", type=_FILE, help="Save the ranking. A .csv or .md ending sets the format."
)
@click.option("--games-csv", type=_FILE, help="Save a row for each bot and game.")
def bench(
    bots: tuple[str, ...],
    programs: tuple[str, ...],
    opener: str | None,
    sample: int | None,
    draw: int | None,
    seed: int | None,
    time_limit: float | None,
    retries: int,
    forfeit: bool,
    jobs: int | None,
    transcript: Path | None,
    redo: tuple[str, ...],
    as_json: bool,
    csv: bool,
    markdown: bool,
    output: Path | None,
    games_csv: Path | None,
    **options: Any,
) -> None:
    """Play bots on every answer, offline, and compare them.

    BOT is a .py file, a folder of them, or one of random, frequency, vowels, entropy and expert.
    A bot is not sandboxed: it can do whatever you can.

    \b
      wordrace bench mybot.py expert
      wordrace bench --exec "node bot.js" --hard --sample 200
      wordrace bench entries --forfeit --draw 1000 -o table.md
    """
    from wordrace_cli.commands.bench.entrants import entrants, is_folder
    from wordrace_cli.commands.bench.plan import Plan, checked_opener
    from wordrace_cli.commands.bench.publishing import Outputs
    from wordrace_cli.commands.bench.running import play_and_compare, play_and_rank
    from wordrace_client.bots import TIME_LIMIT
    from wordrace_client.bots.bench.schedule import secret_seed
    from wordrace_client.bots.bench.transcript import Transcript, TranscriptError

    if sample and draw:
        raise click.UsageError("Give --sample or --draw, not both")
    if redo and not transcript:
        raise click.UsageError("--redo needs the --transcript of an earlier run")
    specs = entrants(bots, programs)
    outputs = Outputs.chosen(
        {"csv": csv, "md": markdown, "json": as_json}, output, games_csv, transcript
    )
    offline = Offline(**options)
    dictionary = offline.load()
    opener = checked_opener(opener, dictionary)
    contest = forfeit or any(map(is_folder, bots))
    try:
        record = Transcript(transcript, redo) if transcript else None
        if seed is None and record:
            seed = record.seed
        if seed is None:
            seed = secret_seed() if forfeit or draw else 0
        time_limit = time_limit or TIME_LIMIT
        plan = Plan(offline, dictionary, opener, sample, draw, seed, time_limit, retries, forfeit)
        if any((contest, draw, retries, transcript, csv, markdown, output, games_csv)):
            succeeded = play_and_rank(plan, specs, jobs, record, outputs, in_detail=not contest)
        else:
            succeeded = play_and_compare(plan, specs, jobs, as_json)
    except TranscriptError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        if transcript:
            click.echo("\nThe same command goes on from the transcript.", err=True, nl=False)
        raise
    if not succeeded:
        raise SystemExit(1)
