"""`wordrace words`: check a word list before playing with it."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.game import LIST_FLAGS, language_option, list_options

if TYPE_CHECKING:
    from wordrace.words import WordList

_CLUES_SHOWN = 10


@click.command()
@click.argument("source")
@click.option("--list", "listing", is_flag=True, help="Print the words; the report goes to stderr.")
@list_options
@language_option
def words(source: str, listing: bool, **choices: Any) -> None:
    """Check a word list: its words and clues, what is skipped and why.

    SOURCE is a file or URL of plain text, CSV or JSON, or a spreadsheet (.xlsx, .xls or .ods).
    """
    from wordrace.text import for_console
    from wordrace.words import WordListError, by_length
    from wordrace_server.services.words.sources import read_source

    try:
        found = read_source(source, how=LIST_FLAGS, **choices)
    except WordListError as error:
        raise click.ClickException(str(error)) from None
    if listing:
        # Bytes, so that a redirected list is UTF-8 whatever the console's code page.
        click.echo("\n".join(found.written).encode())
    lines = [found.report("with --header", quote=True)]
    for length, group in by_length(found.words).items():
        sample = ", ".join(found.spellings.get(word, word) for word in group[:4])
        sample += ", …" if len(group) > 4 else ""
        lines.append(f"{length:>2} letters: {len(group):>7,}  {sample}")
    lines += _clues(found)
    stream = sys.stderr if listing else sys.stdout
    click.echo(for_console("\n".join(lines), stream.encoding), err=listing)


def _clues(found: "WordList") -> Iterator[str]:
    """The first few, and every one that gives its word away."""
    from wordrace.rules.clues import gives_away

    cards = [word for word in found.listed if word.clue]
    if cards:
        yield "Clues:"
        yield from (f"  {word.spelt}: {word.clue}" for word in cards[:_CLUES_SHOWN])
    if more := len(cards[_CLUES_SHOWN:]):
        yield f"  … and {more:,} more"
    if telling := [word for word in cards if gives_away(word.spelt, word.clue)]:
        yield "Clues that contain their own word:"
        yield from (f"  {word.spelt}: {word.clue}" for word in telling)
