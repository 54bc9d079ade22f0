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
from wordrace_server.realtime.session import SocketSession
from wordrace_server.realtime.sign_ins import SignIns
from wordrace_server.services.limits import address_of
from wordrace_server.settings import ServerSettings


def socket_route(node: Node) -> WebsocketRouteHandler:
    sign_ins = SignIns(node.store, node.feed)
    limits = node.limits

    @websocket("/v1/ws")
    async def play(socket: WebSocket[Any, Any, Any]) -> None:
        # Litestar's CORS and rate-limit middleware skip WebSockets, so both are checked here.
        if not _origin_allowed(socket, node.settings):
            return await socket.close()
        address = address_of(socket.client.host if socket.client else None)
        await socket.accept()
        session = SocketSession(node, sign_ins, socket, address)
        try:
            limits.open_socket(address)
        except RateLimited as refusal:
            session.refuse(refusal)
            return await session.close(Close.TRY_LATER, refusal.detail)
        node.sockets += 1
        metrics.SOCKETS.inc()
        try:
            # A task of its own, or each wake-up would pass through every layer of the framework.
            await asyncio.create_task(session.converse())
        finally:
            session.end()
            metrics.SOCKETS.dec()
            node.sockets -= 1
            node.used_at = time.monotonic()
            limits.close_socket(address)

    return play


def _origin_allowed(socket: WebSocket[Any, Any, Any], settings: ServerSettings) -> bool:
    """Only browsers send an Origin. Theirs must be this server's, or listed."""
    origin = socket.headers.get("origin", "").lower()
    if not origin or {"*", origin} & {
        site.lower().rstrip("/") for site in settings.allowed_origins
    }:
        return True
    return is_own_origin(origin, socket.headers.get("host"), settings.public_url)
