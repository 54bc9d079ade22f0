"""The ladders and today's results. They hold counts and times, never letters or marks."""

from dataclasses import dataclass

from wordrace.protocol import DailyLeaderboard, DailyResult, Leaderboard, Ranked
from wordrace.refusals import Forbidden
from wordrace.rules import Seat
from wordrace_server.services.results.ratings import shown
from wordrace_server.store.collections import SortedSet
from wordrace_server.store.commits import Store
from wordrace_server.store.records import DAY_BOARD, HOUSE_SEATS, LADDER, PLAYER, RATING, ladder_of

SHOWN = 100
# A daily's score is its guesses, then its milliseconds.
_PER_GUESS, _UNSOLVED = 10**11, 99
_HOUSE_NAMES = {id: f"{seat.name} (house)" for id, seat in HOUSE_SEATS.items()}


@dataclass
class Leaderboards:
    _store: Store
    _shown: bool

    async def ladder(self, bots: bool) -> Leaderboard:
        top = await self._top(LADDER, ladder_of(bots), highest_first=True)
        names = {id: name for id, name, _ in top}
        ratings = await self._store.read_each(RATING, names)
        ranked = enumerate(((id, shown(rating)) for id, rating in ratings.items()), 1)
        return Leaderboard(
            [
                Ranked(rank, id, names[id], r.rating, r.games, r.provisional)
                for rank, (id, r) in ranked
            ]
        )

    async def daily(self, number: int) -> DailyLeaderboard:
        people, bots = [await self._results(_board(number, bots)) for bots in (False, True)]
        return DailyLeaderboard(number, people, bots)

    async def post_daily(self, number: int, seat: Seat) -> None:
        guesses = len(seat.rows) if seat.status == "solved" else _UNSOLVED
        score = guesses * _PER_GUESS + (seat.rows[-1].ms if seat.rows else 0)
        board = _board(number, seat.bot)
        await self._store.write(lambda change: DAY_BOARD.add(change, board, seat.id, score))

    async def withdraw_daily(self, number: int, player: str, bot: bool) -> None:
        await self._drop(DAY_BOARD, _board(number, bot), player)

    async def _results(self, board: str) -> list[DailyResult]:
        results: list[DailyResult] = []
        for id, name, score in await self._top(DAY_BOARD, board):
            guesses, ms = divmod(int(score), _PER_GUESS)
            if guesses != _UNSOLVED:
                results.append(DailyResult(len(results) + 1, id, name, guesses, ms))
            else:  # the unsolved share last place
                tied = results and results[-1].guesses is None
                rank = results[-1].rank if tied else len(results) + 1
                results.append(DailyResult(rank, id, name, None, ms))
        return results

    async def _top(
        self, kind: SortedSet, board: str, highest_first: bool = False
    ) -> list[tuple[str, str, float]]:
        """Ids, present names and scores. Players who have gone are dropped on the way."""
        if not self._shown:
            raise Forbidden("Leaderboards are turned off on this server", reason="no_leaderboards")
        while True:
            scores = await kind.scores(self._store, board, SHOWN, highest_first)
            players = await self._store.read_each(PLAYER, scores)
            names = _HOUSE_NAMES | {id: player.name for id, player in players.items()}
            if not (gone := scores.keys() - names.keys()):
                return [(id, names[id], score) for id, score in scores.items()]
            await self._drop(kind, board, *gone)

    async def _drop(self, kind: SortedSet, board: str, *players: str) -> None:
        await self._store.write(lambda change: kind.remove(change, board, *players))


def _board(number: int, bots: bool) -> str:
    return f"{number}-{ladder_of(bots)}"
