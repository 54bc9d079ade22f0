"""Who is where. Nothing is announced until it can no longer change."""

from bisect import bisect_left
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from wordrace.rules.game import Game, Seat

_Rank = tuple[int, int, int]
_SOLVED, _FAILED, _RESIGNED = range(3)


class Standings(NamedTuple):
    """The settled places by player id (ties share one: 1, 2, 2, 4), and the sole first."""

    places: Mapping[str, int]
    winner: str | None


_UNSETTLED = Standings(MappingProxyType({}), None)


def standings(game: Game) -> Standings:
    win, seats = game.settings.win, game.roster.members
    ranks = {seat.id: _rank(seat, win) for seat in seats if seat.status != "playing"}
    if not ranks or game.unseen or game.status == "cancelled":
        return _UNSETTLED
    # The best that an open board can still do is to solve with its next guess.
    hopes = [
        _solved(len(s.rows) + 1, game.last_ms + 1, win) for s in seats if s.status == "playing"
    ]
    threat = min(hopes, default=(_RESIGNED + 1, 0, 0))
    order = sorted(ranks.values())
    places = {id: bisect_left(order, rank) + 1 for id, rank in ranks.items() if rank <= threat}

    best = order[0]
    alone = best < threat and order.count(best) == 1
    if alone and (best[0] == _SOLVED or (game.settings.mode == "race" and not game.for_points)):
        return Standings(places, next(id for id, rank in ranks.items() if rank == best))
    return Standings(places, None)


def running_score(game: Game) -> dict[str, int]:
    """Wins per player over this game and the rounds before it."""
    winner = standings(game).winner
    return game.score | {winner: game.score.get(winner, 0) + 1} if winner else game.score


def with_forfeits(game: Game) -> Game:
    """Nobody outlasts a rival who resigned by not playing, or draws a rated race that way."""
    strict = game.rated or any(seat.status == "resigned" for seat in game.seats)
    seats = [replace(s, forfeit=strict and s.status == "failed" and not s.rows) for s in game.seats]
    return game.with_seats(seats)


def _rank(seat: Seat, win: str | None) -> _Rank:
    if seat.status == "solved":
        return _solved(len(seat.rows), seat.rows[-1].ms, win)
    # A stored rematch may hold the mark from the game before, on a board that has been played.
    tried = seat.status == "failed" and (seat.rows or not seat.forfeit)
    return (_FAILED if tried else _RESIGNED, 0, 0)


def _solved(guesses: int, ms: int, win: str | None) -> _Rank:
    return (_SOLVED, 0 if win == "first" else guesses, 0 if win == "fewest_tied" else ms)
