"""A quick match begins without its players' say, so it counts only once it has reached them."""

from msgspec.structs import replace

from wordrace.rules.game import Game


def awaiting(game: Game, wait: int) -> Game:
    """A race that has just begun, and is void unless all see it within `wait` ms of its start."""
    return replace(game, unseen=game.members, void_at=(game.starts_at or 0) + wait)


def see(game: Game, player: str | None) -> Game:
    """The game has reached this player. From now on, leaving it is a loss."""
    if player not in game.unseen or game.over:
        return game
    unseen = tuple([id for id in game.unseen if id != player])
    void_at = game.void_at if unseen else None
    return replace(game, version=game.version + 1, unseen=unseen, void_at=void_at)


def is_veiled(game: Game, viewer: str | None) -> bool:
    """Nobody may learn how the rival is doing before they are bound, even as a spectator."""
    return bool(game.unseen) and (viewer in game.unseen or not game.find(viewer))


def as_dealt(game: Game) -> Game:
    """What a veiled game shows. Its `version` would count the rival's guesses."""
    seats = tuple([replace(seat, status="playing", rows=()) for seat in game.seats])
    return replace(game, version=0, seats=seats, rematch=None, unseen=())
