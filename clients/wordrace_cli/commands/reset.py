"""`wordrace reset`: clear a daily puzzle, or a whole history."""

import datetime
import sys
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import dictionary_for, run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import daily_option, puzzle_day
from wordrace_cli.output import confirm, tell, yes_option

if TYPE_CHECKING:
    from wordrace_client.terminal.text.resets import Plan


@click.command()
@click.argument("puzzle", required=False)
@click.option("--all", "everything", is_flag=True, help="Clear all your statistics and history.")
@daily_option
@yes_option
@connection_options
def reset(
    connection: ConnectionOptions,
    puzzle: str | None,
    everything: bool,
    dictionary: str | None,
    yes: bool,
) -> None:
    """Clear one daily puzzle, or your whole history.

    PUZZLE is a number, a date (YYYY-MM-DD) or `today`. Played again, it is practice: it cannot
    improve a streak, a rating, a league or a leaderboard. It first says what you will lose.

    With --dictionary, --all clears only your dailies in that dictionary.
    """
    if everything == (puzzle is not None):
        raise click.UsageError("Name one puzzle (a number, a date or `today`), or give --all")
    day = None if puzzle is None else puzzle_day(puzzle)
    number, dictionary, plan = run(_plan(connection, day, everything, dictionary))
    for line in plan.effects:
        tell(line)
    # A script may clear one puzzle without --yes.
    confirm(plan.question, yes or not (everything or sys.stdin.isatty()))
    run(_reset(connection, number, dictionary))


async def _plan(
    connection: ConnectionOptions,
    day: int | datetime.date | None,
    everything: bool,
    named: str | None,
) -> tuple[int | None, str | None, "Plan"]:
    """The puzzle's number, or None for all, its dictionary, and what clearing it will do."""
    from wordrace.rules.days import puzzle_number
    from wordrace_client.terminal.text.resets import plan_all, plan_one, plan_series

    async with visit(connection, player="saved") as client:
        info, chosen = await client.info(), await dictionary_for(connection, client, named)
        stats, days = await client.stats(dictionary=chosen), await client.days(dictionary=chosen)
        name, today = (await client.me()).name, info.today.number
    if everything and named:
        return None, named, plan_series(named, stats, days, today)
    if everything:
        return None, None, plan_all(name, stats, days, today)
    number = today if day is None else day if isinstance(day, int) else puzzle_number(day)
    if all(begun.number != number for begun in days):
        puzzle = f"{day or number} in {chosen}" if chosen else day or number
        raise click.ClickException(f"You have not played puzzle {puzzle}: nothing to clear.")
    return number, chosen, plan_one(number, stats, days, today, chosen)


async def _reset(connection: ConnectionOptions, number: int | None, name: str | None) -> None:
    async with visit(connection, player="saved") as client:
        if number is None:
            await client.reset_history(dictionary=name)
            cleared = f"dailies in {name}" if name else "statistics and history"
            tell(f"Your {cleared} are cleared.")
            return
        await client.reset_puzzle(number, dictionary=name)
    again = f"wordrace play --daily {number}" + f" --dictionary {name}" * bool(name)
    tell(f"Puzzle {number} is cleared. Play it again, as practice: {again}")
