"""The ladders and recent days' results. They hold counts and times, never letters or marks."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from wordrace.protocol import DailyLeaderboard, DailyResult, Leaderboard, Ranked, Unranked
from wordrace.refusals import Forbidden, NotFound
from wordrace.rules import Seat
from wordrace_server.services.results.ratings import shown
from wordrace_server.services.series import DayId
from wordrace_server.store.collections import SortedSet
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    DAY_BOARD,
    DAY_BOARDS,
    HOUSE_SEATS,
    LADDER,
    PLAYER,
    RATING,
    StoredPlayer,
    StoredRating,
    ladder_of,
)

SHOWN = 100
# A daily's score is its guesses, then its milliseconds.
_PER_GUESS, _UNSOLVED = 10**11, 99
_HOUSE_NAMES = {id: f"{seat.name} (house)" for id, seat in HOUSE_SEATS.items()}


@dataclass
class Leaderboards:
    _store: Store
    shown: bool

    async def ladder(self, viewer: StoredPlayer | None, bots: bool) -> Leaderboard:
        # In this order, a player who gains a rank meanwhile is not missed.
        new = await self._top(LADDER, ladder_of(bots, provisional=True), highest_first=True)
        best = await self._top(LADDER, ladder_of(bots), highest_first=True)
        names = {id: name for id, name, _ in (*best, *new)}
        if viewer and viewer.bot == bots:
            names[viewer.id] = viewer.name
        ratings = await self._store.read_each(RATING, names)
        # Games go on between the two reads, so the ratings that are shown decide the order.
        ranked = sorted((id for id, *_ in best if id in ratings), key=lambda id: -ratings[id].mu)
        entries = [_ranked(rank, id, names[id], ratings[id]) for rank, id in enumerate(ranked, 1)]
        unranked = [
            Unranked(id, names[id], round(rating.mu), rating.games, round(rating.sigma))
            for id, rating in ratings.items()
            if rating.provisional
        ]
        you = next((entry for entry in entries if viewer and entry.id == viewer.id), None)
        if viewer and not you and (own := ratings.get(viewer.id)) and not own.provisional:
            ahead = await LADDER.ahead_of(self._store, ladder_of(bots), own.mu, highest_first=True)
            you = _ranked(max(ahead, len(entries)) + 1, viewer.id, viewer.name, own)
        return Leaderboard(entries, you, unranked)

    def check_shown(self) -> None:
        if not self.shown:
            raise Forbidden("Leaderboards are turned off on this server", reason="no_leaderboards")

    async def names(self, ids: Collection[str]) -> dict[str, str]:
        """Of those that are still players, and of the house bots."""
        players = await self._store.read_each(PLAYER, ids)
        return _HOUSE_NAMES | {id: player.name for id, player in players.items()}

    async def daily(self, viewer: StoredPlayer | None, id: DayId, today: int) -> DailyLeaderboard:
        if (number := id.number) not in (kept := _kept(today)):
            raise NotFound(
                "The results of puzzle {number} are no longer kept. The oldest are of {oldest}",
                reason="results_not_kept",
                number=number,
                oldest=kept[0],
            )
        people, bots = [await self._results(_board(id, bots)) for bots in (False, True)]
        you = await self._own_result(viewer, id, [*people, *bots]) if viewer else None
        before, after = (day if day in kept else None for day in (number - 1, number + 1))
        return DailyLeaderboard(number, people, bots, you, before, after)

    async def post_daily(self, day: DayId, seat: Seat) -> None:
        guesses = len(seat.rows) if seat.status == "solved" else _UNSOLVED
        score = guesses * _PER_GUESS + (seat.rows[-1].ms if seat.rows else 0)
        board = _board(day, seat.bot)
        await self._store.write(lambda change: DAY_BOARD.add(change, board, seat.id, score))

    async def withdraw_daily(self, days: Iterable[DayId], today: int, player: StoredPlayer) -> None:
        for day in days:
            if day.number in _kept(today):
                await self._drop(DAY_BOARD, _board(day, player.bot), player.id)

    async def _own_result(
        self, player: StoredPlayer, day: DayId, listed: list[DailyResult]
    ) -> DailyResult | None:
        if found := next((result for result in listed if result.id == player.id), None):
            return found
        board = _board(day, player.bot)
        if (score := await DAY_BOARD.score(self._store, board, player.id)) is None:
            return None
        guesses, ms = divmod(int(score), _PER_GUESS)
        ahead = await DAY_BOARD.ahead_of(self._store, board, min(score, _UNSOLVED * _PER_GUESS))
        if guesses == _UNSOLVED:
            return DailyResult(ahead + 1, player.id, player.name, None, ms)
        return DailyResult(max(ahead, SHOWN) + 1, player.id, player.name, guesses, ms)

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
        self.check_shown()
        while True:
            scores = await kind.scores(self._store, board, SHOWN, highest_first)
            names = await self.names(scores)
            if not (gone := scores.keys() - names.keys()):
                return [(id, names[id], score) for id, score in scores.items()]
            await self._drop(kind, board, *gone)

    async def _drop(self, kind: SortedSet, board: str, *players: str) -> None:
        await self._store.write(lambda change: kind.remove(change, board, *players))


def _board(day: DayId, bots: bool) -> str:
    return f"{day.number}-{ladder_of(bots)}" + (f"-{day.series}" if day.series else "")


def _kept(today: int) -> range:
    return range(today - DAY_BOARDS + 1, today + 1)


def _ranked(rank: int, id: str, name: str, stored: StoredRating) -> Ranked:
    rating = shown(stored)
    return Ranked(rank, id, name, rating.rating, rating.games, rating.provisional, rating.deviation)
