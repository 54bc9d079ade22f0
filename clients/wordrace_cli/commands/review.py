"""`wordrace review`: a finished game, guess by guess."""

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import Connecting, connection_options
from wordrace_cli.output import json_option, show, show_json


@click.command()
@click.argument("link", required=False)
@json_option
@connection_options
def review(connection: Connecting, link: str | None, as_json: bool) -> None:
    """Rate every guess of a finished game for skill and luck.

    LINK is a game's link or code, or a challenge's link. Without one, your last game.
    """
    run(_review(connection, link, as_json))


async def _review(connection: Connecting, text: str | None, as_json: bool) -> None:
    from wordrace_client import Link
    from wordrace_client.terminal.reports import review_report

    link = None if text is None else Link.parse(text)
    async with visit(connection, link, player="if_saved") as client:
        if link is None:
            games = (await client.history(1)).games if client.player else []
            if not games:
                raise click.ClickException("You have no finished game here. Give a game's link.")
            game = games[0].id
        elif link.kind != "challenge":
            game = link.id
        elif attempt := (await client.challenge(link.id)).game:
            game = attempt
        else:
            raise click.ClickException("You have not played this challenge: `wordrace join` it.")
        found = await client.review(game)
    if as_json:
        show_json(found)
    else:
        show(review_report(found, client.player_id))
