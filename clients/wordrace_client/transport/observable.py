"""A value that changes, for any number of tasks to follow."""

import asyncio
from collections.abc import AsyncIterator, Callable
from copy import copy
from typing import Generic, TypeVar

from wordrace_client.errors import Closed

T = TypeVar("T")


class Observable(Generic[T]):
    """A slow follower skips to the newest value, so nothing piles up."""

    def __init__(self, value: T) -> None:
        self.value = value
        self.ended: Exception | None = None
        self._changed = asyncio.Event()

    def set(self, value: T) -> None:
        if self.ended is None:
            self.value = value
            self._changed.set()
            self._changed = asyncio.Event()

    def end(self, why: Exception) -> None:
        if self.ended is None:
            self.ended = why
            self._changed.set()

    def check(self) -> None:
        if self.ended is not None:
            # A copy, or the tracebacks of all who wait would pile up on the one exception.
            raise copy(self.ended)

    async def when(self, condition: Callable[[T], object]) -> T:
        while not condition(self.value):
            self.check()
            await self._changed.wait()
        return self.value

    async def follow(self) -> AsyncIterator[T]:
        """The value now, then each later one. Only `Closed` ends it without an exception."""
        while True:
            changed, seen = self._changed, self.value
            yield seen
            await changed.wait()
            if changed is self._changed:
                if not isinstance(self.ended, Closed):
                    self.check()
                return
