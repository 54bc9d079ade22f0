"""`wordrace challenge`: set a word for friends or homework for a class, and see how they did."""

import datetime
import re
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from wordrace_cli.connecting import dictionary_for, run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import (
    difficulty,
    language_option,
    own_words_options,
    refuse_flags,
    rule_options,
)
from wordrace_cli.output import json_option, show, show_either, show_json, tell
from wordrace_cli.own_words import OwnWords, checked_title
from wordrace_cli.playing import count_tiles, read_link
from wordrace_cli.spoilers import ask_secret, can_ask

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
@own_words_options
@language_option
@click.option("--title", metavar="TEXT", help="A name for it. With LINK, a new one.")
@click.option(
    "--closes",
    metavar="DATE",
    help="No word begins after this: 2027-03-15 (its end), '2027-03-15 08:00', or never."
    " In local time. With LINK, a new date.",
)
@click.option("--rename", nargs=2, metavar="OLD NEW", help="With LINK: rename a pupil in homework.")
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
    title: str | None,
    closes: str | None,
    rename: tuple[str, str] | None,
    listing: bool,
    letters: bool | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Set a word or homework for others to play when they like, or see how they did.

    \b
      wordrace challenge              asks for the word, without showing it
      wordrace challenge crane        prints a link, for `wordrace join` or a browser
      wordrace challenge --from LINK  reuses the word of a finished game
      wordrace challenge --words FILE sets homework of up to 100 words, as --saved does
      wordrace challenge LINK         shows how everyone did
      wordrace challenge --list       lists those that you have made
    """
    if as_json and letters is False:
        raise click.UsageError("--json always has the letters, so it does not take --no-letters")
    if listing:
        if any(one is not None for one in (subject, source, rules["words"], rules["saved"])):
            raise click.UsageError("--list takes no word, link or --from. For a list, use --saved")
        run(_list(connection, as_json))
        return
    if subject is not None and source is not None:
        raise click.UsageError("Give a word or --from, not both")
    if subject is not None or source is not None:
        given = {name: rules[name] for name in ("words", "saved")}
        refuse_flags(given, "does not go with a word, a link or --from")
    fields: dict[str, Any] = {} if title is None else {"title": checked_title(title)}
    if closes is not None:
        fields["closes_at"] = _closing_time(closes)
    if not (words := OwnWords(rules)):
        refuse_flags({"language": rules["language"]}, "goes only with --words or --saved")
    if subject is not None and (found := run(_find(connection, subject))):
        if fields or rename:
            found = run(_change(connection, subject, found, fields, rename))
        _show(found, as_json, letters)
        return
    refuse_flags({"rename": rename}, "needs the link of homework")
    if subject is None and source is None and not words:
        subject = ask_secret("word", "wordrace challenge crane")
    fields |= {name: rules[name] for name in ("dictionary", "max_guesses")}
    fields["difficulty"] = difficulty(rules["hard"], rules["ultra"])
    run(_create(connection, subject, source, words, fields, as_json))


def _closing_time(text: str) -> int | None:
    if (text := text.strip()).lower() == "never":
        return None
    try:
        with suppress(ValueError):
            text = f"{datetime.date.fromisoformat(text)} 23:59:59"
        return max(round(1000 * datetime.datetime.fromisoformat(text).timestamp()), 0)
    except (ValueError, OverflowError, OSError):
        raise click.UsageError(
            "--closes takes a date such as 2027-03-15 or '2027-03-15 08:00', or never"
        ) from None


async def _create(
    connection: ConnectionOptions,
    word: str | None,
    source: str | None,
    words: OwnWords,
    settings: dict[str, Any],
    as_json: bool,
) -> None:
    from wordrace.rules import tiles
    from wordrace.rules.spelling import normalize
    from wordrace.words import LENGTHS
    from wordrace_client.terminal.text import homework, match_wording

    link = None if source is None else read_link(source)
    if link and link.kind not in (None, "game"):
        raise click.ClickException(f"--from takes a game's link. That is a {link.kind}'s.")
    if word is not None and len(tiles(normalize(word))) not in LENGTHS:
        raise click.ClickException(f"A word has {LENGTHS[0]} to {LENGTHS[-1]} letters")
    async with visit(connection, link) as client:
        settings |= await words.fields(client, settings["dictionary"])
        if link is None and settings["dictionary"] is None and not words:
            settings["dictionary"] = await dictionary_for(connection, client, None)
        if word is not None:
            settings["length"] = await count_tiles(client, word, settings["dictionary"])
        made = await client.create_challenge(word, game=link.id if link else None, **settings)
        invitation = await client.invitation(made.id, "challenge")
    if as_json:
        show_json({"id": made.id, "link": invitation.url, "expires_at": made.expires_at})
        return
    tell(invitation.url)
    if made.word_count > 1:
        size = f"Homework of {made.word_count} words: {homework.label(made)}."
        tell(f"{size} {homework.closing(made)}".rstrip())
    if unlisted := match_wording.any_letters(made):
        tell(unlisted)
    who = "Pupils" if made.word_count > 1 else "Friends"
    tell(f"{who} open it in a browser, or run: wordrace join {invitation}")
    tell(f"To see how they did: wordrace challenge {invitation}")
    tell(invitation.advice)


async def _find(connection: ConnectionOptions, text: str) -> _Found | None:
    """A code may happen to have no digit. Reading its challenge must make no player."""
    from wordrace_client import NotFound

    if any(c == "/" or c.isdigit() for c in text):
        return await _results(connection, text)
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


async def _change(
    connection: ConnectionOptions,
    link: str,
    found: _Found,
    fields: dict[str, Any],
    rename: tuple[str, str] | None,
) -> _Found:
    id, pupils = found.challenge.id, found.challenge.pupils
    async with visit(replace(connection, name=None), read_link(link), player="saved") as client:
        if rename:
            old, new = rename
            if pupils is None:
                raise click.ClickException("Only whoever set homework can rename its pupils.")
            meant = [
                one for one in pupils if one.id == old or one.name.casefold() == old.casefold()
            ]
            if not meant:
                raise click.ClickException(f"Nobody called {old!r} has begun this homework.")
            await client.rename_pupil(id, meant[0].id, new)
        if fields:
            await client.change_challenge(id, **fields)
        return await _look_up(client, id)


async def _list(connection: ConnectionOptions, as_json: bool) -> None:
    from wordrace_client.terminal.text.homework import challenges_report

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
    from wordrace_client.terminal.text.homework import report

    challenge, you, now, link = found
    if as_json:
        return show_json(challenge)
    asking = letters is None and challenge.by.id == you and can_ask()
    show(report(challenge, you, now, letters=letters is not False and not asking))
    tell(f"Its link: {link}")
    hidden = "words" if challenge.word_count > 1 else "word and the letters"
    if asking and click.confirm(f"Show the {hidden}?", err=True):
        show(report(challenge, you, now))
    return None
