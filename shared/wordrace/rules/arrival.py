"""A quick match begins without its players' say, so it counts only once it has reached them."""

from msgspec.structs import replace

from wordrace.rules.game import Game, Seat
from wordrace.rules.roster import Roster

UNNAMED = "Your rival"


def awaiting(game: Game, wait: int) -> Game:
    """A race that has just begun, and is void unless all see it within `wait` ms of its start."""
    return replace(game, unseen=game.roster.ids, void_at=(game.starts_at or 0) + wait)


def see(game: Game, player: str | None) -> Game:
    """The game has reached this player. From now on, leaving it is a loss."""
    if player not in game.unseen or game.over:
        return game
    unseen = tuple([id for id in game.unseen if id != player])
    void_at = game.void_at if unseen else None
    return replace(game, version=game.version + 1, unseen=unseen, void_at=void_at)


def is_veiled(game: Game, viewer: str | None) -> bool:
    """Nobody learns who the rival is, or how they do, before being bound. Nor does a spectator."""
    return bool(game.unseen) and (viewer in game.unseen or not game.find(viewer))


def as_dealt(game: Game, viewer: str | None) -> Game:
    """What a veiled game shows. Its `version` would count the rival's guesses, and an id could be
    looked up on a leaderboard.
    """
    seats = {
        seat.id: replace(seat, status="playing", rows=())
        if seat.id == viewer or seat.house
        else Seat(f"unnamed-{number}", UNNAMED, seat.bot, seat.ready)
        for number, seat in enumerate(game.seats, 1)
    }
    roster = Roster(seats[game.host].id, (*seats.values(),))
    return replace(game, version=0, roster=roster, rematch=None, unseen=())
