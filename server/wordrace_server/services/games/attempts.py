"""Who has played a challenge, and how well. An attempt costs the same however many there are."""

from msgspec.structs import replace

from wordrace.rules import Game
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    ATTEMPT,
    CHALLENGE,
    CHALLENGE_BOARD,
    StoredAttempt,
    StoredChallenge,
)

#: So many may be listed in the challenge itself, the only place where an older node looks.
_FIRST_FEW = 20
_ORDER = ("solved", "failed", "resigned", "playing")


async def game_of(
    source: Store | Change, id: str, challenge: StoredChallenge, player: str | None
) -> str | None:
    if player is None or player in challenge.attempts:
        return challenge.attempts.get(player or "")
    attempt = await source.read(ATTEMPT, f"{id}-{player}")
    return attempt.game if attempt else None


def add(change: Change, id: str, challenge: StoredChallenge, player: str, game: Game) -> None:
    """Whoever has met a rival's write leaves the challenge alone, so a crowd does not contend."""
    change.put(ATTEMPT, f"{id}-{player}", StoredAttempt(game.id, challenge.expires_at))
    if len(challenge.attempts) < _FIRST_FEW and not change.is_retry:
        listed = challenge.attempts | {player: game.id}
        change.put(CHALLENGE, id, replace(challenge, attempts=listed))
    else:
        CHALLENGE_BOARD.add(change, id, game.id, rank(game))


def note_end(change: Change, game: Game) -> None:
    if game.challenge:
        CHALLENGE_BOARD.rescore(change, game.challenge, game.id, rank(game))


async def count(store: Store, id: str, challenge: StoredChallenge) -> int:
    return len(challenge.attempts) + await CHALLENGE_BOARD.size(store, id)


async def leaders(store: Store, id: str, challenge: StoredChallenge, most: int) -> list[str]:
    """Games that include the best `most`."""
    return [*challenge.attempts.values(), *await CHALLENGE_BOARD.scores(store, id, most)]


def rank(game: Game) -> int:
    """The lower the better: by outcome, then guesses, then milliseconds.

    One that ended without a guess comes after all that ended with one.
    """
    seat = game.seats[0]
    status, guesses = seat.status, len(seat.rows)
    if not guesses and status != "playing":
        status, guesses = "resigned", 99
    return (_ORDER.index(status) * 100 + guesses) * 10**11 + game.last_ms
