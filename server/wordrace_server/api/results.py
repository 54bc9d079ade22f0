"""Routes of results. A match and a challenge have the same ones."""

import unicodedata
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Annotated
from urllib.parse import quote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import regex
from litestar import MediaType, Response, get
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, QueryParameter
from litestar.response import Stream

from wordrace.protocol import MatchResults, Report
from wordrace.refusals import BadRequest
from wordrace.validation import not_a_choice
from wordrace_server.api.call import MAYBE_TOKEN, Call
from wordrace_server.api.page_text import COOKIE, Catalogue, choose_language
from wordrace_server.api.problems import problems
from wordrace_server.services.caller import Caller
from wordrace_server.services.reports.exports import as_markdown
from wordrace_server.services.reports.ledgers import Ledger, Ledgers

_REFUSED = problems(400, 403, 404)
_RESULTS = {200: ResponseSpec(MatchResults, generate_examples=False, description="The results")}
_REPORT = {200: ResponseSpec(Report, generate_examples=False, description="The report")}
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: What every file system takes in a name, and no shell takes for an option.
_FIT_FOR_A_NAME = regex.compile(r"[\w\p{So}(](?:[\w\p{So}(),+&'’#-]|(?<=\d)\.(?=\d))*")
_TITLE_BYTES = 200

_Zone = Annotated[
    str | None,
    QueryParameter(description="The time zone of the date. Without it, that of the daily puzzle"),
]
_Boards = Annotated[
    bool, QueryParameter(description="With false, each round's `players` is left empty")
]
_Language = Annotated[
    str | None, QueryParameter(description="That of the headings. Without it, that of the page")
]


def _date(request: Call, ledger: Ledger, zone: str | None) -> datetime:
    try:
        named = ZoneInfo(zone or request.node.settings.daily_zone or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise BadRequest(
            "There is no such time zone. Name one such as Europe/Berlin", reason="no_such_zone"
        ) from None
    return datetime.fromtimestamp(ledger.table.date // 1000, named)


def _saved_as(ledger: Ledger, date: datetime, suffix: str) -> dict[str, str]:
    """The time tells apart two classes that have the same lesson on one day."""

    def named(title: str) -> str:
        fit = " ".join(_FIT_FOR_A_NAME.findall(title)).encode()[:_TITLE_BYTES]
        stem = fit.decode(errors="ignore") or f"Wordrace {ledger.table.id}"
        return f"{stem} {date:%Y-%m-%d %H-%M}.{suffix}"

    title = ledger.table.title
    in_ascii = named(unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode())
    attachment = f"attachment; filename=\"{in_ascii}\"; filename*=UTF-8''{quote(named(title))}"
    return {
        "Content-Disposition": attachment,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",  # a CDN would keep a .csv or an .xlsx for its ending alone
    }


def _routes(
    folder: str,
    read: Callable[[Ledgers, Caller, str], Awaitable[Ledger]],
    catalogues: dict[str, Catalogue],
) -> list[HTTPRouteHandler]:
    path = f"{folder}/{{id:str}}/results"

    async def ledger_of(request: Call, id: str) -> Ledger:
        return await read(request.node.ledgers, await request.reader(), id)

    @get(path, security=MAYBE_TOKEN, responses=_REFUSED | _RESULTS)
    async def read_results(request: Call, id: FromPath[str], boards: _Boards = True) -> Stream:
        """Every finished round. Those of a class or of homework are only for the teacher."""
        ledger = await ledger_of(request, id)
        parts = await request.node.exports.as_json(request.stranger.address, ledger, boards)
        return Stream(parts, media_type=MediaType.JSON)

    @get(f"{folder}/{{id:str}}/report", security=MAYBE_TOKEN, responses=_REFUSED | _REPORT)
    async def read_report(request: Call, id: FromPath[str]) -> Response[bytes]:
        """The words by how many missed them, and pupils against words."""
        ledger = await ledger_of(request, id)
        report = await request.node.exports.as_report(request.stranger.address, ledger)
        return Response(report, media_type=MediaType.JSON)

    @get(f"{path}.csv", media_type="text/csv", security=MAYBE_TOKEN, responses=_REFUSED)
    async def download_csv(request: Call, id: FromPath[str], zone: _Zone = None) -> Stream:
        """A row for each player in each round. Text that could be a formula has `'` before it."""
        ledger = await ledger_of(request, id)
        headers = _saved_as(ledger, _date(request, ledger, zone), "csv")
        parts = await request.node.exports.as_csv(request.stranger.address, ledger)
        return Stream(parts, headers=headers)

    @get(f"{path}.md", media_type="text/markdown", security=MAYBE_TOKEN, responses=_REFUSED)
    async def download_markdown(
        request: Call, id: FromPath[str], zone: _Zone = None
    ) -> Response[bytes]:
        """The standings."""
        ledger = await ledger_of(request, id)
        headers = _saved_as(ledger, _date(request, ledger, zone), "md")
        return Response(as_markdown(ledger), headers=headers)

    @get(f"{path}.xlsx", media_type=_XLSX, security=MAYBE_TOKEN, responses=_REFUSED)
    async def download_workbook(
        request: Call, id: FromPath[str], language: _Language = None, zone: _Zone = None
    ) -> Response[bytes]:
        """The report, the standings and every board, for a spreadsheet."""
        if language and language not in catalogues:
            raise not_a_choice("language", (*catalogues,))
        ledger, chosen = await ledger_of(request, id), language or request.cookies.get(COOKIE, "")
        code = choose_language(catalogues, chosen, request.headers.get("Accept-Language", ""))
        date, address = _date(request, ledger, zone), request.stranger.address
        file = await request.node.exports.as_workbook(address, ledger, catalogues[code], date)
        return Response(file, headers=_saved_as(ledger, date, "xlsx"))

    routes = [read_results, read_report, download_csv, download_markdown]
    return [*routes, download_workbook] if catalogues else routes


def routes(catalogues: dict[str, Catalogue]) -> list[HTTPRouteHandler]:
    """A workbook takes its headings from the browser client, so it is served only with that."""
    return [
        *_routes("/v1/matches", Ledgers.of_match, catalogues),
        *_routes("/v1/challenges", Ledgers.of_challenge, catalogues),
    ]
