"""Playing the bots one after another, and telling the user how it goes."""

import json
from collections.abc import Sequence

import click
from rich import progress
from rich.console import Console

from wordrace_cli.commands.bench.plan import Plan
from wordrace_cli.commands.bench.publishing import Outputs
from wordrace_cli.commands.bench.report import show_results
from wordrace_cli.commands.bench.standings import Standings
from wordrace_cli.output import show, tell
from wordrace_client.bots import BotError, BotSpec
from wordrace_client.bots.bench.benchmark import failure_as_error, run_bench
from wordrace_client.bots.bench.ranking import ranked
from wordrace_client.bots.bench.results import Result
from wordrace_client.bots.bench.transcript import Transcript
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.errors import printable


def play_and_compare(plan: Plan, specs: Sequence[BotSpec], jobs: int | None, as_json: bool) -> bool:
    """Report the bots side by side. True if none failed."""
    results = []
    for spec in specs:
        # Here a program may count on being the only copy of itself.
        outcome = _play_bot(
            plan.trial(spec), plan.answers, 1 if spec.kind == "exec" else jobs, None
        )
        if isinstance(outcome, Result):
            results.append(outcome)
            if as_json:
                click.echo(json.dumps(outcome.summary()))
    if results and not as_json:
        tell(plan.in_words())
        show_results(Console(highlight=False), results, plan.dictionary)
    return len(results) == len(specs)


def play_and_rank(
    plan: Plan,
    specs: Sequence[BotSpec],
    jobs: int | None,
    transcript: Transcript | None,
    outputs: Outputs,
    in_detail: bool,
) -> bool:
    """Report a ranking. True if no bot failed or, with forfeits, if any could be ranked."""
    if transcript:
        transcript.begin(plan.seed, plan.for_transcript())
    outcomes = [
        _play_bot(plan.trial(spec), plan.answers, jobs, transcript) for spec in dict.fromkeys(specs)
    ]
    results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    errors = [outcome for outcome in outcomes if isinstance(outcome, BotError)]
    if not results:
        return False
    conditions = f"{plan.in_words()} Seed: {plan.seed}."
    standings = Standings(conditions, plan.seed, ranked(results), errors)
    if outputs.for_a_person:
        tell(plan.in_words())
        tell(f"Seed: {plan.seed}.")
        if in_detail:
            show_results(Console(highlight=False), results, plan.dictionary)
        show(*standings.for_screen())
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
            result = run_bench(
                trial,
                answers,
                jobs,
                lambda games: bar.update(task, advance=games, description=name),
                transcript,
            )
    except BotError as error:
        _report_failure("Error", error)
        return error
    if forfeited := next((game for game in result.played if game.failure), None):
        _report_failure("First forfeit", failure_as_error(trial, forfeited))
    return result


def _announce_resuming(trial: Trial, games: int, transcript: Transcript) -> None:
    if finished := transcript.finished(trial):
        name = printable(trial.spec.name)
        click.echo(f"{name}: {len(finished):,} of {games:,} games are in the transcript.", err=True)
        causes = {game.failure.cause for game in finished if game.failure}
        if flags := [f"--redo {cause}" for cause in ("crash", "timeout") if cause in causes]:
            click.echo(f"Its forfeits stand, unless you add {' '.join(flags)}.", err=True)
        if transcript.has_changed(trial.spec):
            warning = "has changed since. Those games still count; a new transcript plays them anew"
            click.echo(f"Warning: {name} {warning}.", err=True)


def _report_failure(heading: str, error: BotError) -> None:
    if error.trace:
        click.echo(error.trace, err=True)
    click.echo(f"{heading}: {error}", err=True)
