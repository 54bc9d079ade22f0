"""`wordrace race`: host a race, or find a quick match."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import (
    bot_option,
    display_options,
    race_options,
    refuse_flags,
    word_options,
)
from wordrace_cli.playing import (
    at_server_of,
    choose_dictionary,
    game_settings,
    require_seats,
    sit_down,
    with_own_dictionary,
)

if TYPE_CHECKING:
    from wordrace_client.terminal.session import Session


@click.command()
@bot_option
@click.option("--quick", is_flag=True, help="Race whoever is waiting on the server.")
@click.option("--allow-bots", is_flag=True, help="With --quick: meet other people's bots too.")
@race_options
@word_options
@display_options
@connection_options
def race(
    connection: ConnectionOptions,
    bot: tuple[str, ...],
    quick: bool,
    allow_bots: bool,
    new: bool,
    plain: bool,
    high_contrast: bool,
    **flags: Any,
) -> None:
    """Host a race and get a link to send, or race a bot or a stranger.

    An unfinished race is resumed, unless you ask for other settings or give --new.

    \b
      wordrace race                  invite a friend
      wordrace race --bot entropy    race a house bot, or a bot that serves
      wordrace race --quick          race whoever is waiting for the same dictionary
    """
    if quick:
        asked = flags | {"bot": bot, "no_host_plays": flags["host_plays"] is False}
        del asked["dictionary"], asked["language"]
        refuse_flags(asked, "does not go with --quick, where the server sets the rules")
    else:
        refuse_flags({"allow_bots": allow_bots}, "goes only with --quick")
    require_seats(bot, flags)
    connection = at_server_of(connection, bot)

    async def begin(session: "Session") -> None:
        from wordrace_client.terminal.session import opening

        if quick:
            name = await choose_dictionary(connection, session.client, flags)
            await opening.quick_match(session, allow_bots, new, name)
        else:
            own = await with_own_dictionary(connection, session.client, flags)
            options = await game_settings(session.client, mode="race", **own)
            await opening.race(session, options, bot, new)

    sit_down(connection, begin, plain, high_contrast)
