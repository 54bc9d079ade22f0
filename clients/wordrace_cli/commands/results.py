"""`wordrace results`: the results of a match, a challenge or homework, to read or to keep."""

from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

import click

from wordrace_cli.connecting import asynchronous, connect, say
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import refuse_flags
from wordrace_cli.output import (
    json_option,
    show_either,
    tell,
    tell_lines,
    text_option,
    top_option,
    waiting,
)
from wordrace_cli.playing import read_link
from wordrace_cli.saving import Destination, Kind, force_option

if TYPE_CHECKING:
    from wordrace_client import Client

T = TypeVar("T")
Format = Literal["csv", "md", "xlsx"]

#: For so many seconds, --wait outlasts a server that is away.
_PATIENCE = 3600
_ENDINGS: dict[str, Format] = {".csv": "csv", ".md": "md", ".xlsx": "xlsx"}
_RESULTS = Kind(
    "results as Wordrace saved them",
    r"round,word,player_id,name,status,guesses,seconds,place,points(,team)?\r\n"
    r"|# .*\n\nAfter \d+ rounds?\.\n\n\| Place \| (Name|Team) \| Points \|"
    r"|<\?xml .*\n.*<cp:lastModifiedBy>Wordrace<",
)


@click.command()
@click.argument("text", metavar="LINK")
@click.option("--report", is_flag=True, help="The words that were missed, and by whom.")
@click.option("--csv", is_flag=True, help="A row for each player in each round, as CSV.")
@click.option("--markdown", is_flag=True, help="The table, as Markdown.")
@click.option("--output", "-o", metavar="FILE", help="Save it. The ending is .xlsx, .csv or .md.")
@click.option("--language", metavar="CODE", help="That of the headings in an .xlsx, such as de.")
@text_option
@top_option
@click.option("--wait", is_flag=True, help="Wait until the match has ended.")
@force_option
@json_option
@connection_options
@asynchronous
async def results(
    connection: ConnectionOptions,
    text: str,
    report: bool,
    csv: bool,
    markdown: bool,
    output: str | None,
    language: str | None,
    as_text: bool,
    top: int | None,
    wait: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Print or save the results of a match, a challenge or homework.

    It works during play too. The results of homework, and of a class whose host does not play,
    are only for the teacher. Each match that is played again keeps its own, under its own link.

    \b
      wordrace results LINK
      wordrace results LINK --report
      wordrace results LINK -o week3.xlsx
      wordrace results LINK --text --wait
    """
    from wordrace_client.terminal.session.lookup import locate
    from wordrace_client.terminal.text.results import results_report, results_text, words_report

    if as_text:
        others = {"report": report, "csv": csv, "markdown": markdown, "json": as_json}
        refuse_flags(others | {"output": output}, "does not go with --text")
    else:
        refuse_flags({"top": top}, "goes only with --text")
    format, link = _format(csv, markdown, as_json, output), read_link(text)
    if report and format:
        raise click.UsageError("--report is printed. An .xlsx has the report without that option")
    if language and format != "xlsx":
        raise click.UsageError("--language is for the headings of an .xlsx file")
    destination = Destination(output or "-", _RESULTS, force)
    async with connect(
        connection, link, player="if_saved", patience=_PATIENCE if wait else 10
    ) as client:
        latest = await locate(client, link)
        if (kind := latest.kind or "match") == "game" or kind == "league":
            raise click.ClickException(
                f"That is a {kind}. Only a match, a challenge or homework has results."
            )
        own = await client.look_up(link.id)
        if (id := own.match or own.id) != latest.id:
            newer = await client.invitation(latest.id, "match")
            say(f"They have played again since. For the latest match: wordrace results {newer}")
        if wait:
            if kind != "match":
                raise click.ClickException("--wait is for a match, not a challenge or homework.")
            await _wait_for_end(client, id)
        if as_text:
            tell_lines(
                results_text(await _fetched(client.results(id, kind=kind, boards=False)), top)
            )
        elif report:
            words = await _fetched(client.report(id, kind=kind))
            show_either(as_json, words, words_report(words))
        elif format is None:
            found = await _fetched(client.results(id, kind=kind, boards=as_json))
            show_either(as_json, found, results_report(found))
        else:
            zone = _own_zone() if format == "xlsx" else None
            file = client.results_file(id, format, kind=kind, language=language, zone=zone)
            destination.write(await _fetched(file))
            if destination.file:
                tell(f"Saved to {destination}.")


async def _fetched(answer: Awaitable[T]) -> T:
    with waiting("Fetching the results"):
        return await answer


async def _wait_for_end(client: "Client", id: str) -> None:
    """As a guest, or the match would count this player as present, and wait for them."""
    from wordrace_client import Client

    # Somebody who may not read the results is told now, and not after the match.
    if (await client.results(id, boards=False)).status not in ("finished", "cancelled"):
        async with Client(client.server, patience=_PATIENCE) as guest:
            match = await guest.watch_match(id)
            say("Waiting for the match to end.")
            await match.finished()


def _own_zone() -> str | None:
    import tzlocal

    with suppress(LookupError, ValueError, OSError):
        return tzlocal.get_localzone_name()
    return None


def _format(csv: bool, markdown: bool, as_json: bool, output: str | None) -> Format | None:
    if csv + markdown + as_json > 1:
        raise click.UsageError("Give only one of --csv, --markdown and --json")
    if csv or markdown:
        return "csv" if csv else "md"
    if output is None or output == "-":
        return None
    if as_json or (ending := Path(output).suffix.lower()) not in _ENDINGS:
        raise click.UsageError("--output needs --csv, --markdown, or an .xlsx, .csv or .md file")
    return _ENDINGS[ending]
