"""What goes with a daily puzzle: the streak, and the wait for the next one."""

import asyncio
from contextlib import suppress

from wordrace.protocol import Today, View
from wordrace_client import Client, ClientError, Refusal
from wordrace_client.terminal.wording import clock

# The server counts a result a moment after the game has ended.
_RECOUNT_PAUSES = (0.05, 0.15, 0.4, 1.0)


class Daily:
    def __init__(self, client: Client, today: Today) -> None:
        self.streak = 0
        self.settled = False
        """The streak includes this game."""
        self._client = client
        self._today = today
        self._played = 0
        self._counts = False

    async def load(self, view: View) -> None:
        stats = await self._client.stats()
        self.streak, self._played = stats.current_streak, stats.played
        self._counts = not (view.over or view.practice)

    async def recount(self) -> None:
        with suppress(Refusal, ClientError):
            for pause in _RECOUNT_PAUSES if self._counts else ():
                await asyncio.sleep(pause)
                stats = await self._client.stats()
                self.streak = stats.current_streak
                if stats.played != self._played:
                    break
        self._counts, self.settled = False, True

    def next_puzzle(self) -> str:
        left = self._today.next_at - self._client.now()
        return f"Next puzzle in {clock(left)}" if left > 0 else "A new puzzle is out"

    def summary(self) -> str:
        return f"Streak: {self.streak}. {self.next_puzzle()}."
