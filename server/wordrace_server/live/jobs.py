"""Durable to-do records. Each step is safe to repeat, and the record goes only after the last."""

import asyncio
from contextlib import suppress

from wordrace import rules
from wordrace.rules import Game
from wordrace_server.process import metrics
from wordrace_server.services.context import Context
from wordrace_server.services.games.live_game import NoSuchGame, Rooms
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.results.statistics import Tallies
from wordrace_server.store.commits import Commit
from wordrace_server.store.records import JOB, ApplyResult
from wordrace_server.store.schedule import add_game, set_due


class Jobs:
    def __init__(
        self,
        context: Context,
        rooms: Rooms,
        open_games: OpenGames,
        tallies: Tallies,
        ratings: Ratings,
    ) -> None:
        self._context = context
        self._rooms = rooms
        self._open_games = open_games
        self._tallies = tallies
        self._ratings = ratings
        self._running: set[str] = set()

    def start(self, id: str) -> None:
        if id not in self._running:
            self._running.add(id)
            self._context.background.start(self._run_once(id))

    async def run(self, id: str) -> None:
        """When this returns, the job has been done, here or elsewhere."""
        key, stamp, job = await self._context.store.read(JOB, id)
        if isinstance(job, ApplyResult):
            await self._apply_result(job.game)
        elif job:
            await self._create(job.game)
        commit = Commit()
        commit.delete(key, stamp)
        set_due(commit, self._context.keys, JOB.name, id, None)
        await self._context.store.commit(commit)

    async def settle(self, player: str) -> None:
        """Count whatever the player has finished, so that they never read stale statistics."""
        now = self._context.now()
        for game in await self._open_games.uncounted(player):
            if rules.advance(game, now).over:
                with suppress(NoSuchGame):
                    await self._rooms.get(game.id).change()
                await self.run(game.id)

    async def _run_once(self, id: str) -> None:
        try:
            await self.run(id)
        finally:
            self._running.discard(id)

    async def _apply_result(self, game: Game) -> None:
        # Ratings come first: a tally takes the game off the list that `settle` goes by.
        if game.rated:
            await self._ratings.apply(game)
        if game.rematch:
            await self._carry_score(game)
        for player in game.members:
            await self._tallies.apply(player, game)

    async def _carry_score(self, game: Game) -> None:
        while game.rematch:

            async def decide(following: Game, now: int, commit: Commit, game: Game = game) -> Game:
                return rules.carry_score(following, game)

            try:
                game = await self._rooms.get(game.rematch).change(decide)
            except NoSuchGame:
                return

    async def _create(self, game: Game) -> None:
        await asyncio.gather(*(self._open_games.add(player, game.id) for player in game.members))
        commit = Commit()
        add_game(commit, self._context.keys, game)
        if await self._context.store.commit(commit):
            metrics.GAMES_CREATED.labels(game.settings.mode).inc()
