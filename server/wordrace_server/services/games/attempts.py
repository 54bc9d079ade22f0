"""Who has played a challenge, and how well. An attempt costs the same however many there are."""

from msgspec.structs import replace

from wordrace.rules.game import Game
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import ATTEMPT, CHALLENGE_BOARD, PUPILS, StoredAttempt, StoredTry

_ORDER = ("solved", "failed", "resigned", "playing")


async def read(source: Store | Change, id: str, player: str | None) -> StoredAttempt | None:
    return await source.read(ATTEMPT, f"{id}-{player}") if player else None


def put(change: Change, id: str, player: str, attempt: StoredAttempt) -> None:
    change.put(ATTEMPT, f"{id}-{player}", attempt)
    if attempt.pupil:
        PUPILS.set(change, id, player, attempt.pupil)


def add(change: Change, id: str, expires_at: int, game: Game) -> None:
    """The challenge itself is left alone, so a crowd does not contend."""
    put(change, id, game.host, StoredAttempt(game.id, expires_at))
    CHALLENGE_BOARD.add(change, id, game.id, rank(game))


def note_end(change: Change, game: Game) -> None:
    if game.challenge and not game.word_count:
        CHALLENGE_BOARD.rescore(change, game.challenge, game.id, rank(game))


async def note_try(change: Change, game: Game) -> None:
    """A word of homework is counted by the commit that ends its game."""
    attempt = await read(change, id := game.challenge or "", game.host)
    if attempt and attempt.pupil and attempt.game == game.id:
        tries = (*attempt.tries, try_of(game, attempt.word))
        solved = sum(one.status == "solved" for one in tries)
        pupil = replace(attempt.pupil, done=len(tries), solved=solved)
        put(change, id, game.host, replace(attempt, tries=tries, pupil=pupil))


def try_of(game: Game, word: int = 0) -> StoredTry:
    seat = game.seats[0]
    ms = seat.rows[-1].ms if seat.rows else None
    return StoredTry(word, game.id, seat.status, len(seat.rows), ms, game.wrong_guesses(seat))


def rank(game: Game) -> int:
    """The lower the better: by outcome, then guesses, then milliseconds.

    One that ended without a guess comes after all that ended with one.
    """
    seat = game.seats[0]
    status, guesses = seat.status, len(seat.rows)
    if not guesses and status != "playing":
        status, guesses = "resigned", 99
    return (_ORDER.index(status) * 100 + guesses) * 10**11 + game.last_ms
