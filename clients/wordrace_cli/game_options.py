"""The options that the playing commands share, and the way from them to the terminal client."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import click

from wordrace_cli.connecting import Connecting, connect, run

if TYPE_CHECKING:
    from wordrace.rules import Options
    from wordrace_client import Client, Link
    from wordrace_client.terminal.running import Opening

Command = TypeVar("Command", bound=Callable[..., None])

_WORD_OPTIONS = [
    click.option("--hard", is_flag=True, help="Guesses must use the hints revealed."),
    click.option("--ultra", is_flag=True, help="Every guess must be able to be the answer."),
    click.option(
        "--length", type=click.IntRange(2, 15), metavar="N", help="Letters in the word (5)."
    ),
    click.option(
        "--max-guesses", type=click.IntRange(1, 20), metavar="N", help="Rows on the board (6)."
    ),
    click.option("--word", metavar="WORD", help="Choose the word. It counts for no statistic."),
    click.option(
        "--dictionary",
        metavar="NAME",
        help="One of the server's or, on this computer, a file: ANSWERS[,GUESSES].",
    ),
    click.option("--new", is_flag=True, help="Do not resume an unfinished game."),
]
_DISPLAY_OPTIONS = [
    click.option(
        "--plain",
        is_flag=True,
        envvar="WORDRACE_PLAIN",
        help="Lines of text, for screen readers. Automatic in a pipe.",
    ),
    click.option(
        "--high-contrast",
        is_flag=True,
        envvar="WORDRACE_HIGH_CONTRAST",
        help="Orange and blue tiles.",
    ),
]


def word_options(command: Command) -> Command:
    """Add --new, and the flags that `game_settings` reads."""
    for option in reversed(_WORD_OPTIONS):
        command = option(command)
    return command


def display_options(command: Command) -> Command:
    """Add `plain` and `high_contrast`."""
    for option in reversed(_DISPLAY_OPTIONS):
        command = option(command)
    return command


async def game_settings(
    client: "Client", hard: bool, ultra: bool, word: str | None, **settings: Any
) -> "Options":
    """Whatever was not asked for stays None, so that any unfinished game of the kind fits."""
    from wordrace.rules import Options, normalize, tiles

    if word is not None:
        letters = len(tiles(normalize(word)))
        if not 2 <= letters <= 15:
            raise click.UsageError("--word needs 2 to 15 letters")
        if settings["length"] not in (None, letters):
            raise click.UsageError(f"--word has {letters} letters, but --length is different")
        settings["length"] = letters
    if settings["dictionary"] is not None:
        settings["dictionary"] = await _dictionary(client, settings["dictionary"])
    return Options(difficulty="ultra" if ultra else "hard" if hard else None, word=word, **settings)


def refuse_flags(flags: dict[str, Any], reason: str) -> None:
    """Raise if any of these was given."""
    for name, value in flags.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(f"--{name.replace('_', '-')} {reason}")


def sit_down(
    connection: Connecting,
    opening: "Opening",
    plain: bool,
    high_contrast: bool,
    link: "Link | None" = None,
    player: Literal["needed", "none"] = "needed",
) -> None:
    from wordrace_client.terminal.running import Display, run_session

    async def main() -> None:
        async with connect(connection, link, player=player) as client:
            await run_session(client, opening, Display(plain, high_contrast))

    run(main())


def read_link(text: str) -> "Link":
    from wordrace_client import BadLink, Link

    try:
        return Link.parse(text)
    except BadLink as error:
        raise click.ClickException(str(error)) from None


async def _dictionary(client: "Client", source: str) -> str:
    """A name that the server offers wins over a file of that name."""
    import asyncio
    import os

    from wordrace_cli.local_server import is_local, offer_dictionary

    if source.replace("-", "").replace("_", "").isalnum():
        offered = [dictionary.name for dictionary in await client.dictionaries()]
        if source in offered or not await asyncio.to_thread(os.path.isfile, source):
            return source
    if not is_local(client.server):
        raise click.ClickException(
            "Only a server on this computer takes a file: add --local, or ask the host for"
            " `wordrace serve --dictionary NAME=FILE`"
        )

    def offer(context: click.Context) -> str:
        # It runs an event loop of its own, and a new thread has no click context.
        with context.scope(cleanup=False):
            return offer_dictionary(source)

    return await asyncio.to_thread(offer, click.get_current_context())
