"""`wordrace match`: host many rounds under one link."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import (
    LIST_FLAGS,
    dictionary_options,
    display_options,
    house_bot_option,
    list_options,
    race_options,
    refuse_flags,
    setting,
)
from wordrace_cli.playing import game_settings, house_bots, sit_down, with_own_dictionary

if TYPE_CHECKING:
    from wordrace.words import WordList
    from wordrace_client.terminal.session import Session


@click.command()
@setting("--rounds", metavar="N", help="Play N rounds for points.")
@setting("--best-of", field="rounds", metavar="N", help="The most wins in N rounds takes it.")
@click.option("--knockout", is_flag=True, help="The slowest go out, until one is left.")
@setting("--teams", metavar="N", help="Play in N teams, for points.")
@click.option("--words", metavar="FILE", help="Your own words, one for each round: a file or URL.")
@list_options
@click.option("--shuffle", is_flag=True, help="Play your words in a random order.")
@setting(
    "--advance",
    metavar="SECONDS",
    help="Begin each round by itself, this long after the last.",
)
@click.option("--title", metavar="TEXT", help="A name for the match.")
@house_bot_option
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
    words: str | None,
    shuffle: bool,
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
      wordrace match --knockout --advance 10
      wordrace match --rounds 500 --no-host-plays --advance 0 --countdown 0
    """
    import asyncio

    from wordrace_client.terminal.session import opening

    scorings = {"points": rounds, "wins": best_of, "knockout": knockout}
    if len(chosen := [name for name, given in scorings.items() if given]) > 1:
        raise click.UsageError("Give only one of --rounds, --best-of and --knockout")
    if best_of or knockout:
        refuse_flags({"teams": teams}, "goes only with a match for points")
    choices = {name: flags.pop(name) for name in LIST_FLAGS}
    if words is None:
        refuse_flags(
            choices | {"no-header": choices["header"] is False, "shuffle": shuffle},
            "goes only with --words",
        )
    else:
        refuse_flags({"length": flags["length"]}, "does not go with --words, which set the lengths")
    bots = house_bots(bot, flags)
    asked: dict[str, Any] = {
        "scoring": chosen[0] if chosen else None,
        "rounds": rounds or best_of,
        "teams": teams,
        "shuffle": shuffle or None,
        "advance": advance,
        "title": None if title is None else _title(title),
    }
    fields = {name: value for name, value in asked.items() if value is not None}
    language, report = flags["language"], ""

    def read(language: str | None) -> str:
        fields["words"], found = _read(words or "", language=language, **choices)
        click.echo(found.report("with --header", quote=True), err=True)
        # The lobby may be on a projector, and the first row is the first round.
        return found.report("with --header")

    if words is not None and language:
        fields["language"] = language
    # Without a language of their own, the words have the dictionary's, which the server knows.
    if words is not None and (language or not flags["dictionary"]):
        report = read(language)

    async def begin(session: "Session") -> None:
        if words is None:
            own = await with_own_dictionary(connection, session.client, flags)
        else:
            # The language is the words'. The server finds a dictionary in it, if it has one.
            own = flags | {"language": None}
        settings = await game_settings(session.client, **own)
        session.list_report = report
        if words is not None and not report:
            alphabet = await session.client.alphabet(settings.dictionary or "en")
            session.list_report = await asyncio.to_thread(read, alphabet.spelling.language)
        await opening.match(session, fields | {"settings": settings}, bots, new)

    sit_down(connection, begin, plain, high_contrast)


def _title(text: str) -> str:
    from wordrace.protocol import NewMatch
    from wordrace.refusals import BadRequest
    from wordrace.rules.names import clean_title
    from wordrace.validation import allowed

    try:
        title = clean_title(text)
    except BadRequest as refusal:
        raise click.UsageError(refusal.detail) from None
    if (most := allowed(NewMatch)["title"].most) and len(title) > most:
        raise click.UsageError(f"--title takes at most {most} characters")
    return title


def _read(source: str, **choices: Any) -> "tuple[list[str], WordList]":
    from wordrace.refusals import BadRequest
    from wordrace.words import WordListError
    from wordrace_client.terminal.text.match_wording import playable
    from wordrace_server.services.words.sources import read_source

    try:
        found = read_source(source, how=LIST_FLAGS, **choices)
        return playable(found), found
    except (WordListError, BadRequest) as error:
        raise click.ClickException(str(error)) from None
