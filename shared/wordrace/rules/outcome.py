"""How a game ended, for everybody and for one player."""

from msgspec import Struct, field

from wordrace.rules.game import Game, RatingChange, Seat
from wordrace.rules.ranking import Standings


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """A result that can no longer change, though boards may still be open.

    `kind` is won, drawn (solvers share first place), unsolved (nobody won) or cancelled.
    `you` is won, drawn or lost, and null without a seat. `first` holds the ids in first place.
    `rating` is the viewer's own. It comes a moment after a rated game has finished.
    """

    kind: str
    # Unlike a plain default, a factory's is always sent.
    you: str | None = field(default_factory=lambda: None)
    first: tuple[str, ...] = field(default_factory=lambda: ())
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
    kind = "won" if winner else "drawn" if solved else "unsolved"
    if player is None or not game.find(player):
        return Outcome(kind, None, first)
    shares_first = player in first and game.settings.mode == "race"
    you = "won" if player == winner else "drawn" if shares_first else "lost"
    return Outcome(kind, you, first, game.rating_changes.get(player))


def out_of(game: Game, seat: Seat) -> str | None:
    """What a failed board ran out of: guesses, time, or nothing if its game was ended early."""
    if seat.status != "failed":
        return None
    if len(seat.rows) == game.settings.max_guesses:
        return "guesses"
    return "time" if game.active_at >= (game.ends_at or 0) else None
