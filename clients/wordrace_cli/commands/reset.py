"""`wordrace reset`: clear a daily puzzle, or a whole history."""

import datetime

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import puzzle_day
from wordrace_cli.output import confirm, tell, yes_option


@click.command()
@click.argument("puzzle", required=False)
@click.option("--all", "everything", is_flag=True, help="Clear all your statistics and history.")
@yes_option
@connection_options
def reset(connection: ConnectionOptions, puzzle: str | None, everything: bool, yes: bool) -> None:
    """Clear one daily puzzle, or your whole history.

    PUZZLE is a number, a date (YYYY-MM-DD) or `today`. Played again, it is practice: it cannot
    improve a streak, a rating or a leaderboard.
    """
    if everything == (puzzle is not None):
        raise click.UsageError("Name one puzzle (a number, a date or `today`), or give --all")
    day = None if puzzle is None else puzzle_day(puzzle)
    if everything:
        name, played = run(_record(connection))
        confirm(f"Clear the statistics and history of {name} ({played:,} played) for good?", yes)
    run(_reset(connection, day, everything))


async def _record(connection: ConnectionOptions) -> tuple[str, int]:
    async with visit(connection, player="saved") as client:
        return (await client.me()).name, (await client.stats()).played


async def _reset(
    connection: ConnectionOptions, day: int | datetime.date | None, everything: bool
) -> None:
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
