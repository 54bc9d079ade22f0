"""What a socket has received and its session has yet to read."""

import asyncio
from typing import Any, Protocol

#: Reading stops while this many messages wait. uvicorn stops after each, at two system calls.
_READ_AHEAD = 8


class Source(Protocol):
    loop: asyncio.AbstractEventLoop
    transport: asyncio.Transport
    read_paused: bool
    #: Compressed bytes that have been read, and wait for room here.
    unread: bytes

    def inflate(self) -> None: ...


class Inbox:
    """A queue with one reader. `asyncio.Queue` takes a dozen calls a message and 3 KB a socket."""

    __slots__ = ("_events", "_reader", "_source")

    def __init__(self, source: Source) -> None:
        self._source = source
        self._reader: asyncio.Future[Any] | None = None
        self._events: list[Any] = []

    def empty(self) -> bool:
        return not self._events

    def put_nowait(self, event: Any) -> None:
        if self._reader and not self._reader.done():
            return self._reader.set_result(event)
        self._events.append(event)
        source = self._source
        if len(self._events) >= _READ_AHEAD and not source.read_paused:
            source.read_paused = True
            source.transport.pause_reading()

    def get(self) -> asyncio.Future[Any]:
        """The next event."""
        source = self._source
        self._reader = reader = source.loop.create_future()
        if self._events:
            reader.set_result(self._events.pop(0))
            return reader
        if source.read_paused:
            source.read_paused = False
            source.transport.resume_reading()
        if source.unread:
            source.inflate()
        return reader
