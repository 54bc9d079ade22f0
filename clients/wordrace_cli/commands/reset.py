"""`wordrace reset`: clear a daily puzzle, or a whole history."""

import datetime
import sys
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import puzzle_day
from wordrace_cli.output import confirm, tell, yes_option

if TYPE_CHECKING:
    from wordrace_client.terminal.resetting import Plan


@click.command()
@click.argument("puzzle", required=False)
@click.option("--all", "everything", is_flag=True, help="Clear all your statistics and history.")
@yes_option
@connection_options
def reset(connection: ConnectionOptions, puzzle: str | None, everything: bool, yes: bool) -> None:
    """Clear one daily puzzle, or your whole history.

    PUZZLE is a number, a date (YYYY-MM-DD) or `today`. Played again, it is practice: it cannot
    improve a streak, a rating, a league or a leaderboard. It first says what you will lose.
    """
    if everything == (puzzle is not None):
        raise click.UsageError("Name one puzzle (a number, a date or `today`), or give --all")
    day = None if puzzle is None else puzzle_day(puzzle)
    number, plan = run(_plan(connection, day, everything))
    for line in plan.effects:
        tell(line)
    # A script may clear one puzzle without --yes.
    confirm(plan.question, yes or not (everything or sys.stdin.isatty()))
    run(_reset(connection, number))


async def _plan(
    connection: ConnectionOptions, day: int | datetime.date | None, everything: bool
) -> tuple[int | None, "Plan"]:
    """The puzzle's number, which is None for all of them, and what clearing it will do."""
    from wordrace.rules import puzzle_number
    from wordrace_client.terminal.resetting import plan_all, plan_one

    async with visit(connection, player="saved") as client:
        today = (await client.info()).today.number
        name, stats, days = (await client.me()).name, await client.stats(), await client.days()
    if everything:
        return None, plan_all(name, stats, days, today)
    number = today if day is None else day if isinstance(day, int) else puzzle_number(day)
    if all(begun.number != number for begun in days):
        raise click.ClickException(f"You have not played puzzle {day or number}: nothing to clear.")
    return number, plan_one(number, stats, days, today)


async def _reset(connection: ConnectionOptions, number: int | None) -> None:
    async with visit(connection, player="saved") as client:
        if number is None:
            await client.reset_history()
            tell("Your statistics and history are cleared.")
            return
        await client.reset_puzzle(number)
    tell(f"Puzzle {number} is cleared. Play it again, as practice: wordrace play --daily {number}")
