"""What a socket has received and its session has yet to read."""

import asyncio
from typing import Any


class Inbox:
    """A queue with one reader. `asyncio.Queue` takes a dozen calls a message and 3 KB a socket."""

    __slots__ = ("_loop", "_reader", "events")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._reader: asyncio.Future[None] | None = None
        self.events: list[Any] = []

    def put_nowait(self, event: Any) -> None:
        self.events.append(event)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    def arrival(self) -> asyncio.Future[None]:
        """Done once the next event has been put."""
        self._reader = self._loop.create_future()
        return self._reader
