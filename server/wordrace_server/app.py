"""The Litestar application."""

import asyncio
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.datastructures import State
from litestar.exceptions import NotFoundException

from wordrace.protocol.to_server import MAX_MESSAGE_BYTES
from wordrace.refusals import Unavailable
from wordrace.rules.spelling import Word
from wordrace_server.api import (
    about,
    bots,
    challenges,
    cookie,
    dictionaries,
    games,
    leagues,
    lists,
    matches,
    players,
    results,
)
from wordrace_server.api.call import Call, before_request
from wordrace_server.api.docs import openapi_config
from wordrace_server.api.page_text import read_catalogues
from wordrace_server.api.pages import read_site
from wordrace_server.api.problems import to_response
from wordrace_server.node import Node
from wordrace_server.process.logs import log
from wordrace_server.realtime.endpoint import socket_route
from wordrace_server.settings import ServerSettings


def create_app(
    settings: ServerSettings, web_root: Path | None = None, daily_order: Sequence[Word] = ()
) -> Litestar:
    """One node on `settings.redis_url`, which `preparing.prepare` has set up."""
    node = Node(settings, daily_order)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        try:
            await _start(node)
            yield
        finally:
            await node.stop()

    routes: list[Any] = [
        route
        for part in (
            games,
            bots,
            matches,
            challenges,
            lists,
            leagues,
            players,
            dictionaries,
            about,
        )
        for route in part.ROUTES
    ]
    routes += results.routes(read_catalogues(web_root / "text") if web_root else {})
    on_error: dict[Any, Any] = {Exception: to_response}
    if web_root:
        site = read_site(web_root)
        routes += [*site.routes, *cookie.ROUTES]
        on_error[NotFoundException] = site.not_found
    return Litestar(
        [*routes, socket_route(node)],
        state=State({"node": node}),
        lifespan=[lifespan],
        request_class=Call,
        before_request=before_request,  # type: ignore[arg-type]
        request_max_body_size=MAX_MESSAGE_BYTES,
        exception_handlers=on_error,
        cors_config=_cors(settings),
        openapi_config=openapi_config(settings),
        logging_config=None,
    )


async def _start(node: Node) -> None:
    """uvicorn stops every worker if one fails to start, so this one waits for Redis."""
    try:
        return await node.start()
    except Unavailable:
        log.warning("waiting for redis before serving")
    # uvicorn would not act on these until the wait was over, and there is nothing yet to close.
    handlers = {s: signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGTERM)}
    while True:
        await asyncio.sleep(1)
        with suppress(Unavailable):
            await node.start()
            break
    for sign, handler in handlers.items():
        signal.signal(sign, handler)


def _cors(settings: ServerSettings) -> CORSConfig | None:
    if not settings.allowed_origins:
        return None
    return CORSConfig(
        allow_origins=[origin.rstrip("/") for origin in settings.allowed_origins],
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "If-None-Match"],
        expose_headers=["ETag", "Retry-After"],
    )
