"""Ratings from quick matches. One commit updates both players and their ladder."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace
from openskill.models import PlackettLuce

from wordrace.protocol import Rating
from wordrace.rules.game import Game, RatingChange
from wordrace.rules.ranking import standings
from wordrace_server.services.results import ladder
from wordrace_server.services.results.apply_once import mark
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import LADDER, PLAYER, RATING, StoredRating, ladder_of

# A word game is mostly luck: a wide `beta` keeps one result from saying too much. `tau` keeps a
# deviation above about 24, so that a bot whose code has changed still moves. The library's own
# `gamma` is for games of many teams, and would leave a deviation far wider than the error.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=200, tau=1, gamma=lambda *_: 1)
NEWCOMER = StoredRating(_MODEL.mu, _MODEL.sigma)


def shown(rating: StoredRating) -> Rating:
    return Rating(round(rating.mu), rating.games, rating.provisional, round(rating.sigma))


def relist(change: Change, player: str, bot: bool, rating: StoredRating) -> None:
    """Put a player on their ladder, or among those who have no rank yet."""
    board, score = rating.listing(bot)
    LADDER.remove(change, ladder_of(bot, not rating.provisional), player)
    LADDER.add(change, board, player, score)


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store
        # House bots are in many games at once; taking turns here saves the conflicts.
        self._turn = asyncio.Lock()

    async def of(self, player: str) -> StoredRating:
        return await self._store.read(RATING, player) or NEWCOMER

    async def parting(self, player: str) -> Callable[[Game], Game]:
        """For a player who is being deleted: a rule that notes their rating in a game under way."""
        rating = await self.of(player)

        def note(game: Game) -> Game:
            if game.over or not game.rated or player in game.last_ratings:
                return game
            return replace(
                game, last_ratings=game.last_ratings | {player: (rating.mu, rating.sigma)}
            )

        return note

    async def apply(self, game: Game) -> tuple[dict[str, RatingChange], list[str]]:
        """Rate a finished game, unless that has been done.

        Gives what it did to each player, and the games that it has pushed off the ladder.
        """
        players = await self._store.existing(PLAYER, [seat.id for seat in game.seats])
        deleted = {id: StoredRating(*last) for id, last in game.last_ratings.items()}

        async def rate(change: Change) -> tuple[dict[str, RatingChange], list[str]]:
            stored = await change.read_each((RATING, seat.id) for seat in game.seats)
            before = {
                seat.id: old or deleted.get(seat.id, NEWCOMER)
                for seat, old in zip(game.seats, stored, strict=True)
            }
            after, moved = _rated(game, before), {}
            for seat in game.seats:
                if seat.id not in players and not seat.house:
                    continue
                old, (mu, sigma) = before[seat.id], after[seat.id]
                if (applied := await mark(self._store, old.applied, game.id)) is None:
                    change.discard()
                    return {
                        id: r.changes[game.id] for id, r in before.items() if game.id in r.changes
                    }, []
                moved[seat.id] = RatingChange(round(old.mu), round(mu))
                changes = {id: each for id, each in old.changes.items() if id in applied}
                changes[game.id] = moved[seat.id]
                new = StoredRating(mu, sigma, old.games + 1, applied, changes)
                change.put(RATING, seat.id, new)
                relist(change, seat.id, seat.bot, new)
            return moved, await ladder.note(change, game, [*moved]) if game.is_on_ladder else []

        async with self._turn:
            return await self._store.update(rate)


def _rated(game: Game, before: dict[str, StoredRating]) -> dict[str, tuple[float, float]]:
    """Each new mean and deviation. A draw with somebody who made no guess says nothing of skill."""
    winner = standings(game).winner
    if winner is None and not all(seat.rows for seat in game.seats):
        return {id: (old.mu, old.sigma) for id, old in before.items()}
    return after_duel(before, winner)


def after_duel(
    before: dict[str, StoredRating], winner: str | None
) -> dict[str, tuple[float, float]]:
    teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before.values()]
    after = _MODEL.rate(teams, ranks=[float(id != winner) for id in before])
    return {id: (new.mu, new.sigma) for id, (new,) in zip(before, after, strict=True)}
