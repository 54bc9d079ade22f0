"""`wordrace results`: a match's table, to read or to keep."""

import sys
from pathlib import Path
from typing import Literal

import click

from wordrace_cli.connecting import asynchronous, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.output import json_option, show_either, tell
from wordrace_cli.playing import read_link

Format = Literal["csv", "md"]

_ENDINGS: dict[str, Format] = {".csv": "csv", ".md": "md"}


@click.command()
@click.argument("text", metavar="LINK")
@click.option("--csv", is_flag=True, help="A row for each player in each round, as CSV.")
@click.option("--markdown", is_flag=True, help="The table, as Markdown.")
@click.option(
    "--output", "-o", metavar="FILE", help="Save it. A .csv or .md ending sets the format."
)
@json_option
@connection_options
@asynchronous
async def results(
    connection: ConnectionOptions,
    text: str,
    csv: bool,
    markdown: bool,
    output: str | None,
    as_json: bool,
) -> None:
    """Print a match's table, or save its results.

    Anybody with the link can, also while the match is being played.

    \b
      wordrace results LINK
      wordrace results LINK -o week3.csv
    """
    from wordrace_client.terminal.locating import locate
    from wordrace_client.terminal.reports import results_report

    format, link = _format(csv, markdown, as_json, output), read_link(text)
    async with visit(connection, link, player="none") as client:
        link = await locate(client, link)
        if link.kind not in (None, "match"):
            raise click.ClickException(f"That is a {link.kind}. Only a match has results.")
        if format is None:
            found = await client.results(link.id)
            show_either(as_json, found, results_report(found))
        else:
            _write(await client.results_file(link.id, format), output)


def _format(csv: bool, markdown: bool, as_json: bool, output: str | None) -> Format | None:
    if csv + markdown + as_json > 1:
        raise click.UsageError("Give only one of --csv, --markdown and --json")
    if csv or markdown:
        return "csv" if csv else "md"
    if output is None:
        return None
    if as_json or (ending := Path(output).suffix.lower()) not in _ENDINGS:
        raise click.UsageError("--output needs --csv, --markdown, or a .csv or .md file")
    return _ENDINGS[ending]


def _write(data: bytes, output: str | None) -> None:
    if output and output != "-":
        try:
            Path(output).write_bytes(data)
        except OSError as error:
            raise click.FileError(output, error.strerror) from None
        tell(f"Saved to {click.format_filename(output)}.")
    elif sys.stdout.isatty():
        for line in data.decode("utf-8-sig", "replace").splitlines():
            tell(line)
    else:
        click.echo(data, nl=False)
