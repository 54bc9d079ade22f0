"""A player's past: reading it and clearing it."""

import re
from dataclasses import dataclass

from wordrace import protocol
from wordrace.protocol import Day, Reset, Stats
from wordrace.refusals import BadRequest
from wordrace.rules.days import puzzle_date, streaks
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.games.commands import Games
from wordrace_server.services.results.counting import Results
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.results.ratings import Ratings, shown
from wordrace_server.services.results.statistics import Statistics, history_position, with_board
from wordrace_server.services.series import DayId, all_days, write_day
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import HISTORY, PLAYER, TALLY, StoredDay, Tally

_CURSOR = re.compile(r"\d{15}-[0-9A-Z]{0,16}", re.ASCII)
_PRACTICE = StoredDay(practice=True)


@dataclass
class History:
    _store: Store
    _games: Games
    _results: Results
    _statistics: Statistics
    _ratings: Ratings
    _leaderboards: Leaderboards
    _puzzles: Puzzles

    async def stats(self, player: str, dictionary: str | None = None) -> Stats:
        days = await self._settled_days(player, dictionary)
        tally = await self._store.read(TALLY, player) or Tally()
        results = {n: day.status for n, day in days.items() if day.on_time and not day.practice}
        today = self._puzzles.today().number
        day = days.get(today, StoredDay())
        lost = day.practice or day.status in ("failed", "resigned")
        solved = [number for number, status in results.items() if status == "solved"]
        current, best = streaks(solved, today, lost)
        rating = await self._ratings.of(player)
        won = sum(tally.distribution.values())
        counts = dict.fromkeys(range(1, 7), 0) | tally.distribution
        return Stats(
            played=tally.played,
            won=won,
            win_rate=won / tally.played if tally.played else 0.0,
            current_streak=current,
            best_streak=best,
            distribution={str(guesses): counts[guesses] for guesses in sorted(counts)},
            races=tally.races,
            rating=shown(rating) if rating.games else None,
        )

    async def days(self, player: str, dictionary: str | None = None) -> list[Day]:
        days = await self._settled_days(player, dictionary)
        return [
            Day(n, puzzle_date(n), d.game, d.status, len(d.rows), d.on_time, d.practice)
            for n, d in sorted(days.items(), reverse=True)
            if d.game
        ]

    async def games(self, player: str, limit: int, cursor: str | None) -> protocol.History:
        if cursor and not _CURSOR.fullmatch(cursor):
            raise BadRequest(
                'The cursor must be the "next" of the page before', reason="bad_cursor"
            )
        await self._results.settle(player)
        since = self._statistics.oldest_kept()
        games = await HISTORY.newest(self._store, player, limit + 1, since, cursor)
        if len(games) <= limit:
            return protocol.History(games, None)
        last = games[limit - 1]
        return protocol.History(games[:limit], history_position(last.finished_at, last.id))

    async def reset(self, id: str, request: Reset, dictionary: str | None = None) -> None:
        """A puzzle that has been cleared is practice from then on. A rating is never reset.

        With a dictionary, `all` is every day of that daily and nothing else.
        """
        if request.all == (request.number is not None or request.date is not None):
            raise BadRequest('Name one puzzle by number or date, or set "all"', reason="reset_what")
        number = None if request.all else self._puzzles.number(request.number, request.date)
        series = await self._puzzles.series(dictionary)
        everything = request.all and dictionary is None

        def meant(day: DayId) -> bool:
            return everything or (number in (None, day.number) and day in series.places(day.number))

        await self._results.settle(id)

        async def clear(change: Change) -> list[StoredDay]:
            player, tally = await change.read_each([(PLAYER, id), (TALLY, id)])
            if player is None:
                return []
            tally, days = tally or Tally(), await all_days(self._store, id)
            cleared = {daily: day for daily, day in days.items() if day.game and meant(daily)}
            for daily, day in cleared.items():
                write_day(change, id, daily, _PRACTICE)
                if day.status != "playing" and not (day.practice or day.unplayed):
                    tally = with_board(tally, day.status, len(day.rows), -1)
                HISTORY.erase(change, id, history_position(day.finished_at, day.game or ""))
            if everything:
                tally = Tally(reset_at=change.now, applied=tally.applied)
                HISTORY.trim(change, id)
            change.put(TALLY, id, tally)
            # Days that were cleared before too, so that a repeat mends a reset that was cut off.
            boards, today = list(filter(meant, days)), self._puzzles.today().number
            change.after(lambda: self._leaderboards.withdraw_daily(boards, today, player))
            return list(cleared.values())

        cleared = await self._store.update(clear)
        await self._games.resign_all(id, [d.game or "" for d in cleared if d.status == "playing"])

    async def _settled_days(self, player: str, dictionary: str | None) -> dict[int, StoredDay]:
        series = await self._puzzles.series(dictionary)
        await self._results.settle(player)
        days = await all_days(self._store, player)
        return {number: days[id] for number, id in series.among(days).items()}
