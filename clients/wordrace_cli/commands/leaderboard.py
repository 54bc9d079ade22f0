"""`wordrace leaderboard`: the best on a server."""

import click

from wordrace_cli.connecting import asynchronous, dictionary_for, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import daily_option, refuse_flags
from wordrace_cli.output import json_option, show_either


@click.command()
@click.argument(
    "board", type=click.Choice(["people", "bots", "daily"], case_sensitive=False), required=False
)
@click.option("--number", type=int, help="With `daily`: the results of this recent puzzle.")
@daily_option
@json_option
@connection_options
@asynchronous
async def leaderboard(
    connection: ConnectionOptions,
    board: str | None,
    number: int | None,
    dictionary: str | None,
    as_json: bool,
) -> None:
    """Show the best ratings, or the daily's results."""
    from wordrace_client.terminal.text.reports import daily_report, leaderboard_report

    if board not in (None, "daily"):
        refuse_flags({"number": number, "dictionary": dictionary}, "goes only with `daily`")
    found: object
    async with visit(connection, player="if_saved") as client:
        if board == "daily" or number is not None or dictionary is not None:
            name = await dictionary_for(connection, client, dictionary)
            found = results = await client.daily_leaderboard(number, dictionary=name)
            report = daily_report(results, client.player_id, name)
        else:
            found = ratings = await client.leaderboard(bots=board == "bots")
            report = leaderboard_report(ratings, client.player_id)
    show_either(as_json, found, report)
