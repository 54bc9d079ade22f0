"""Playing the bots one after another, and telling the user how it goes."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import timedelta

import click
from rich import progress
from rich.console import Console

from wordrace_cli.commands.bench.plan import Plan
from wordrace_cli.commands.bench.publishing import Outputs
from wordrace_cli.commands.bench.standings import Standings
from wordrace_cli.output import waiting
from wordrace_client.bots import BotError, BotSpec, OutsideFault
from wordrace_client.bots.bench.benchmark import failure_as_error, run_bench
from wordrace_client.bots.bench.ranking import ranked
from wordrace_client.bots.bench.results import Result
from wordrace_client.bots.bench.transcript import Transcript
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.errors import printable


class _TimeLeft(progress.ProgressColumn):
    def render(self, task: progress.Task) -> str:
        seconds = task.time_remaining
        return f"about {timedelta(seconds=int(seconds))} left" if seconds and task.completed else ""


def play_and_rank(
    plan: Plan,
    specs: Sequence[BotSpec],
    jobs: int | None,
    transcript: Transcript | None,
    outputs: Outputs,
) -> bool:
    """Report a ranking. True if no bot failed or, with forfeits, if any could be ranked."""
    with waiting("Drawing the answers"):
        answers = plan.answers
    with ExitStack() as stack:
        if transcript and outputs.transcript:
            transcript.check(plan.seed, plan.for_transcript(), specs)
            append = stack.enter_context(outputs.transcript.appending(transcript.sound_bytes))
            transcript.begin(plan.seed, plan.for_transcript(), append)
        outcomes = [_play_bot(plan.trial(spec), answers, jobs, transcript) for spec in specs]
    results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    errors = [outcome for outcome in outcomes if isinstance(outcome, BotError)]
    if not results:
        click.echo(f"No bot could be ranked. {plan.seed_in_words()}", err=True)
        return False
    with waiting("Ranking"):
        standings = Standings(plan, ranked(results), errors)
    outputs.write(standings)
    return plan.forfeit or not errors


def _play_bot(
    trial: Trial, answers: Sequence[str], jobs: int | None, transcript: Transcript | None
) -> Result | BotError:
    """A failed bot is reported and gives its error, so that the others keep their results."""
    if transcript:
        _announce_resuming(trial, len(answers), transcript)
    console = Console(stderr=True)
    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(20),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        _TimeLeft(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    name = printable(trial.spec.name)[:30]
    opening = trial.finds_its_opener
    task = bar.add_task(f"{name}: finding its opener" if opening else name, total=len(answers))
    try:
        with bar:
            result = run_bench(
                trial,
                answers,
                jobs,
                lambda games: bar.update(task, advance=games, description=name),
                transcript,
            )
    except OutsideFault:
        raise
    except BotError as error:
        _report_failure("Error", error)
        if trial.spec.sampling:
            click.echo("Models often slip, so score one with --retries 3 --forfeit.", err=True)
        return error
    if forfeited := next((game for game in result.played if game.failure), None):
        _report_failure("First forfeit", failure_as_error(trial, forfeited))
    return result


def _announce_resuming(trial: Trial, games: int, transcript: Transcript) -> None:
    name = printable(trial.spec.name)
    if finished := transcript.finished(trial):
        click.echo(f"{name}: {len(finished):,} of {games:,} games are in the transcript.", err=True)
        causes = {game.failure.cause for game in finished if game.failure}
        if flags := [f"--redo {cause}" for cause in ("crash", "timeout") if cause in causes]:
            click.echo(f"Its forfeits stand, unless you add {' '.join(flags)}.", err=True)
    elif transcript.has_changed(trial.spec):
        click.echo(f"{name} has changed, so it plays all its games again.", err=True)


def _report_failure(heading: str, error: BotError) -> None:
    if error.trace:
        click.echo(error.trace, err=True)
    click.echo(f"{heading}: {error}", err=True)
