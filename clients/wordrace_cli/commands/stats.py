"""`wordrace stats`: a player's record."""

import click

from wordrace_cli.connecting import asynchronous, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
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
@json_option
@connection_options
@asynchronous
async def stats(connection: ConnectionOptions, limit: int, page: int, as_json: bool) -> None:
    """Show your statistics, streaks, rating and past games."""
    import msgspec
    from rich.text import Text

    from wordrace.protocol import History
    from wordrace.rules import printable
    from wordrace_client.terminal.reports import history_report, stats_report

    async with visit(connection) as client:
        figures, info, history = await client.stats(), await client.info(), History([], None)
        for number in range(page):
            if number and history.next is None:
                raise click.ClickException(f"Your history ends on page {number}")
            history = await client.history(limit, history.next)
    assert client.player
    if as_json:
        more = {"player": client.player, "today": info.today, "games": history.games}
        next_page = page + 1 if history.next else None
        show_json(msgspec.structs.asdict(figures) | more | {"next_page": next_page})
        return
    if page == 1:
        name = Text(printable(client.player.name), "bold")
        show(name, "", stats_report(figures, info.today, info.now), "")
    show(history_report(history.games))
    if history.next:
        show(f"For older games, add --page {page + 1}")
