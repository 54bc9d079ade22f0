"""`wordrace challenge`: set a word for friends, and see how they did."""

import re
import sys
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from wordrace_cli.connecting import dictionary_for, run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import difficulty, rule_options
from wordrace_cli.output import json_option, show, show_either, show_json, tell
from wordrace_cli.playing import count_tiles, read_link
from wordrace_cli.spoilers import can_ask

if TYPE_CHECKING:
    from wordrace.protocol import Challenge
    from wordrace_client import Client

_CODE_OF_LETTERS = re.compile("[A-HJKMNP-Z]{8}", re.IGNORECASE)


class _Found(NamedTuple):
    challenge: "Challenge"
    you: str | None
    now: int
    link: str


@click.command()
@click.argument("subject", required=False, metavar="[WORD | LINK]")
@click.option("--from", "source", metavar="LINK", help="Reuse the word of a finished game.")
@click.option("--dictionary", metavar="NAME", help="One of the server's. By default, yours.")
@click.option("--list", "listing", is_flag=True, help="List the challenges that you have made.")
@click.option(
    "--letters/--no-letters",
    default=None,
    help="With LINK: show the word and the guesses' letters, or only marks.  [default: ask]",
)
@rule_options
@json_option
@connection_options
def challenge(
    connection: ConnectionOptions,
    subject: str | None,
    source: str | None,
    listing: bool,
    letters: bool | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Set a word for friends to play when they like, or see how they did.

    \b
      wordrace challenge              asks for the word, without showing it
      wordrace challenge crane        prints a link, for `wordrace join` or a browser
      wordrace challenge --from LINK  reuses the word of a finished game
      wordrace challenge LINK         shows how everyone did
      wordrace challenge --list       lists those that you have made
    """
    if as_json and letters is False:
        raise click.UsageError("--json always has the letters, so it does not take --no-letters")
    if listing:
        if subject is not None or source is not None:
            raise click.UsageError("--list takes no word, link or --from")
        run(_list(connection, as_json))
        return
    if subject is not None and source is not None:
        raise click.UsageError("Give a word or --from, not both")
    if subject is not None and any(c == "/" or c.isdigit() for c in subject):
        _show(run(_results(connection, subject)), as_json, letters)
        return
    if subject is not None and (found := run(_as_code(connection, subject))):
        _show(found, as_json, letters)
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
    from wordrace.rules import tiles
    from wordrace.rules.spelling import normalize
    from wordrace.words import LENGTHS

    link = None if source is None else read_link(source)
    if link and link.kind not in (None, "game"):
        raise click.ClickException(f"--from takes a game's link. That is a {link.kind}'s.")
    if word is not None and len(tiles(normalize(word))) not in LENGTHS:
        raise click.ClickException(f"A word has {LENGTHS[0]} to {LENGTHS[-1]} letters")
    async with visit(connection, link) as client:
        if link is None and settings["dictionary"] is None:
            settings["dictionary"] = await dictionary_for(connection, client, None)
        if word is not None:
            settings["length"] = await count_tiles(client, word, settings["dictionary"])
        made = await client.create_challenge(word, game=link.id if link else None, **settings)
        invitation = await client.invitation(made.id, "challenge")
    if as_json:
        show_json({"id": made.id, "link": invitation.url, "expires_at": made.expires_at})
        return
    tell(invitation.url)
    tell(f"Friends open it in a browser, or run: wordrace join {invitation}")
    tell(f"To see how they did: wordrace challenge {invitation}")
    tell(invitation.advice)


async def _as_code(connection: ConnectionOptions, text: str) -> _Found | None:
    """A code may happen to have no digit. Reading its challenge must make no player."""
    from wordrace_client import NotFound

    if _CODE_OF_LETTERS.fullmatch(text):
        with suppress(NotFound):
            return await _results(replace(connection, name=None), text)
    return None


async def _results(connection: ConnectionOptions, text: str) -> _Found:
    link = read_link(text)
    if link.kind == "match":
        raise click.ClickException("That is a match's link. For its table, run `wordrace results`.")
    if link.kind == "league":
        raise click.ClickException("That is a league's link. For its table, run `wordrace league`.")
    if link.kind == "game":
        raise click.ClickException(
            "That is a game's link. To reuse its word, put --from before it."
        )
    async with visit(connection, link, player="if_saved") as client:
        return await _look_up(client, link.id)


async def _list(connection: ConnectionOptions, as_json: bool) -> None:
    from wordrace_client.terminal.text.reports import challenges_report

    async with visit(connection, player="if_saved") as client:
        made = await client.challenges() if client.player else []
        show_either(as_json, {"challenges": made}, challenges_report(made, client.now()))
        if made and not as_json:
            newest = await client.invitation(made[0].id, "challenge")
            tell(f"To see how friends did at the newest: wordrace challenge {newest}")


async def _look_up(client: "Client", id: str) -> _Found:
    found = await client.challenge(id)
    invitation = await client.invitation(found.id, "challenge")
    return _Found(found, client.player_id, client.now(), invitation.url)


def _show(found: _Found, as_json: bool, letters: bool | None) -> None:
    """A friend may be reading the link off its maker's screen, so the maker is asked."""
    from wordrace_client.terminal.text.reports import challenge_report

    challenge, you, now, link = found
    if as_json:
        return show_json(challenge)
    asking = letters is None and challenge.by.id == you and can_ask()
    show(challenge_report(challenge, you, now, letters=letters is not False and not asking))
    tell(f"Its link: {link}")
    if asking and click.confirm("Show the word and the letters?", err=True):
        show(challenge_report(challenge, you, now))
    return None
