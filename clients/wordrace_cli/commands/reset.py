"""`wordrace reset`: clear a daily puzzle, or a whole history."""

import datetime

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import Connecting, connection_options
from wordrace_cli.output import confirm, tell, yes_option


@click.command()
@click.argument("puzzle", required=False)
@click.option("--all", "everything", is_flag=True, help="Clear all your statistics and history.")
@yes_option
@connection_options
def reset(connection: Connecting, puzzle: str | None, everything: bool, yes: bool) -> None:
    """Clear one daily puzzle, or your whole history.

    PUZZLE is a number, a date (YYYY-MM-DD) or `today`. Played again, it is practice: it cannot
    improve a streak, a rating or a leaderboard.
    """
    if everything == (puzzle is not None):
        raise click.UsageError("Name one puzzle (a number, a date or `today`), or give --all")
    day = None if puzzle in (None, "today") else _day(puzzle)
    if everything:
        name, played = run(_record(connection))
        confirm(f"Clear the statistics and history of {name} ({played:,} played) for good?", yes)
    run(_reset(connection, day, everything))


def _day(text: str) -> int | datetime.date:
    try:
        return int(text) if text.isdecimal() else datetime.date.fromisoformat(text)
    except ValueError:
        raise click.UsageError(
            f"{text[:30]!r} is not a puzzle's number, a date (YYYY-MM-DD) or `today`"
        ) from None


async def _record(connection: Connecting) -> tuple[str, int]:
    async with visit(connection, player="saved") as client:
        return (await client.me()).name, (await client.stats()).played


async def _reset(connection: Connecting, day: int | datetime.date | None, everything: bool) -> None:
    from wordrace.rules import puzzle_number

    async with visit(connection, player="saved") as client:
        if everything:
            await client.reset_history()
            tell("Your statistics and history are cleared.")
            return
        if day is None:
            day = (await client.info()).today.number
        number = day if isinstance(day, int) else puzzle_number(day)
        if all(begun.number != number for begun in await client.days()):
            raise click.ClickException(f"You have not played puzzle {day}: nothing to clear.")
        await client.reset_puzzle(number)
    tell(f"Puzzle {number} is cleared. Play it again, as practice: wordrace play --daily {number}")
