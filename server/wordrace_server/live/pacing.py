"""When a record with a crowd of followers is pushed. Times are in seconds.

A push waits briefly, to take in the changes that follow. For the same number of pushes, that makes
the longest wait less than half of what a fixed interval between pushes would.
"""

import asyncio
from collections.abc import Callable

GATHER = 0.042
#: A record that never stops changing is pushed once per interval, after a burst of this many.
INTERVAL = 0.1
BURST = 10
#: A change after a lull of this long is unlikely to be followed by another.
LULL = 0.5


class Pace:
    __slots__ = ("_push", "_rested_at", "_stage", "_timer", "_timer_at")

    def __init__(self, push: Callable[[], None]) -> None:
        self._push = push
        #: When the pushes so far would have ended, had each taken an interval.
        self._rested_at = float("-inf")
        self._stage: object = None
        self._timer: asyncio.Handle | None = None
        self._timer_at = 0.0

    def changed(self, stage: object) -> None:
        """See to it that a push follows."""
        loop = asyncio.get_running_loop()

        def push() -> None:
            self._timer = None
            self.pushed(loop.time(), stage)
            self._push()

        due = self.due(loop.time(), stage)
        if self._timer:
            if self._timer_at <= due:
                return
            self._timer.cancel()
        self._timer, self._timer_at = loop.call_at(due, push), due

    def due(self, now: float, stage: object) -> float:
        """When to push a change. Everybody is told at once of a new stage, on every node."""
        if stage != self._stage or now > self._rested_at + LULL:
            return now
        return max(now + GATHER, self._rested_at - (BURST - 1) * INTERVAL)

    def pushed(self, now: float, stage: object) -> None:
        self._rested_at = min(max(self._rested_at, now) + INTERVAL, now + BURST * INTERVAL)
        self._stage = stage
