"""`wordrace stats`: a player's record."""

import click

from wordrace_cli.connecting import asynchronous, dictionary_for, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import daily_option
from wordrace_cli.output import json_option, show, show_json


@click.command()
@click.option(
    "--limit",
    type=click.IntRange(1, 100),
    default=10,
    metavar="N",
    help="Games on a page of history.  [default: 10]",
)
@click.option("--page", type=click.IntRange(1), default=1, metavar="N", help="Show older games.")
@daily_option
@json_option
@connection_options
@asynchronous
async def stats(
    connection: ConnectionOptions, limit: int, page: int, dictionary: str | None, as_json: bool
) -> None:
    """Show your statistics, streaks, rating and past games."""
    import msgspec
    from rich.text import Text

    from wordrace.protocol import History, Player, RaceRecord, Stats
    from wordrace.text import printable
    from wordrace_client.terminal.text.reports import NEVER_PLAYED, history_report, stats_report

    figures = Stats(0, 0, 0.0, 0, 0, dict.fromkeys("123456", 0), RaceRecord(), None)
    history = History([], None)
    async with visit(connection, player="if_saved") as client:
        info, dictionary = await client.info(), await dictionary_for(connection, client, dictionary)
        if client.player:
            figures, history = (
                await client.stats(dictionary=dictionary),
                await client.history(limit),
            )
        for number in range(1, page):
            if history.next is None:
                raise click.ClickException(f"Your history ends on page {number}")
            history = await client.history(limit, history.next)
    if as_json:
        player = client.player or Player("", "", bot=False)
        more = {"player": player, "today": info.today, "games": history.games}
        next_page = page + 1 if history.next else None
        show_json(msgspec.structs.asdict(figures) | more | {"next_page": next_page})
        return
    if client.player is None:
        show(f"{NEVER_PLAYED} To begin: wordrace play")
        return
    if page == 1:
        name = Text(printable(client.player.name), "bold")
        show(name, "", stats_report(figures, info.today, info.now, dictionary), "")
    show(history_report(history.games))
    if history.next:
        show(f"For older games, add --page {page + 1}")
