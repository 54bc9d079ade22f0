"""Who has played a challenge, and how well. An attempt costs the same however many there are."""

from wordrace.rules.game import Game
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import ATTEMPT, CHALLENGE_BOARD, StoredAttempt

_ORDER = ("solved", "failed", "resigned", "playing")


async def game_of(source: Store | Change, id: str, player: str | None) -> str | None:
    attempt = await source.read(ATTEMPT, f"{id}-{player}") if player else None
    return attempt.game if attempt else None


def add(change: Change, id: str, expires_at: int, game: Game) -> None:
    """The challenge itself is left alone, so a crowd does not contend."""
    change.put(ATTEMPT, f"{id}-{game.host}", StoredAttempt(game.id, expires_at))
    CHALLENGE_BOARD.add(change, id, game.id, rank(game))


def note_end(change: Change, game: Game) -> None:
    if game.challenge:
        CHALLENGE_BOARD.rescore(change, game.challenge, game.id, rank(game))


def rank(game: Game) -> int:
    """The lower the better: by outcome, then guesses, then milliseconds.

    One that ended without a guess comes after all that ended with one.
    """
    seat = game.seats[0]
    status, guesses = seat.status, len(seat.rows)
    if not guesses and status != "playing":
        status, guesses = "resigned", 99
    return (_ORDER.index(status) * 100 + guesses) * 10**11 + game.last_ms
