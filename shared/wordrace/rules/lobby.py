"""From a new game to its start. A command that changes nothing returns the game it was given."""

from typing import Any

from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, BadRequest, GameFull, NotHost, NotStarted
from wordrace.rules.game import Game, Seat, Secret, commitment
from wordrace.rules.settings import Settings

_DEPARTURES_KEPT = 100


def new_game(
    id: str, settings: Settings, secret: Secret, host: Seat, now: int, dictionary_hash: str = ""
) -> Game:
    """A race in its lobby, or any other game already being played."""
    race = settings.mode == "race"
    return Game(
        id=id,
        version=1,
        status="lobby" if race else "playing",
        settings=settings,
        secret=secret,
        commitment=commitment(secret.salt, secret.answer),
        dictionary_hash=dictionary_hash,
        host=host.id,
        seats=() if settings.host_plays is False else (replace(host, ready=not race),),
        active_at=now,
        starts_at=None if race else now,
    )


def join(game: Game, seat: Seat, now: int) -> Game:
    """Take the next seat. A host who does not play stays without one."""
    if seat.id == game.host or game.find(seat.id):
        return game
    _require_lobby(game)
    if len(game.seats) == game.settings.seats:
        raise GameFull("Every seat in this race is taken", reason="game_full")
    return _begin_if_ready(_changed(game, now, seats=(*game.seats, seat)), now)


def add_house_bot(game: Game, player: str, strategy: str, pace: int, now: int) -> Game:
    """The host seats a bot that the server plays, at about `pace` ms a guess."""
    if player != game.host:
        raise NotHost("Only the host can add a bot", reason="host_adds_bots")
    seat = first = house_seat(strategy, pace)
    copy = 1
    while game.find(seat.id):
        copy += 1
        seat = replace(first, id=f"{first.id}-{copy}", name=f"{first.name} {copy}")
    return join(game, seat, now)


def house_seat(strategy: str, pace: int) -> Seat:
    name = strategy.capitalize()
    return Seat(f"house-{strategy}", name, bot=True, ready=True, house=strategy, pace=pace)


def ready(game: Game, player: str, now: int) -> Game:
    """The race begins once every seat is taken and ready."""
    seat = game.seat(player)
    if seat.ready or game.status != "lobby":
        return game
    seats = game.seats_with(replace(seat, ready=True))
    return _begin_if_ready(_changed(game, now, seats=seats), now)


def start(game: Game, player: str, now: int) -> Game:
    """The host begins the race with whoever is seated."""
    if player != game.host:
        raise NotHost("Only the host can start the race", reason="host_starts")
    if game.starts_at is not None:
        return game
    _require_lobby(game)
    if len(game.seats) < 2:
        raise NotStarted("A race needs at least two players", reason="too_few_players")
    return _begin(_changed(game, now), now)


def kick(game: Game, player: str, target: str, now: int) -> Game:
    """The host frees somebody's seat."""
    if player != game.host:
        raise NotHost("Only the host can remove a player", reason="host_kicks")
    if target == player:
        raise BadRequest("To leave your own race, resign", reason="kick_self")
    if not game.find(target):
        return game
    _require_lobby(game)
    return leave(game, target, now)


def leave(game: Game, player: str, now: int) -> Game:
    """Free a seat in the lobby. With no person or outside bot left to host, it is cancelled."""
    seats = tuple(seat for seat in game.seats if seat.id != player)
    departed = (*game.departed, player)[-_DEPARTURES_KEPT:]
    game = _changed(game, now, seats=seats, departed=departed)
    if player != game.host:
        return game
    heir = next((seat.id for seat in seats if not seat.house), None)
    return replace(game, host=heir) if heir else replace(game, status="cancelled")


def lobby_actions(game: Game, player: str | None) -> dict[str, object]:
    """Each command of the lobby, and whether it is open to this player."""
    seat, hosting = game.find(player), player == game.host
    room = len(game.seats) < (game.settings.seats or 0)
    return {
        "join": room and not (seat or hosting),
        "ready": seat and not seat.ready,
        "start": hosting and len(game.seats) >= 2,
        "add_bot": hosting and room,
        "kick": hosting and any(other is not seat for other in game.seats),
        "resign": seat or hosting,
    }


def _changed(game: Game, now: int, **fields: Any) -> Game:
    return replace(game, version=game.version + 1, active_at=now, **fields)


def _begin_if_ready(game: Game, now: int) -> Game:
    full = len(game.seats) == game.settings.seats
    return _begin(game, now) if full and all(seat.ready for seat in game.seats) else game


def _begin(game: Game, now: int) -> Game:
    starts_at = now + 1000 * (game.settings.countdown or 0)
    return replace(
        game,
        status="countdown" if starts_at > now else "playing",
        starts_at=starts_at,
        ends_at=starts_at + 1000 * (game.settings.clock or 0),
    )


def _require_lobby(game: Game) -> None:
    if game.status == "cancelled":
        raise AlreadyStarted("This race was cancelled", reason="cancelled")
    if game.over:
        raise AlreadyStarted("This game has already finished", reason="already_finished")
    if game.status != "lobby":
        raise AlreadyStarted("This game has already started", reason="already_started")
