"""`wordrace review`: a finished game, guess by guess."""

from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.output import json_option, show_either, waiting
from wordrace_cli.playing import read_link
from wordrace_cli.spoilers import ask_first

if TYPE_CHECKING:
    from wordrace_client import Link


@click.command()
@click.argument("text", required=False, metavar="[LINK]")
@json_option
@connection_options
def review(connection: ConnectionOptions, text: str | None, as_json: bool) -> None:
    """Rate every guess of a finished game for skill and luck.

    LINK is a game's link or code, or a challenge's link. Without one, your last game.
    """
    from wordrace_client.terminal.session.lookup import before_looking_back

    link = None if text is None else read_link(text)
    if link and not as_json:
        ask_first(connection, link, before_looking_back)
    run(_review(connection, link, as_json))


async def _review(connection: ConnectionOptions, link: "Link | None", as_json: bool) -> None:
    from wordrace_client.terminal.text.reports import review_report

    if link and link.kind == "match":
        raise click.ClickException("That is a match's link. For its table, run `wordrace results`.")
    if link and link.kind == "league":
        raise click.ClickException("That is a league's link. For its table, run `wordrace league`.")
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
        with waiting("Reviewing"):
            found = await client.review(game)
    show_either(as_json, found, review_report(found, client.player_id))
