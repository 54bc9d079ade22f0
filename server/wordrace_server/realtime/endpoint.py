"""`/v1/ws`: admits a socket and reads it until it closes."""

import asyncio
import time
from typing import Any

from litestar import WebSocket, websocket
from litestar.handlers import WebsocketRouteHandler

from wordrace.protocol import Close
from wordrace.refusals import RateLimited
from wordrace_server.node import Node
from wordrace_server.process import metrics
from wordrace_server.process.addresses import is_own_origin
from wordrace_server.realtime.hub import Hub
from wordrace_server.realtime.session import SocketSession
from wordrace_server.realtime.sign_ins import SignIns
from wordrace_server.services.limits import address_of
from wordrace_server.settings import ServerSettings

HELLO_SECONDS = 5


def socket_route(node: Node) -> WebsocketRouteHandler:
    sign_ins = SignIns(node.store, node.feed)
    hub = Hub(node.feed, node.store.clock, node.heartbeat, node.background)
    limits = node.limits

    @websocket("/v1/ws")
    async def play(socket: WebSocket[Any, Any, Any]) -> None:
        # Litestar's CORS and rate-limit middleware skip WebSockets, so both are checked here.
        if not _origin_allowed(socket, node.settings):
            return await socket.close()
        address = address_of(socket.client.host if socket.client else None)
        await socket.accept()
        session = SocketSession(node, hub, sign_ins, socket, address)
        try:
            limits.open_socket(address)
        except RateLimited as refusal:
            session.refuse(refusal)
            return await session.close(Close.TRY_LATER, refusal.detail)
        node.sockets += 1
        metrics.SOCKETS.inc()
        try:
            # A task of its own, or each wake-up would pass through every layer of the framework.
            await asyncio.create_task(_converse(session))
        finally:
            session.end()
            metrics.SOCKETS.dec()
            node.sockets -= 1
            node.used_at = time.monotonic()
            limits.close_socket(address)

    return play


async def _converse(session: SocketSession) -> None:
    line = session.line
    deadline = asyncio.get_running_loop().time() + HELLO_SECONDS
    try:
        while not session.greeted:
            async with asyncio.timeout_at(deadline):
                await line.drained()
                event = await line.receive()
            if event["type"] != "websocket.receive":
                return None
            await session.receive(event["text"])
    except TimeoutError:
        return await session.close(Close.NO_HELLO, "no hello")
    while (event := await line.receive())["type"] == "websocket.receive" and session.greeted:
        await session.receive(event["text"])
        if line.congested:
            await line.drained()


def _origin_allowed(socket: WebSocket[Any, Any, Any], settings: ServerSettings) -> bool:
    """Only browsers send an Origin. Theirs must be this server's, or listed."""
    origin = socket.headers.get("origin", "").lower()
    if not origin or {"*", origin} & {
        site.lower().rstrip("/") for site in settings.allowed_origins
    }:
        return True
    return is_own_origin(origin, socket.headers.get("host"), settings.public_url)
