"""`wordrace words`: check a word list before playing with it."""

import sys
from typing import Any

import click

from wordrace_cli.options.game import LIST_FLAGS, language_option, list_options


@click.command()
@click.argument("source")
@click.option("--list", "listing", is_flag=True, help="Print the words; the report goes to stderr.")
@list_options
@language_option
def words(source: str, listing: bool, **choices: Any) -> None:
    """Check a word list: what is read, what is skipped and why.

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
    stream = sys.stderr if listing else sys.stdout
    click.echo(for_console("\n".join(lines), stream.encoding), err=listing)
