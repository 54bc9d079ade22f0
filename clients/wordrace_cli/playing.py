"""From the playing commands' options to a game's settings and the terminal client."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import click

from wordrace_cli.connecting import connect, dictionary_for, profile_for, run, say
from wordrace_cli.options.connection import ConnectionOptions
from wordrace_cli.options.game import difficulty

if TYPE_CHECKING:
    from wordrace.rules import Options
    from wordrace_client import Client, Link
    from wordrace_client.terminal.session import Opening


async def game_settings(
    client: "Client", hard: bool, ultra: bool, word: str | None = None, **settings: Any
) -> "Options":
    """Whatever was not asked for stays None, so that any unfinished game of the kind fits."""
    from wordrace.rules import Options
    from wordrace.validation import allowed

    language = settings.pop("language")
    if settings["dictionary"] is not None or language is not None:
        settings["dictionary"] = await _dictionary(client, settings["dictionary"], language)
    if word is not None:
        letters = await count_tiles(client, word, settings["dictionary"])
        _, least, most, _ = allowed(Options)["length"]
        if not (least or 0) <= letters <= (most or letters):
            raise click.UsageError(f"--word needs {least} to {most} letters")
        if settings["length"] not in (None, letters):
            raise click.UsageError(f"--word has {letters} letters, but --length is different")
        settings["length"] = letters
    return Options(difficulty=difficulty(hard, ultra), word=word, **settings)


async def with_own_dictionary(
    connection: ConnectionOptions, client: "Client", flags: dict[str, Any]
) -> dict[str, Any]:
    """The flags, with the remembered dictionary unless they name one or a language."""
    if flags["dictionary"] is not None or flags["language"] is not None:
        return flags
    return flags | {"dictionary": await dictionary_for(connection, client, None)}


async def choose_dictionary(
    connection: ConnectionOptions, client: "Client", flags: dict[str, Any]
) -> str | None:
    """For a daily or a quick match, where naming a dictionary is choosing it for next time too."""
    name = await dictionary_for(connection, client, await named_dictionary(client, flags))
    if name != (profile := profile_for(connection, client.server)).dictionary():
        await profile.save_dictionary(name)
        say(f"You now play in {name}. To change that, use --dictionary again, or the menu.")
    return name


async def named_dictionary(client: "Client", flags: dict[str, Any]) -> str | None:
    """Which of the server's the flags ask for, where a file will not do."""
    name: str | None = flags["dictionary"]
    if flags["language"] is None:
        return name
    return _meant(await _languages(client), name, flags["language"])


async def count_tiles(client: "Client", word: str, dictionary: str | None) -> int:
    """The dictionary decides: in French, cœur has five."""
    from wordrace.rules import tiles
    from wordrace.rules.spelling import normalize

    if dictionary is None or word.isascii():
        return len(tiles(normalize(word)))
    return len(tiles((await client.alphabet(dictionary)).spelling.fold(word)))


def at_server_of(connection: ConnectionOptions, bots: Sequence[str]) -> ConnectionOptions:
    """The link of a bot's page names the server, as any other link does."""
    from wordrace_client import BadLink
    from wordrace_client.links import read_bot

    try:
        servers = {server for bot in bots if (server := read_bot(bot).server)}
    except BadLink as error:
        raise click.ClickException(str(error)) from None
    if len(servers) > 1:
        raise click.UsageError("The bots must all be on one server")
    return replace(connection, server=servers.pop()) if servers else connection


def require_seats(bots: Sequence[str], flags: dict[str, Any]) -> None:
    from wordrace.rules import Options
    from wordrace.validation import allowed

    seats = flags["seats"] or allowed(Options)["seats"].most
    if seats and (needed := len(bots) + (flags["host_plays"] is not False)) > seats:
        raise click.UsageError(f"There are too few seats for {needed} players")


def sit_down(
    connection: ConnectionOptions,
    opening: "Opening",
    plain: bool,
    high_contrast: bool,
    link: "Link | None" = None,
    player: Literal["needed", "none"] = "needed",
) -> None:
    from wordrace_cli.display import Display, run_session

    async def main() -> None:
        display = Display(plain, high_contrast)
        async with connect(connection, link, player=player, meanwhile=display.load) as client:
            await run_session(client, opening, display, connection.profile)

    run(main())


def read_link(text: str) -> "Link":
    from wordrace_client import BadLink
    from wordrace_client.terminal.session import lookup

    try:
        return lookup.read_link(text)
    except BadLink as error:
        raise click.ClickException(str(error)) from None


async def _languages(client: "Client") -> dict[str, str]:
    return {each.name: each.language or "en" for each in await client.dictionaries()}


def _meant(offered: dict[str, str], name: str | None, language: str | None) -> str:
    """Of the dictionaries that have the language, the one that is named after it comes first."""
    if name is not None:
        if name in offered and language not in (None, offered[name]):
            raise click.UsageError(f"--language is for a file. The dictionary {name} has its own")
        return name
    if not (names := [name for name, code in offered.items() if code == language]):
        raise click.ClickException(
            f"This server has no words in {language}. To play a list of your own:"
            f" wordrace play --local --dictionary FILE --language {language}"
        )
    return language if language in names else names[0]


async def _dictionary(client: "Client", source: str | None, language: str | None) -> str:
    """A name that the server offers wins over a file of that name."""
    import asyncio
    import os

    from wordrace_cli.local_server import is_local, offer_dictionary

    if source is None or source.replace("-", "").replace("_", "").isalnum():
        offered = await _languages(client)
        source = _meant(offered, source, language)
        if source in offered or not await asyncio.to_thread(os.path.isfile, source):
            return source
    if not is_local(client.server):
        raise click.ClickException(
            "Only a server on this computer takes a file: add --local, or ask the host for"
            " `wordrace serve --dictionary NAME=FILE`"
        )

    def offer(context: click.Context) -> tuple[str, list[int]]:
        # It runs an event loop of its own, and a new thread has no click context.
        with context.scope(cleanup=False):
            return offer_dictionary(client.player_id or "", source, language)

    name, lengths = await asyncio.to_thread(offer, click.get_current_context())
    # The owner's bots are other players, so they can get it only from this computer's cache.
    for length in lengths:
        await client.dictionary(name, length)
    return name
