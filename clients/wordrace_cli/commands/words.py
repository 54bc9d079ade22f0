"""`wordrace words`: check a word list before playing with it."""

import sys

import click

from wordrace_cli.options.game import column_option, language_option


@click.command()
@click.argument("source")
@click.option("--list", "listing", is_flag=True, help="Print the words; the report goes to stderr.")
@column_option
@language_option
def words(source: str, column: str | None, language: str | None, listing: bool) -> None:
    """Check a word list: what is read, what is skipped and why.

    SOURCE is a file or URL of plain text, CSV or JSON.
    """
    from wordrace.text import for_console
    from wordrace.words import WordListError, by_length
    from wordrace_server.services.words.sources import read_source

    try:
        found = read_source(source, column, strict=True, language=language)
    except WordListError as error:
        raise click.ClickException(str(error)) from None
    if listing:
        # Bytes, so that a redirected list is UTF-8 whatever the console's code page.
        click.echo("\n".join(found.written).encode())
    lines = [found.report()]
    for length, group in by_length(found.words).items():
        sample = ", ".join(found.spellings.get(word, word) for word in group[:4])
        sample += ", …" if len(group) > 4 else ""
        lines.append(f"{length:>2} letters: {len(group):>7,}  {sample}")
    stream = sys.stderr if listing else sys.stdout
    click.echo(for_console("\n".join(lines), stream.encoding), err=listing)
