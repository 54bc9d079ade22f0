"""`wordrace challenge`: set a word for friends, and see how they did."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import difficulty, rule_options
from wordrace_cli.output import json_option, show_either, show_json, tell

if TYPE_CHECKING:
    from wordrace.protocol import Challenge
    from wordrace_client import Client


@click.command()
@click.argument("subject", required=False, metavar="[WORD | LINK]")
@click.option("--from", "source", metavar="LINK", help="Reuse the word of a finished game.")
@click.option("--dictionary", metavar="NAME", help="One that the server offers.  [default: en]")
@rule_options
@json_option
@connection_options
def challenge(
    connection: ConnectionOptions,
    subject: str | None,
    source: str | None,
    as_json: bool,
    **rules: Any,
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
    rules["difficulty"] = difficulty(rules.pop("hard"), rules.pop("ultra"))
    run(_create(connection, subject, source, rules, as_json))


def _ask_for_word() -> str:
    """A hidden prompt reads the terminal even when the word comes through a pipe."""
    if sys.stdin.isatty():
        return str(click.prompt("Word (hidden)", hide_input=True, err=True))
    if word := sys.stdin.readline().strip():
        return word
    raise click.ClickException("Give a word, as in `wordrace challenge crane`")


async def _create(
    connection: ConnectionOptions,
    word: str | None,
    source: str | None,
    settings: dict[str, Any],
    as_json: bool,
) -> None:
    from wordrace.rules import normalize, tiles
    from wordrace.words import LENGTHS
    from wordrace_client import BadLink, Link, NotFound, NotInWordList

    link = None if source is None else Link.parse(source)
    if link and link.kind not in (None, "game"):
        raise click.ClickException(f"--from takes a game's link. That is a {link.kind}'s.")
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


async def _results(connection: ConnectionOptions, text: str, as_json: bool) -> None:
    from wordrace_client import Link

    link = Link.parse(text)
    if link.kind == "match":
        raise click.ClickException("That is a match's link. For its table, run `wordrace results`.")
    if link.kind == "game":
        raise click.ClickException(
            "That is a game's link. To reuse its word, put --from before it."
        )
    async with visit(connection, link, player="if_saved") as client:
        _show(client, await client.challenge(link.id), as_json)


def _show(client: "Client", found: "Challenge", as_json: bool) -> None:
    from wordrace_client.terminal.reports import challenge_report

    show_either(as_json, found, challenge_report(found, client.player_id, client.now()))
