"""How a game ended, for everybody and for one player."""

from typing import Annotated, Literal

from msgspec import Struct, field

from wordrace.rules.game import Game, RatingChange, Seat
from wordrace.rules.ranking import Standings
from wordrace.validation import one_of

Ending = Literal["won", "drawn", "unsolved", "cancelled"]
Result = Literal["won", "drawn", "lost"]
OutOf = Literal["guesses", "time"]


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """A result that can no longer change, though boards may still be open."""

    #: It is `drawn` if solvers share first place, and `unsolved` if nobody won.
    kind: Annotated[str, one_of(Ending)]
    # Unlike a plain default, a factory's is always sent.
    #: How it ended for the viewer. Null without a seat.
    you: Annotated[str, one_of(Result)] | None = field(default_factory=lambda: None)
    first: tuple[str, ...] = field(default_factory=lambda: ())  #: The ids of those in first place.
    #: The viewer's own, after a rated game. A push adds it a moment after the finish.
    rating: RatingChange | None = None


def outcome(game: Game, ranking: Standings, player: str | None) -> Outcome | None:
    """None while the result is open. `ranking` is the game's `standings`."""
    if game.status == "cancelled":
        return Outcome("cancelled")
    places, winner = ranking
    if winner is None and game.status != "finished":
        return None
    first = (winner,) if winner else tuple([id for id, place in places.items() if place == 1])
    solved = any(seat.status == "solved" for seat in game.seats)
    kind: Ending = "won" if winner else "drawn" if solved else "unsolved"
    if player is None or not game.find(player):
        return Outcome(kind, None, first)
    shares_first = player in first and game.settings.mode == "race"
    you: Result = "won" if player == winner else "drawn" if shares_first else "lost"
    return Outcome(kind, you, first, game.rating_changes.get(player))


def out_of(game: Game, seat: Seat) -> OutOf | None:
    """What a failed board ran out of: guesses, time, or nothing if its game was ended early."""
    if seat.status != "failed":
        return None
    if len(seat.rows) == game.settings.max_guesses:
        return "guesses"
    return "time" if game.active_at >= (game.ends_at or 0) else None
