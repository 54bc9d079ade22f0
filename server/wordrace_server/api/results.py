"""Routes of results. A match and a challenge have the same ones."""

from collections.abc import Awaitable, Callable

from litestar import MediaType, Response, get
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import FromPath
from litestar.response import Stream

from wordrace.protocol import MatchResults, Report
from wordrace_server.api.call import MAYBE_TOKEN, Call
from wordrace_server.api.problems import problems
from wordrace_server.services.caller import Caller
from wordrace_server.services.reports.exports import as_markdown
from wordrace_server.services.reports.ledgers import Ledger, Ledgers
from wordrace_server.services.reports.teaching import report_of

_REFUSED = problems(403, 404)
_RESULTS = {200: ResponseSpec(MatchResults, generate_examples=False, description="The results")}


def _saved_as(ledger: Ledger, suffix: str) -> dict[str, str]:
    attachment = f'attachment; filename="wordrace-{ledger.table.id}.{suffix}"'
    return {"Content-Disposition": attachment, "X-Content-Type-Options": "nosniff"}


def _routes(
    folder: str, read: Callable[[Ledgers, Caller, str], Awaitable[Ledger]]
) -> list[HTTPRouteHandler]:
    path = f"{folder}/{{id:str}}/results"

    async def ledger_of(request: Call, id: str) -> Ledger:
        return await read(request.node.ledgers, await request.reader(), id)

    @get(path, security=MAYBE_TOKEN, responses=_REFUSED | _RESULTS)
    async def read_results(request: Call, id: FromPath[str]) -> Stream:
        """Every finished round. Those of a class or of homework are only for the teacher."""
        ledger = await ledger_of(request, id)
        parts = await request.node.exports.as_json(request.stranger.address, ledger)
        return Stream(parts, media_type=MediaType.JSON)

    @get(f"{path}.csv", media_type="text/csv", security=MAYBE_TOKEN, responses=_REFUSED)
    async def download_csv(request: Call, id: FromPath[str]) -> Stream:
        """A row for each player in each round. Text that could be a formula has `'` before it."""
        ledger = await ledger_of(request, id)
        parts = await request.node.exports.as_csv(request.stranger.address, ledger)
        return Stream(parts, headers=_saved_as(ledger, "csv"))

    @get(f"{path}.md", media_type="text/markdown", security=MAYBE_TOKEN, responses=_REFUSED)
    async def download_markdown(request: Call, id: FromPath[str]) -> Response[bytes]:
        """The standings."""
        ledger = await ledger_of(request, id)
        return Response(as_markdown(ledger), headers=_saved_as(ledger, "md"))

    @get(f"{folder}/{{id:str}}/report", security=MAYBE_TOKEN, responses=_REFUSED)
    async def read_report(request: Call, id: FromPath[str]) -> Report:
        """The words by how many missed them, and pupils against words."""
        ledger = await ledger_of(request, id)
        return report_of(ledger.table, (await ledger.read(ledger.rounds)).values())

    return [read_results, read_report, download_csv, download_markdown]


ROUTES = [
    *_routes("/v1/matches", Ledgers.of_match),
    *_routes("/v1/challenges", Ledgers.of_challenge),
]
