"""When a record with a crowd of followers is pushed. Times are in seconds.

A push waits briefly, to take in the changes that follow. For the same number of pushes, that makes
the longest wait less than half of what a fixed interval between pushes would.
"""

GATHER = 0.042
#: A record that never stops changing is pushed once per interval, after a burst of this many.
INTERVAL = 0.1
BURST = 10
#: A change after a lull of this long is unlikely to be followed by another.
LULL = 0.5


class Pace:
    __slots__ = ("_rested_at", "_stage")

    def __init__(self) -> None:
        #: When the pushes so far would have ended, had each taken an interval.
        self._rested_at = float("-inf")
        self._stage: object = None

    def due(self, now: float, stage: object) -> float:
        """When to push a change. Everybody is told at once of a new stage, on every node."""
        if stage != self._stage or now > self._rested_at + LULL:
            return now
        return max(now + GATHER, self._rested_at - (BURST - 1) * INTERVAL)

    def pushed(self, now: float, stage: object) -> None:
        self._rested_at = min(max(self._rested_at, now) + INTERVAL, now + BURST * INTERVAL)
        self._stage = stage
