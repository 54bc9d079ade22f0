"""What the passing of time does to a game."""

from hashlib import sha256

from msgspec.structs import replace

from wordrace.rules.game import Game, Seat
from wordrace.rules.lobby import HANDOVER, dismissal_at, settle_lobby
from wordrace.rules.ranking import with_forfeits

LOBBY_IDLE_MS = 2 * 3600 * 1000
BOARD_IDLE_MS = 7 * 24 * 3600 * 1000


def advance(game: Game, now: int) -> Game:
    """Apply every deadline that has passed. With none, return the game it was given."""
    while (at := due_at(game, moves=False)) is not None and at <= now:
        if game.status == "playing":
            return closed(game, at)
        game = replace(game, version=game.version + 1)
        if game.status == "countdown":
            game = replace(game, status="playing", active_at=at)
        elif at == game.active_at + LOBBY_IDLE_MS:
            game = replace(game, status="cancelled", active_at=at)
        else:
            game = settle_lobby(game, at)
    return game


def closed(game: Game, now: int) -> Game:
    """Finish a game that has begun, as its clock would: every open board fails.

    One that somebody never saw is void instead.
    """
    if game.over:
        return game
    if game.unseen:
        return cancelled(game, now)
    seats = [replace(s, status="failed") if s.status == "playing" else s for s in game.seats]
    return with_forfeits(
        replace(game.with_seats(seats), version=game.version + 1, active_at=now, status="finished")
    )


def cancelled(game: Game, now: int) -> Game:
    """Call off a game that is not over, so that it counts for nothing."""
    if game.over:
        return game
    return replace(game, version=game.version + 1, active_at=now, status="cancelled")


def due_at(game: Game, moves: bool = True) -> int | None:
    """The next deadline or, with `moves`, house bot's move. None once the game is over."""
    if game.status == "playing":
        at = game.void_at or game.ends_at or max(game.active_at + BOARD_IDLE_MS, game.open_until)
        for seat in game.roster.members if moves else ():
            if seat.house and seat.status == "playing":
                at = min(at, _moves_at(game, seat))
        return at
    if game.status == "lobby":
        at = game.active_at + LOBBY_IDLE_MS
        return min([at, dismissal_at(game) or at, *game.roster.deadlines(HANDOVER)])
    return game.starts_at if game.status == "countdown" else None


def house_bots_due(game: Game, now: int) -> list[Seat]:
    """The house bots whose move it is."""
    if game.status != "playing":
        return []
    thinking = (seat for seat in game.seats if seat.house and seat.status == "playing")
    return [seat for seat in thinking if _moves_at(game, seat) <= now]


def _moves_at(game: Game, seat: Seat) -> int:
    """0.6 to 1.4 paces after its last row, the same on every node. An opener takes half.

    The salt keeps the wait secret. Otherwise the rest of a row's time would be the solver's, which
    tells how many words the bot had left.
    """
    clock = 1000 * (game.settings.clock or 0)
    pace = 0 if _only_bots_wait(game) else min(seat.pace, clock // (2 * game.settings.max_guesses))
    draw = sha256(f"{game.secret.salt} wait {seat.id} {len(seat.rows)}".encode()).digest()
    think = pace * 3 // 5 + int.from_bytes(draw[:8]) % (pace * 4 // 5 + 1)
    return (game.starts_at or 0) + (seat.rows[-1].ms + think if seat.rows else think // 2)


def _only_bots_wait(game: Game) -> bool:
    """Whether the others are all bots that have finished, so that hurrying overtakes none."""
    rivals = [seat for seat in game.seats if not seat.house]
    return bool(rivals) and all(seat.bot and seat.status != "playing" for seat in rivals)
