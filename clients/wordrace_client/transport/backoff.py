"""How long to wait before another try, and when to stop trying."""

import asyncio
import logging
import math
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from wordrace.english import duration
from wordrace.refusals import RateLimited

T = TypeVar("T")

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 5.0
#: A longer wait, which takes more than the default patience, would look like a hang.
_SILENT_WAIT = 120
# Its own generator: bots that seed the global one alike must not all come back together.
_chance = random.Random()


class Backoff:
    """Jittered exponential back-off within `seconds`, or for ever if that is None."""

    def __init__(self, seconds: float | None) -> None:
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._ceiling = _FIRST_PAUSE

    async def retry(
        self, attempt: Callable[[], Awaitable[T]], *also: type[Exception], creates: bool = False
    ) -> T:
        """Try again after a rate limit, which means that nothing was done, and after `also`.

        An attempt that `creates` something does not wait for a full server, which may take days.
        """
        harmless: tuple[type[Exception], ...] = (RateLimited, *also)
        while True:
            try:
                return await attempt()
            except harmless as error:
                if creates and getattr(error, "reason", None) == "server_full":
                    raise
                if not await self.pause(getattr(error, "retry_after", None)):
                    raise

    async def pause(self, retry_after: float | None = None) -> bool:
        """Sleep until the next try. False, at once, if that would come too late."""
        left = self._deadline - time.monotonic()
        if left <= (retry_after or 0):
            return False
        if retry_after and retry_after > _SILENT_WAIT:
            warn = logging.getLogger("wordrace_client").warning
            warn("A limit of the server's is reached. Waiting %s.", duration(retry_after))
        if retry_after:
            pause = retry_after + _chance.uniform(0, _FIRST_PAUSE)
        else:
            pause = _chance.uniform(self._ceiling / 4, self._ceiling)
            self._ceiling = min(2 * self._ceiling, _LONGEST_PAUSE)
        await asyncio.sleep(min(pause, left))
        return True
