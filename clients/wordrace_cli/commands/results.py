"""`wordrace results`: a match's table, to read or to keep."""

from pathlib import Path
from typing import Literal

import click

from wordrace_cli.connecting import asynchronous, say, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.output import json_option, show_either, tell
from wordrace_cli.playing import read_link
from wordrace_cli.saving import Destination, Kind, force_option

Format = Literal["csv", "md"]

_ENDINGS: dict[str, Format] = {".csv": "csv", ".md": "md"}
_RESULTS = Kind(
    "a match's results",
    r"round,word,player_id,name,status,guesses,seconds,place,points\r\n"
    r"|# .*\n\nAfter \d+ rounds?\.\n\n\| Place \| Name \| Points \|",
)


@click.command()
@click.argument("text", metavar="LINK")
@click.option("--csv", is_flag=True, help="A row for each player in each round, as CSV.")
@click.option("--markdown", is_flag=True, help="The table, as Markdown.")
@click.option(
    "--output", "-o", metavar="FILE", help="Save it. A .csv or .md ending sets the format."
)
@force_option
@json_option
@connection_options
@asynchronous
async def results(
    connection: ConnectionOptions,
    text: str,
    csv: bool,
    markdown: bool,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Print a match's table, or save its results.

    It works while the match is being played too. If the host does not play and people do, only
    the host can get the results. Each match that is played again keeps its own, under its own link.

    \b
      wordrace results LINK
      wordrace results LINK -o week3-results.csv
    """
    from wordrace_client.terminal.session.lookup import locate
    from wordrace_client.terminal.text.reports import results_report

    format, link = _format(csv, markdown, as_json, output), read_link(text)
    destination = Destination(output or "-", _RESULTS, force)
    async with visit(connection, link, player="if_saved") as client:
        latest = await locate(client, link)
        if latest.kind not in (None, "match"):
            raise click.ClickException(f"That is a {latest.kind}. Only a match has results.")
        own = await client.look_up(link.id)
        if (id := own.match or own.id) != latest.id:
            newer = await client.invitation(latest.id, "match")
            say(f"They have played again since. For the latest match: wordrace results {newer}")
        if format is None:
            found = await client.results(id)
            show_either(as_json, found, results_report(found))
        else:
            destination.write(await client.results_file(id, format))
            if destination.file:
                tell(f"Saved to {destination}.")


def _format(csv: bool, markdown: bool, as_json: bool, output: str | None) -> Format | None:
    if csv + markdown + as_json > 1:
        raise click.UsageError("Give only one of --csv, --markdown and --json")
    if csv or markdown:
        return "csv" if csv else "md"
    if output is None or output == "-":
        return None
    if as_json or (ending := Path(output).suffix.lower()) not in _ENDINGS:
        raise click.UsageError("--output needs --csv, --markdown, or a .csv or .md file")
    return _ENDINGS[ending]
