"""`wordrace challenge`: set a word for friends, and see how they did."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import Connecting, connection_options
from wordrace_cli.output import json_option, show, show_json, tell

if TYPE_CHECKING:
    from wordrace.protocol import Challenge
    from wordrace_client import Client


@click.command()
@click.argument("subject", required=False, metavar="[WORD | LINK]")
@click.option("--from", "source", metavar="LINK", help="Reuse the word of a finished game.")
@click.option("--dictionary", metavar="NAME", help="One that the server offers.  [default: en]")
@click.option("--max-guesses", type=click.IntRange(1, 20), metavar="N", help="Rows on the board.")
@click.option("--hard", is_flag=True, help="Guesses must use the hints revealed.")
@click.option("--ultra", is_flag=True, help="Every guess must be able to be the answer.")
@json_option
@connection_options
def challenge(
    connection: Connecting, subject: str | None, source: str | None, as_json: bool, **rules: Any
) -> None:
    """Set a word for friends to play when they like, or see how they did.

    \b
      wordrace challenge              asks for the word, without showing it
      wordrace challenge crane        prints a link, for `wordrace join` or a browser
      wordrace challenge --from LINK  reuses the word of a finished game
      wordrace challenge LINK         shows how everyone did
    """
    if subject is not None and source is not None:
        raise click.UsageError("Give a word or --from, not both")
    if subject is not None and any(c == "/" or c.isdigit() for c in subject):
        run(_results(connection, subject, as_json))
        return
    if subject is None and source is None:
        subject = _ask_for_word()
    settings: dict[str, Any] = {
        "dictionary": rules["dictionary"],
        "max_guesses": rules["max_guesses"],
        "difficulty": "ultra" if rules["ultra"] else "hard" if rules["hard"] else None,
    }
    run(_create(connection, subject, source, settings, as_json))


def _ask_for_word() -> str:
    """A hidden prompt reads the terminal even when the word comes through a pipe."""
    if sys.stdin.isatty():
        return str(click.prompt("Word (hidden)", hide_input=True, err=True))
    if word := sys.stdin.readline().strip():
        return word
    raise click.ClickException("Give a word, as in `wordrace challenge crane`")


async def _create(
    connection: Connecting,
    word: str | None,
    source: str | None,
    settings: dict[str, Any],
    as_json: bool,
) -> None:
    from wordrace.rules import normalize, tiles
    from wordrace.words import LENGTHS
    from wordrace_client import BadLink, Link, NotFound, NotInWordList

    link = None if source is None else Link.parse(source)
    if link and link.kind == "challenge":
        raise click.ClickException("--from takes a game's link. That is a challenge's.")
    if word is not None:
        settings["length"] = len(tiles(normalize(word)))
        if settings["length"] not in LENGTHS:
            raise click.ClickException(f"A word has {LENGTHS[0]} to {LENGTHS[-1]} letters")
    async with visit(connection, link) as client:
        try:
            made = await client.create_challenge(word, game=link.id if link else None, **settings)
        except NotInWordList:
            # A code may happen to have no digit.
            with suppress(NotFound, BadLink):
                _show(client, await client.challenge(Link.parse(word or "").id), as_json)
                return
            raise
        invitation = await client.invitation(made.id, "challenge")
    if as_json:
        show_json({"id": made.id, "link": invitation.url, "expires_at": made.expires_at})
        return
    tell(invitation.url)
    tell(f"Friends open it in a browser, or run: wordrace join {invitation}")
    tell(f"To see how they did: wordrace challenge {invitation}")
    tell(invitation.advice)


async def _results(connection: Connecting, text: str, as_json: bool) -> None:
    from wordrace_client import Link

    link = Link.parse(text)
    if link.kind == "game":
        raise click.ClickException(
            "That is a game's link. To reuse its word, put --from before it."
        )
    async with visit(connection, link, player="if_saved") as client:
        _show(client, await client.challenge(link.id), as_json)


def _show(client: "Client", found: "Challenge", as_json: bool) -> None:
    from wordrace_client.terminal.reports import challenge_report

    if as_json:
        show_json(found)
    else:
        show(challenge_report(found, client.player_id, client.now()))
