"""`wordrace join`: follow an invitation."""

from functools import partial
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import connect, profile_for, run, say
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import display_options
from wordrace_cli.output import show, tell
from wordrace_cli.spoilers import ask_first

if TYPE_CHECKING:
    from wordrace_client import Client, Link


@click.command()
@click.argument("link")
@display_options
@connection_options
def join(connection: ConnectionOptions, link: str, plain: bool, high_contrast: bool) -> None:
    """Join a race, a match, a challenge, a league or a daily, by its link or code.

    A link names its own server. With a bare code, give --server.
    """
    from wordrace_cli.display import Display, run_session
    from wordrace_client import BadLink
    from wordrace_client.terminal.session import lookup, opening
    from wordrace_client.terminal.session.lookup import locate

    async def main() -> None:
        async with connect(connection, where) as client:
            if (found := await locate(client, where)).kind == "league":
                await _join_league(connection, client, found)
            else:
                begin = partial(opening.join, link=where)
                await run_session(client, begin, Display(plain, high_contrast))

    try:
        where = lookup.read_invitation(link)
    except BadLink as error:
        raise click.ClickException(str(error)) from None
    ask_first(connection, where, lookup.before_joining, "needed")
    run(main())


async def _join_league(connection: ConnectionOptions, client: "Client", link: "Link") -> None:
    from wordrace_client.terminal.session.lookup import daily_command
    from wordrace_client.terminal.text.league_reports import league_report, numbered_note

    league = await client.join_league(link)
    show(league_report(league))
    to_play = league.you in league.yet_to_play
    command = await daily_command(client, profile_for(connection, client.server), league)
    tell("You are in." + f" For today's puzzle: {command}" * to_play)
    if note := numbered_note(client, league):
        say(note)
