"""Ratings from quick matches. One commit updates both players and their ladder."""

import asyncio

from openskill.models import PlackettLuce

from wordrace import rules
from wordrace.protocol import Rating
from wordrace.rules import Game
from wordrace_server.services.results.apply_once import mark
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import LADDER, PLAYER, RATING, StoredRating, ladder_of

PROVISIONAL_GAMES = 10

# A word game is mostly luck: a wide `beta` keeps one result from saying too much.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=200, tau=1)
_NEWCOMER = StoredRating(_MODEL.mu, _MODEL.sigma)


def shown(rating: StoredRating) -> Rating:
    return Rating(round(rating.mu), rating.games, rating.games < PROVISIONAL_GAMES)


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store
        # House bots are in many games at once; taking turns here saves the conflicts.
        self._turn = asyncio.Lock()

    async def of(self, player: str) -> StoredRating:
        return await self._store.read(RATING, player) or _NEWCOMER

    async def apply(self, game: Game) -> None:
        places = rules.standings(game).places
        seats = [game.seat(id) for id in places]
        players = await self._store.existing(PLAYER, places)

        async def rate(change: Change) -> None:
            before = [
                old or _NEWCOMER for old in await change.read_each((RATING, id) for id in places)
            ]
            teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before]
            after = _MODEL.rate(teams, ranks=[float(place) for place in places.values()])
            for seat, old, (new,) in zip(seats, before, after, strict=True):
                if seat.id not in players and not seat.house:
                    continue
                if (applied := await mark(self._store, old.applied, game.id)) is None:
                    return change.discard()
                change.put(RATING, seat.id, StoredRating(new.mu, new.sigma, old.games + 1, applied))
                LADDER.add(change, ladder_of(seat.bot), seat.id, new.mu)

        async with self._turn:
            await self._store.update(rate)
