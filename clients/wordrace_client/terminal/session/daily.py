"""What goes with a daily puzzle: the streak, the leagues, and the wait for the next one."""

import asyncio
import datetime
import reprlib
from contextlib import suppress

from wordrace.protocol import Today, View
from wordrace_client import BadRequest, Client, ClientError, Refusal
from wordrace_client.terminal.text.league_reports import own_leagues, where_you_stand
from wordrace_client.terminal.text.wording import clock

# The server counts a result a moment after the game has ended.
_RECOUNT_PAUSES = (0.05, 0.15, 0.4, 1.0)


def read_day(text: str) -> int | datetime.date | None:
    """A puzzle as it is typed. None is today's."""
    try:
        if text.isdecimal():
            return int(text)
        return None if text.lower() == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise BadRequest(
            f"{reprlib.repr(text)} is not a puzzle's number, a date (YYYY-MM-DD) or `today`"
        ) from None


class Daily:
    def __init__(self, client: Client, today: Today) -> None:
        self.streak = 0
        self.settled = False
        """The streak and the standings include this game."""
        self.standings: list[str] = []
        """A sentence for each of the player's leagues."""
        self.linked = False
        """The result is shared with a link to its puzzle."""
        self._client = client
        self._today = today
        self._played = 0
        self._counts = False
        self._is_todays = False
        self._series: str | None = None
        self._dictionary = ""

    async def load(self, view: View) -> None:
        self._series, self._dictionary = view.settings.series, view.settings.dictionary
        stats = await self._client.stats(dictionary=self._series)
        self.streak, self._played = stats.current_streak, stats.played
        self._counts = not (view.over or view.practice)
        self._is_todays = view.settings.number == self._today.number

    async def recount(self) -> None:
        with suppress(Refusal, ClientError):
            for pause in _RECOUNT_PAUSES if self._counts else ():
                await asyncio.sleep(pause)
                stats = await self._client.stats(dictionary=self._series)
                self.streak = stats.current_streak
                if stats.played != self._played:
                    break
            if self._is_todays:
                leagues = await own_leagues(self._client, self._today.date)
                followed = (self._series, self._dictionary)
                counted = (league for league in leagues if league.dictionary in followed)
                self.standings = [f"{where_you_stand(league)}." for league in counted]
        self._counts, self.settled = False, True

    def next_puzzle(self) -> str:
        left = self._today.next_at - self._client.now()
        return f"Next puzzle in {clock(left)}" if left > 0 else "A new puzzle is out"

    def summary(self) -> str:
        return f"Streak: {self.streak}. {self.next_puzzle()}."
