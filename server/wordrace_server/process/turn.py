"""Has coroutines do their work one at a time, in the order in which they ask."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager


class Turn:
    """Each waits for the one before. `asyncio.Lock` takes three calls, and a guess needs two locks.

    One that is cancelled while it waits lets the next go early. Only a node that stops does that.
    """

    __slots__ = ("_last", "_loop")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._last: asyncio.Future[None] | None = None

    def take(self) -> tuple[Awaitable[object] | None, Callable[[], object]]:
        """What to await first, if anything, and what to call when the work is over."""
        before, self._last = self._last, self._loop.create_future()
        return asyncio.wait([before]) if before and not before.done() else None, self._last.cancel

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        waiting, finish = self.take()
        try:
            if waiting:
                await waiting
            yield
        finally:
            finish()
