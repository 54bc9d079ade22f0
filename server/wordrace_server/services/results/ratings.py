"""Ratings from quick matches. One commit updates both players and their ladder."""

import asyncio

from openskill.models import PlackettLuce

from wordrace import rules
from wordrace.protocol import Rating
from wordrace.rules import Game
from wordrace_server.services.context import Context
from wordrace_server.services.results.apply_once import mark
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.records import LADDER, PLAYER, RATING, StoredRating

PROVISIONAL_GAMES = 10

# A word game is mostly luck: a wide `beta` keeps one result from saying too much.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=200, tau=1)
_NEWCOMER = StoredRating(_MODEL.mu, _MODEL.sigma)


def shown(rating: StoredRating) -> Rating:
    return Rating(round(rating.mu), rating.games, rating.games < PROVISIONAL_GAMES)


class Ratings:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        # House bots are in many games at once; taking turns here saves the conflicts.
        self._turn = asyncio.Lock()

    def ladder(self, bots: bool) -> str:
        return self._context.keys.of(LADDER, "bots" if bots else "people")

    async def of(self, player: str) -> StoredRating:
        return (await self._store.read(RATING, player)).value or _NEWCOMER

    async def apply(self, game: Game) -> None:
        places = rules.standings(game).places
        players = await self._store.read_each(PLAYER, places)
        gone = {id for id, read in zip(places, players, strict=True) if not read.value}
        seats = [game.seat(id) for id in places]
        async with self._turn:
            async for commit in Attempts():
                reads = await self._store.read_each(RATING, places)
                before = [read.value or _NEWCOMER for read in reads]
                teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before]
                after = _MODEL.rate(teams, ranks=[float(place) for place in places.values()])
                expires_at = self._context.now() + self._context.settings.player_ms
                for seat, read, old, (new,) in zip(seats, reads, before, after, strict=True):
                    if seat.id in gone and not seat.house:
                        continue
                    if (applied := await mark(self._store, old.applied, game.id)) is None:
                        return
                    rating = StoredRating(new.mu, new.sigma, old.games + 1, applied)
                    commit.put(read.key, read.stamp, rating, expires_at)
                    commit.run("ZADD", self.ladder(seat.bot), new.mu, seat.id)
                if commit.empty or await self._store.commit(commit):
                    return

    async def remove(self, player: str) -> None:
        commit = Commit()
        commit.run("DEL", self._context.keys.of(RATING.name, player))
        for bots in (False, True):
            commit.run("ZREM", self.ladder(bots), player)
        await self._store.commit(commit)
