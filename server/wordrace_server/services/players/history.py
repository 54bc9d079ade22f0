"""A player's past: reading it, clearing it, and deleting the player with it."""

import re
from contextlib import suppress

import msgspec

from wordrace import rules
from wordrace.protocol import Day, History, PastGame, Reset, Stats
from wordrace.refusals import BadRequest, Refusal
from wordrace.rules import Game
from wordrace_server.live.jobs import Jobs
from wordrace_server.services.context import Context
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.games.live_game import NoSuchGame, Rooms
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.results.ratings import Ratings, shown
from wordrace_server.services.results.statistics import Tallies, history_position, with_board
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.records import DAYS, HISTORY, OPEN, PLAYER, TALLY, StoredDay, Tally

_CURSOR = re.compile(r"\d{15}-[0-9A-Z]{0,16}", re.ASCII)
_PRACTICE = StoredDay(practice=True)


class Pasts:
    def __init__(
        self,
        context: Context,
        rooms: Rooms,
        open_games: OpenGames,
        jobs: Jobs,
        tallies: Tallies,
        ratings: Ratings,
        leaderboards: Leaderboards,
        puzzles: Puzzles,
    ) -> None:
        self._context = context
        self._store = context.store
        self._keys = context.keys
        self._rooms = rooms
        self._open_games = open_games
        self._jobs = jobs
        self._tallies = tallies
        self._ratings = ratings
        self._leaderboards = leaderboards
        self._puzzles = puzzles

    async def stats(self, player: str) -> Stats:
        await self._jobs.settle(player)
        tally = (await self._tallies.ledger(player)).tally
        days = await self._tallies.days(player)
        results = {n: day.status for n, day in days.items() if day.on_time and not day.practice}
        today = self._puzzles.today().number
        day = days.get(today, StoredDay())
        lost = day.practice or day.status in ("failed", "resigned")
        solved = [number for number, status in results.items() if status == "solved"]
        current, best = rules.streaks(solved, today, lost)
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

    async def days(self, player: str) -> list[Day]:
        await self._jobs.settle(player)
        return [
            Day(n, rules.puzzle_date(n), d.game, d.status, len(d.rows), d.on_time, d.practice)
            for n, d in sorted((await self._tallies.days(player)).items(), reverse=True)
            if d.game
        ]

    async def history(self, player: str, limit: int, cursor: str | None) -> History:
        if cursor and not _CURSOR.fullmatch(cursor):
            raise BadRequest("`cursor` must be the `next` of the page before")
        await self._jobs.settle(player)
        newest = f"({cursor}" if cursor else "+"
        oldest = "[" + history_position(self._context.now() - self._context.settings.game_ms)
        key = self._keys.of(HISTORY, player)
        entries = await self._store.call(
            "ZREVRANGEBYLEX", key, newest, oldest, "LIMIT", 0, limit + 1
        )
        games = [msgspec.json.decode(e.partition(b" ")[2], type=PastGame) for e in entries[:limit]]
        more = len(entries) > limit
        return History(
            games, history_position(games[-1].finished_at, games[-1].id) if more else None
        )

    async def reset(self, player: str, request: Reset) -> None:
        """A puzzle that has been cleared is practice from then on. A rating is never reset."""
        if request.all == (request.number is not None or request.date is not None):
            raise BadRequest("Name one puzzle by `number` or `date`, or set `all`")
        number = None if request.all else self._puzzles.number(request.number, request.date)
        await self._jobs.settle(player)
        history = self._keys.of(HISTORY, player)
        async for commit in Attempts():
            ledger = await self._tallies.ledger(player)
            if ledger.player is None:
                return
            days = await self._tallies.days(player)
            cleared = {n: day for n, day in days.items() if day.game and number in (None, n)}
            tally = ledger.tally
            for n, day in cleared.items():
                self._tallies.set_day(commit, ledger, n, _PRACTICE)
                if day.status != "playing" and not day.practice:
                    tally = with_board(tally, day.status, len(day.rows), -1)
                entry = history_position(day.finished_at, day.game or "")
                commit.run("ZREMRANGEBYLEX", history, f"[{entry} ", f"({entry}!")
            if request.all:
                tally = Tally(reset_at=self._context.now(), applied=tally.applied)
                commit.run("DEL", history)
            ledger.save(commit, tally)
            if await self._store.commit(commit):
                break
        today = self._puzzles.today().number
        if ledger.player and number in (None, today):
            await self._leaderboards.withdraw_daily(today, player, ledger.player.bot)
        await self._resign(
            player, [d.game or "" for d in cleared.values() if d.status == "playing"]
        )

    async def delete(self, player: str) -> None:
        """Finished games keep the name that they were played under until they expire."""
        await self._resign(player, await self._open_games.unfinished(player))
        await self._jobs.settle(player)
        await self._ratings.remove(player)
        async for commit in Attempts():
            key, stamp, _ = await self._store.read(PLAYER, player)
            commit.delete(key, stamp)
            for kind in (TALLY.name, DAYS, HISTORY, OPEN):
                commit.run("DEL", self._keys.of(kind, player))
            if await self._store.commit(commit):
                return

    async def _resign(self, player: str, games: list[str]) -> None:
        async def decide(game: Game, now: int, commit: Commit) -> Game:
            with suppress(Refusal):  # a host without a seat has nothing to give up
                return rules.resign(game, player, now)
            return game

        for id in games:
            with suppress(NoSuchGame):
                await self._rooms.get(id).change(decide)
