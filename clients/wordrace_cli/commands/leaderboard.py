"""`wordrace leaderboard`: the best on a server."""

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import Connecting, connection_options
from wordrace_cli.output import json_option, show, show_json


@click.command()
@click.argument(
    "board", type=click.Choice(["people", "bots", "daily"], case_sensitive=False), default="people"
)
@json_option
@connection_options
def leaderboard(connection: Connecting, board: str, as_json: bool) -> None:
    """Show the best ratings, or today's daily results."""
    run(_leaderboard(connection, board, as_json))


async def _leaderboard(connection: Connecting, board: str, as_json: bool) -> None:
    from wordrace_client.terminal.reports import daily_report, leaderboard_report

    found: object
    async with visit(connection, player="if_saved") as client:
        if board == "daily":
            found = results = await client.daily_leaderboard()
            report = daily_report(results, client.player_id)
        else:
            found = ratings = await client.leaderboard(bots=board == "bots")
            report = leaderboard_report(ratings, client.player_id)
    if as_json:
        show_json(found)
    else:
        show(report)
