"""`wordrace bench`: compare bots offline, or rank them in a contest."""

from typing import Any

import click

from wordrace_cli.options.bots import model_options, models, retries_option, time_limit_option
from wordrace_cli.options.offline import Offline, offline_options
from wordrace_cli.output import waiting
from wordrace_cli.saving import force_option


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option(
    "--exec", "programs", multiple=True, metavar="CMD", help="A bot in any language. Repeatable."
)
@click.option(
    "--llm",
    multiple=True,
    metavar="MODEL",
    help="A language model at LLM_BASE_URL, with any key in LLM_API_KEY. Repeatable.",
)
@model_options
@offline_options
@click.option("--opener", metavar="WORD", help="Play this first, for every bot.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Play only N random answers.")
@click.option(
    "--draw", type=click.IntRange(1, 10**6), metavar="N", help="Draw N answers, with replacement."
)
@click.option("--every-answer", is_flag=True, help="Play each answer once, even in a contest.")
@click.option(
    "--seed",
    type=int,
    metavar="S",
    help="Fixes the answers and their order."
    "  [default: 0; secret in a contest, or with --forfeit or --draw]",
)
@time_limit_option
@retries_option
@click.option("--forfeit", is_flag=True, help="A bot that fails loses that game, and plays on.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 61),
    metavar="N",
    help="Games at once.  [default: the cores; 1 for --exec, --llm and quick built-in bots]",
)
@click.option("--transcript", metavar="FILE", help="Record every turn here, and resume from it.")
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
    "--output", "-o", metavar="FILE", help="Save the ranking. A .csv or .md ending sets the format."
)
@click.option("--games-csv", metavar="FILE", help="Save a row for each bot and game.")
@force_option
def bench(
    bots: tuple[str, ...],
    programs: tuple[str, ...],
    llm: tuple[str, ...],
    opener: str | None,
    sample: int | None,
    draw: int | None,
    every_answer: bool,
    seed: int | None,
    time_limit: float | None,
    retries: int,
    forfeit: bool,
    jobs: int | None,
    transcript: str | None,
    redo: tuple[str, ...],
    as_json: bool,
    csv: bool,
    markdown: bool,
    output: str | None,
    games_csv: str | None,
    force: bool,
    **options: Any,
) -> None:
    """Play bots on the same answers, offline, and rank them.

    BOT is a .py file, a folder of them, or one of random, frequency, vowels, entropy and expert.
    A bot is not sandboxed: it can do whatever you can.

    One bot of your own meets every answer. A folder, or two or more bots that are not built in,
    make a contest: the answers are drawn with replacement, by a seed that is secret until the end.

    \b
      wordrace bench mybot.py expert
      wordrace bench --exec "node bot.js" --hard --sample 200
      wordrace bench --llm my-model --sample 20 --retries 3 --forfeit
      wordrace bench entries frequency --forfeit -o table.md
    """
    from wordrace_cli.commands.bench.entrants import entrants, is_contest
    from wordrace_cli.commands.bench.plan import Plan, checked_opener, default_seed
    from wordrace_cli.commands.bench.publishing import Outputs
    from wordrace_cli.commands.bench.running import play_and_rank
    from wordrace_client.bots import OutsideFault
    from wordrace_client.bots.bench.transcript import Transcript, TranscriptError
    from wordrace_client.bots.loading import TIME_LIMIT

    if (ways := sum(map(bool, (sample, draw, every_answer)))) > 1:
        raise click.UsageError("Give only one of --sample, --draw and --every-answer")
    if redo and not transcript:
        raise click.UsageError("--redo needs the --transcript of an earlier run")
    specs = entrants(bots, programs, models(llm, options))
    outputs = Outputs.chosen(
        {"csv": csv, "md": markdown, "json": as_json}, output, games_csv, transcript, force
    )
    offline = Offline(**options)
    with waiting("Reading the words"):
        dictionary = offline.load()
    opener = checked_opener(opener, dictionary)
    contest = is_contest(bots, specs)
    if llm:
        outputs = outputs.resumable()
    try:
        file = outputs.transcript
        with waiting("Reading the transcript"):
            record = Transcript(str(file), file.earlier(), redo) if file else None
        if seed is None:
            seed = default_seed(record, contest, secret=forfeit or bool(draw))
        if not ways and record and record.seed is not None:
            draw = record.draw
        elif not ways and contest:
            draw = len(dictionary.answers)
        time_limit = time_limit or TIME_LIMIT
        timed = not llm or any(spec.kind in ("file", "exec") for spec in specs)
        plan = Plan(
            offline, dictionary, opener, sample, draw, seed, time_limit, retries, forfeit, timed
        )
        succeeded = play_and_rank(plan, specs, jobs, record, outputs)
    except TranscriptError as error:
        raise click.ClickException(str(error)) from None
    except OutsideFault as error:
        stopped = "That is not the bot's fault, so the run has stopped and nothing is scored."
        raise click.ClickException(f"{error}\n{stopped} {outputs.way_back()}".strip()) from None
    except KeyboardInterrupt:
        if way_back := outputs.way_back():
            click.echo(f"\n{way_back}", err=True, nl=False)
        raise
    if succeeded:
        outputs.discard_spare()
        return
    if outputs.spare and (way_back := outputs.way_back()):
        click.echo(way_back, err=True)
    raise SystemExit(1)
