"""The one next game."""

from msgspec.structs import replace

from wordrace.refusals import BadRequest, BoardClosed, NotFinished, NotStarted
from wordrace.rules.game import Game, Seat, Secret
from wordrace.rules.lobby import new_game
from wordrace.rules.ranking import running_score


def check_rematch(game: Game, player: str) -> None:
    """A rematch is open to a player whose board is closed, and to the host after the finish."""
    seat = game.find(player) if player == game.host else game.seat(player)
    if game.shared_word:
        raise BadRequest("A daily puzzle or a challenge has no rematch", reason="no_rematch")
    if game.status == "cancelled":
        raise BoardClosed("This race was cancelled", reason="cancelled")
    if game.status == "lobby":
        raise NotStarted("The race has not started yet", reason="not_started")
    if game.status != "finished" and (seat is None or seat.status == "playing"):
        raise NotFinished(
            "Finish this game before you ask for a rematch", reason="rematch_too_soon"
        )


def rematch(game: Game, player: str, id: str, secret: Secret, now: int) -> tuple[Game, Game | None]:
    """This game pointing at its rematch, and the rematch, or None if it already had one."""
    check_rematch(game, player)
    if game.rematch:
        return game, None
    fresh = new_game(id, game.settings, secret, Seat(game.host, ""), now, game.dictionary_hash)
    seats = tuple(
        replace(seat, ready=bool(seat.house) or fresh.status != "lobby", status="playing", rows=())
        for seat in game.seats
    )
    following = replace(fresh, seats=seats, round=game.round + 1, score=running_score(game))
    return replace(game, version=game.version + 1, rematch=id), following


def carry_score(following: Game, game: Game) -> Game:
    """Correct a rematch that was made before `game` had its winner."""
    score = running_score(game)
    if score == following.score:
        return following
    return replace(following, version=following.version + 1, score=score)
