"""`wordrace join`: follow an invitation."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import connect, profile_for, prompt_for_name, run, say, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import display_options
from wordrace_cli.output import show, tell
from wordrace_cli.spoilers import ask_first, can_ask

if TYPE_CHECKING:
    from wordrace_client import Client, Link


@click.command()
@click.argument("link")
@display_options
@connection_options
def join(connection: ConnectionOptions, link: str, plain: bool, high_contrast: bool) -> None:
    """Join a race, a match, a challenge, homework, a league or a daily, by its link or code.

    A link names its own server. With a bare code, give --server. In a class or homework, --name is
    your name there alone.
    """
    from wordrace_cli.display import Display, run_session
    from wordrace_client import BadLink, BadRequest, Forbidden
    from wordrace_client.terminal.session import lookup, opening
    from wordrace_client.terminal.session.lookup import locate
    from wordrace_client.terminal.text import homework, wording

    async def take_part(name: str | None) -> None:
        async with connect(connection, where) as client:
            if (found := await locate(client, where)).kind == "league":
                await _join_league(connection, client, found)
            elif past := await lookup.past_homework(client, found):
                show(homework.report(past, client.player_id))
            else:
                begin = partial(opening.join, link=where, name=name)
                await run_session(client, begin, Display(plain, high_contrast), connection.profile)

    async def main(name: str | None) -> None:
        while True:
            try:
                return await take_part(name)
            except BadRequest as refusal:
                if refusal.reason != "name_unfit" or not can_ask():
                    raise
                say(f"{refusal.detail}.")
            except Forbidden as refusal:
                if refusal.reason != "name_locked":
                    raise
                say(f"{refusal.detail}.")
                return await take_part(None)
            name = await prompt_for_name(wording.NAME_HERE)

    try:
        where = lookup.read_invitation(link)
    except BadLink as error:
        raise click.ClickException(str(error)) from None
    connection, name = run(_split_name(connection, where))
    ask_first(connection, where, lookup.before_joining, "needed")
    run(main(name))


async def _split_name(
    connection: ConnectionOptions, link: "Link"
) -> tuple[ConnectionOptions, str | None]:
    """The options that name the player, and the name for a class. A new player has it as both."""
    from wordrace_client.terminal.session.lookup import is_class

    if connection.name is not None:
        async with visit(nameless := replace(connection, name=None), link, player="none") as client:
            if await is_class(client, link):
                known = profile_for(connection, client.server).load()
                return nameless if known else connection, connection.name
    return connection, None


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
