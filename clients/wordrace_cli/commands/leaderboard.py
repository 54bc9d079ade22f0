"""`wordrace leaderboard`: the best on a server."""

import click

from wordrace_cli.connecting import asynchronous, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.output import json_option, show_either


@click.command()
@click.argument(
    "board", type=click.Choice(["people", "bots", "daily"], case_sensitive=False), default="people"
)
@json_option
@connection_options
@asynchronous
async def leaderboard(connection: ConnectionOptions, board: str, as_json: bool) -> None:
    """Show the best ratings, or today's daily results."""
    from wordrace_client.terminal.reports import daily_report, leaderboard_report

    found: object
    async with visit(connection, player="if_saved") as client:
        if board == "daily":
            found = results = await client.daily_leaderboard()
            report = daily_report(results, client.player_id)
        else:
            found = ratings = await client.leaderboard(bots=board == "bots")
            report = leaderboard_report(ratings, client.player_id)
    show_either(as_json, found, report)
