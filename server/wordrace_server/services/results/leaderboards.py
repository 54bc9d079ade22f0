"""The ladders and today's results. They hold counts and times, never letters or marks."""

from wordrace.protocol import BOT_NAMES, DailyLeaderboard, DailyResult, Leaderboard, Ranked
from wordrace.refusals import Forbidden
from wordrace.rules import Seat, house_seat
from wordrace_server.services.context import Context
from wordrace_server.services.results.ratings import Ratings, shown
from wordrace_server.store.commits import Commit
from wordrace_server.store.records import DAY_BOARD, PLAYER, RATING

SHOWN = 100
_BOARD_KEPT_MS = 3 * 24 * 3600 * 1000
# A daily's score is its guesses, then its milliseconds.
_PER_GUESS, _UNSOLVED = 10**11, 99
_HOUSE_NAMES = {seat.id: f"{seat.name} (house)" for seat in (house_seat(n, 0) for n in BOT_NAMES)}


class Leaderboards:
    def __init__(self, context: Context, ratings: Ratings) -> None:
        self._context = context
        self._store = context.store
        self._ratings = ratings

    async def ladder(self, bots: bool) -> Leaderboard:
        top = await self._top(self._ratings.ladder(bots), "REV")
        entries: list[Ranked] = []
        for (id, name, _), read in zip(
            top, await self._store.read_each(RATING, [id for id, _, _ in top]), strict=True
        ):
            if read.value:
                rating = shown(read.value)
                rank = len(entries) + 1
                entries.append(
                    Ranked(rank, id, name, rating.rating, rating.games, rating.provisional)
                )
        return Leaderboard(entries)

    async def daily(self, number: int) -> DailyLeaderboard:
        people, bots = [await self._results(self._board(number, bots)) for bots in (False, True)]
        return DailyLeaderboard(number, people, bots)

    async def post_daily(self, number: int, seat: Seat) -> None:
        guesses = len(seat.rows) if seat.status == "solved" else _UNSOLVED
        score = guesses * _PER_GUESS + (seat.rows[-1].ms if seat.rows else 0)
        commit = Commit()
        commit.run("ZADD", self._board(number, seat.bot), score, seat.id)
        commit.run("PEXPIRE", self._board(number, seat.bot), _BOARD_KEPT_MS)
        await self._store.commit(commit)

    async def withdraw_daily(self, number: int, player: str, bot: bool) -> None:
        await self._store.write("ZREM", self._board(number, bot), player)

    def _board(self, number: int, bots: bool) -> str:
        return self._context.keys.of(DAY_BOARD, f"{number}-{'bots' if bots else 'people'}")

    async def _results(self, key: str) -> list[DailyResult]:
        results: list[DailyResult] = []
        for id, name, score in await self._top(key):
            guesses, ms = divmod(int(score), _PER_GUESS)
            if guesses != _UNSOLVED:
                results.append(DailyResult(len(results) + 1, id, name, guesses, ms))
            else:  # the unsolved share last place
                tied = results and results[-1].guesses is None
                rank = results[-1].rank if tied else len(results) + 1
                results.append(DailyResult(rank, id, name, None, ms))
        return results

    async def _top(self, key: str, *order: str) -> list[tuple[str, str, float]]:
        """Ids, present names and scores. Players who have gone are dropped on the way."""
        if not self._context.settings.leaderboards:
            raise Forbidden("Leaderboards are turned off on this server")
        while True:
            flat = await self._store.call("ZRANGE", key, 0, SHOWN - 1, *order, "WITHSCORES")
            scores = {id.decode(): float(s) for id, s in zip(flat[::2], flat[1::2], strict=True)}
            players = await self._store.read_each(PLAYER, scores)
            names = _HOUSE_NAMES | {p.value.id: p.value.name for p in players if p.value}
            if not (gone := scores.keys() - names.keys()):
                return [(id, names[id], score) for id, score in scores.items()]
            await self._store.write("ZREM", key, *gone)
