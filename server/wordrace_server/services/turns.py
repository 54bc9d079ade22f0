"""Shares something slow, so that whoever asks for much of it delays mostly themselves."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    """A queue for each name. Only the first of each goes on, so the names take turns after it."""

    def __init__(self) -> None:
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        #: The length of each queue, with the one whose turn it is.
        self.queued: Counter[str] = Counter()

    @asynccontextmanager
    async def of(self, name: str) -> AsyncIterator[None]:
        self.queued[name] += 1
        try:
            async with self._locks[name]:
                yield
        finally:
            self.queued[name] -= 1
            if not self.queued[name]:
                del self.queued[name], self._locks[name]
