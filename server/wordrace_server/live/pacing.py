"""When a record with a crowd is pushed. Times are in seconds.

A push waits briefly, to take in the changes that follow. For the same number of pushes, that makes
the longest wait less than half of what a fixed interval between pushes would.
"""

import asyncio
from collections.abc import Callable, Collection, Container
from typing import Any, Protocol

GATHER = 0.042
#: A record that never stops changing is pushed once per interval, after a burst of this many.
INTERVAL = 0.1
BURST = 10
#: A change after a lull of this long is unlikely to be followed by another.
LULL = 0.5
#: A view of more bytes than this lists a whole class. Whoever is sent one gets time to draw it:
#: as long as it would take at this rate, up to a limit.
LARGE = 8000
BYTES_PER_SECOND = 40_000
LONGEST_REST = 0.5


class Follower(Protocol):
    player: str | None

    def push(self, record: Any) -> int:
        """Send the view if there is anything new in it, and give the bytes that were sent."""

    def vanished(self) -> None: ...


class Pace:
    __slots__ = ("_followers", "_rested_at", "_resting", "_stage", "_timer", "_timer_at")

    def __init__(self, followers: Collection[Follower]) -> None:
        self._followers = followers
        #: When the pushes so far would have ended, had each taken an interval.
        self._rested_at = float("-inf")
        #: Those who have been sent a large view, and when they may have the next.
        self._resting: dict[Follower, float] = {}
        self._stage: object = None
        self._timer: asyncio.Handle | None = None
        self._timer_at = 0.0

    def changed(self, record: object, stage: object, concerned: Container[str | None]) -> None:
        """See to it that a push follows. A new stage waits for nothing, on any node, and neither
        do the players who are `concerned`.
        """
        now = asyncio.get_running_loop().time()
        if stage != self._stage:
            self._resting.clear()
            return self._push(record, stage)
        for follower in self._followers:
            if follower.player in concerned:
                follower.push(record)
        return self._call_at(self.due(now), lambda: self._push(record, stage))

    def due(self, now: float) -> float:
        """When to push a change."""
        if now > self._rested_at + LULL:
            return now
        return max(now + GATHER, self._rested_at - (BURST - 1) * INTERVAL)

    def pushed(self, now: float) -> None:
        self._rested_at = min(max(self._rested_at, now) + INTERVAL, now + BURST * INTERVAL)

    def _push(self, record: object, stage: object) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._stage, now = None, stage, asyncio.get_running_loop().time()
        passed_over = {each: until for each, until in self._resting.items() if until > now}
        self._resting, sent = passed_over.copy(), 0
        for follower in self._followers:
            if follower not in passed_over:
                sent += (size := follower.push(record))
                if size > LARGE:
                    self._resting[follower] = now + min(size / BYTES_PER_SECOND, LONGEST_REST)
        if sent:
            self.pushed(now)
        if passed_over:
            again = max(now + GATHER, min(passed_over.values()))
            self._call_at(again, lambda: self._push(record, stage))

    def _call_at(self, due: float, push: Callable[[], None]) -> None:
        if self._timer:
            if self._timer_at <= due:
                return
            self._timer.cancel()
        self._timer, self._timer_at = asyncio.get_running_loop().call_at(due, push), due
