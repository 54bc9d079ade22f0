"""The job that follows every game: its match, ratings, the score of its rematch, and statistics."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wordrace import rules
from wordrace.rules import rematches
from wordrace.rules.game import Game
from wordrace_server.live.jobs import Jobs
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.services.games.live_game import LiveGames
from wordrace_server.services.games.names import Names
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.matches.commands import Matches
from wordrace_server.services.results import ladder
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.results.statistics import Statistics
from wordrace_server.store.changes import Change
from wordrace_server.store.records import ApplyResult


class Results:
    def __init__(
        self,
        live: LiveGames,
        open_games: OpenGames,
        matches: Matches,
        jobs: Jobs,
        statistics: Statistics,
        ratings: Ratings,
        names: Names,
    ) -> None:
        self._live = live
        self._open_games = open_games
        self._matches = matches
        self._jobs = jobs
        self._statistics = statistics
        self._ratings = ratings
        self._names = names
        jobs.handle(ApplyResult, self._apply)

    async def settle(self, player: str) -> None:
        """Count whatever the player has finished, so that they never read stale statistics."""
        now = self._live.store.now()
        for game in await self._open_games.uncounted(player):
            if rules.advance(game, now).over:
                with suppress(NoSuchRecord):
                    await self._live.get(game.id).change()
                await self._jobs.run(game.id)

    async def _apply(self, job: ApplyResult) -> None:
        game = job.game
        await self._matches.count(game)
        # Ratings come before statistics, which take the game off the list that `settle` goes by.
        dropped = []
        if game.rated and game.status == "finished":
            dropped = await self._rate(game)
        elif game.is_on_ladder:
            dropped = await ladder.note_unrated(self._live.store, game)
        await self._carry_score(game)
        await asyncio.gather(*[self._count(player, game) for player in game.roster.ids])
        for id in dropped:
            await self._statistics.retire(id)

    async def _count(self, player: str, game: Game) -> None:
        if game.status == "finished" and game.find(player):
            await self._statistics.apply(player, game)
        else:
            await self._live.store.update(partial(self._names.list_finished, id=player, game=game))
            await self._open_games.remove(player, game.id)

    async def _rate(self, finished: Game) -> list[str]:
        changes, dropped = await self._ratings.apply(finished)

        async def decide(game: Game, change: Change) -> Game:
            if game.rating_changes or not changes:
                return game
            return replace(game, version=game.version + 1, rating_changes=changes, last_ratings={})

        with suppress(NoSuchRecord):
            await self._live.get(finished.id).change(decide)
        return dropped

    async def _carry_score(self, game: Game) -> None:
        async def decide(following: Game, change: Change) -> Game:
            return rematches.carry_score(following, game)

        with suppress(NoSuchRecord):
            while game.rematch:
                game = await self._live.get(game.rematch).change(decide)
