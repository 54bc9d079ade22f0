"""`wordrace match`: host many rounds under one link."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import (
    bot_option,
    dictionary_options,
    display_options,
    own_words_options,
    race_options,
    refuse_flags,
    setting,
)
from wordrace_cli.own_words import OwnWords, checked_title
from wordrace_cli.playing import (
    at_server_of,
    game_settings,
    require_seats,
    sit_down,
    with_own_dictionary,
)

if TYPE_CHECKING:
    from wordrace_client.terminal.session import Session


@click.command()
@setting("--rounds", metavar="N", help="Play N rounds for points.")
@setting("--best-of", field="rounds", metavar="N", help="The most wins in N rounds takes it.")
@click.option("--knockout", is_flag=True, help="The slowest go out, until one is left.")
@setting("--teams", metavar="N", help="Play in N teams, for points.")
@own_words_options
@setting(
    "--advance",
    metavar="SECONDS",
    help="Begin each round by itself, this long after the last.",
)
@click.option("--title", metavar="TEXT", help="A name for the match.")
@bot_option
@race_options
@dictionary_options
@display_options
@connection_options
def match(
    connection: ConnectionOptions,
    rounds: int | None,
    best_of: int | None,
    knockout: bool,
    teams: int | None,
    advance: int | None,
    title: str | None,
    bot: tuple[str, ...],
    new: bool,
    plain: bool,
    high_contrast: bool,
    **flags: Any,
) -> None:
    """Host a match: one link for an evening, a class or a knockout.

    Without a number of rounds or a list of words, it goes on until you end it. An unfinished match
    of yours is resumed, unless you ask for other settings or give --new.

    \b
      wordrace match --rounds 5
      wordrace match --rounds 5 --teams 2
      wordrace match --words week3.csv --no-host-plays
      wordrace match --saved "Week 3" --clues after --no-host-plays
      wordrace match --knockout --advance 10
      wordrace match --rounds 500 --no-host-plays --advance 0 --countdown 0
    """
    scorings = {"points": rounds, "wins": best_of, "knockout": knockout}
    if len(chosen := [name for name, given in scorings.items() if given]) > 1:
        raise click.UsageError("Give only one of --rounds, --best-of and --knockout")
    if best_of or knockout:
        refuse_flags({"teams": teams}, "goes only with a match for points")
    if flags["words"] is not None or flags["saved"] is not None:
        refuse_flags({"length": flags["length"]}, "does not go with --words, which set the lengths")
    require_seats(bot, flags)
    connection = at_server_of(connection, bot)
    asked: dict[str, Any] = {
        "scoring": chosen[0] if chosen else None,
        "rounds": rounds or best_of,
        "teams": teams,
        "advance": advance,
        "title": None if title is None else checked_title(title),
    }
    fields = {name: value for name, value in asked.items() if value is not None}
    words = OwnWords(flags)

    async def begin(session: "Session") -> None:
        from wordrace_client.terminal.session import opening

        if not words:
            own = await with_own_dictionary(connection, session.client, flags)
        else:
            # The language is the words'. The server finds a dictionary in it, if it has one.
            own = flags | {"language": None}
        settings = await game_settings(session.client, **own)
        given = await words.fields(session.client, settings.dictionary)
        session.list_report = words.report
        await opening.match(session, fields | given | {"settings": settings}, bot, new)

    sit_down(connection, begin, plain, high_contrast)
