"""What the application needs of a socket: to write to it without awaiting."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect

#: The ASGI extension under which `wordrace serve` offers its own, faster line.
EXTENSION = "wordrace.socket"


class Line(Protocol):
    #: Whether the client is not keeping up.
    congested: bool
    #: Whether it was closed because the node is stopping.
    stopping: bool
    #: Called when it has caught up.
    on_drain: Callable[[], None] | None

    def write(self, text: bytes) -> None: ...
    def ask_receipt(self, received: Callable[[], None]) -> None: ...
    async def drained(self) -> None: ...
    def next_event(self) -> Awaitable[Any]: ...


def line_of(socket: WebSocket[Any, Any, Any]) -> Line:
    extensions: dict[str, Any] = socket.scope.get("extensions") or {}
    return extensions.get(EXTENSION) or AsgiLine(socket)


class AsgiLine:
    """A line on plain ASGI, for Litestar's test client and for other servers."""

    def __init__(self, socket: WebSocket[Any, Any, Any]) -> None:
        self._socket = socket
        self._waiting: deque[bytes] = deque()
        self._sending: asyncio.Task[None] | None = None
        self.congested = self.stopping = False
        self.on_drain: Callable[[], None] | None = None

    def write(self, text: bytes) -> None:
        self._waiting.append(text)
        if not self.congested:
            self.congested, self._sending = True, asyncio.create_task(self._send())

    def ask_receipt(self, received: Callable[[], None]) -> None:
        """ASGI has no pings, so whatever is written is taken to arrive."""
        received()

    async def drained(self) -> None:
        while self.congested and self._sending:
            await asyncio.shield(self._sending)

    async def next_event(self) -> Any:
        return {"text": None, **await self._socket.receive()}

    async def _send(self) -> None:
        while self._waiting:
            with suppress(OSError, RuntimeError, WebSocketDisconnect):  # it has closed
                await self._socket.send_text(self._waiting.popleft())
        self.congested = False
        if self.on_drain:
            self.on_drain()
