"""From a new game to its start. A command that changes nothing returns the game it was given."""

from collections.abc import Collection, Container
from typing import Any

from msgspec.structs import replace

from wordrace.refusals import (
    AlreadyStarted,
    BadRequest,
    Forbidden,
    GameFull,
    NotFinished,
    NotHost,
    NotStarted,
)
from wordrace.rules.absence import absences, overdue
from wordrace.rules.game import Game, Seat, Secret, commitment
from wordrace.rules.settings import Settings

_DEPARTURES_KEPT = 100
BARRED_KEPT = 500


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
    """Take the next seat, or that of somebody who has gone. A host who does not play takes none."""
    if own := game.find(seat.id):
        return _update_seat(game, replace(own, name=seat.name), now)
    if seat.id == game.host and not game.settings.host_plays:
        return game
    if seat.id in game.barred:
        raise Forbidden("The host has removed you from this race", reason="kicked")
    _require_lobby(game)
    seats = game.seats if len(game.seats) < (game.settings.seats or 0) else _here(game)
    if len(seats) == game.settings.seats:
        raise GameFull("Every seat in this race is taken", reason="game_full")
    return settle_lobby(_forget_absence(_changed(game, now, seats=(*seats, seat)), seat.id), now)


def add_house_bot(game: Game, player: str, strategy: str, pace: int, now: int) -> Game:
    """The host seats a bot that the server plays, at about `pace` ms a guess."""
    if player != game.host:
        raise NotHost("Only the host can add a bot", reason="host_adds_bots")
    return join(game, free_house_seat(strategy, pace, {seat.id for seat in game.seats}), now)


def free_house_seat(strategy: str, pace: int, taken: Container[str]) -> Seat:
    seat = first = house_seat(strategy, pace)
    copy = 1
    while seat.id in taken:
        copy += 1
        seat = replace(first, id=f"{first.id}-{copy}", name=f"{first.name} {copy}")
    return seat


def house_seat(strategy: str, pace: int) -> Seat:
    name = strategy.capitalize()
    return Seat(f"house-{strategy}", name, bot=True, ready=True, house=strategy, pace=pace)


def ready(game: Game, player: str, now: int) -> Game:
    """The race begins once every seat is taken and ready, apart from those who have gone."""
    seat = game.seat(player)
    return _update_seat(game, replace(seat, ready=True), now)


def start(game: Game, player: str, now: int) -> Game:
    """The host begins the race with whoever is seated."""
    if player != game.host:
        raise NotHost("Only the host can start the race", reason="host_starts")
    if game.starts_at is not None:
        return game
    _require_lobby(game)
    if len(game.seats) < 2:
        raise NotStarted("A race needs at least two players", reason="too_few_players")
    if _waits_for_last_round(game):
        raise NotFinished("Somebody is still playing the last round", reason="last_round_in_play")
    return _begin(_changed(game, now), now)


def kick(game: Game, player: str, target: str, now: int) -> Game:
    """The host frees somebody's seat, and keeps them out of this race and its rematches."""
    if player != game.host:
        raise NotHost("Only the host can remove a player", reason="host_kicks")
    if target == player:
        raise BadRequest("To leave your own race, resign", reason="kick_self")
    if (seat := game.find(target)) is None:
        return game
    _require_lobby(game)
    barred = game.barred if seat.house else (*game.barred, target)[-BARRED_KEPT:]
    return replace(leave(game, target, now), barred=barred)


def leave(game: Game, player: str, now: int) -> Game:
    """Free a seat in the lobby. With no person or outside bot left to host, it is cancelled."""
    seats = tuple(seat for seat in game.seats if seat.id != player)
    departed = (*game.departed, player)[-_DEPARTURES_KEPT:]
    game = _forget_absence(_changed(game, now, seats=seats, departed=departed), player)
    if player != game.host:
        return game
    heir = _heir(game) or next((seat.id for seat in seats if not seat.house), None)
    return replace(game, host=heir) if heir else replace(game, status="cancelled")


def attend(game: Game, were: Collection[str], are: Collection[str], now: int, wait: int) -> Game:
    """The players with a socket in a race have changed from `were` to `are`.

    One who then stays without a socket for `wait` ms has gone.
    """
    if game.settings.mode != "race" or game.match:
        return game
    members = game.members
    absent = absences(game.absent, [id for id in were if id in members], are, now + wait)
    if absent == game.absent:
        return game
    game = replace(game, absent=absent, gone=tuple([id for id in game.gone if id not in are]))
    return settle_lobby(game, now) if game.status == "lobby" else game


def settle_lobby(game: Game, now: int) -> Game:
    """Stop waiting for those who have gone: a host hands over, and the others may begin."""
    gone = tuple(dict.fromkeys((*game.gone, *overdue(game.absent, now))))
    game = replace(game, gone=gone)
    if game.host in gone and (heir := _heir(game)):
        # A host without a seat leaves no seat empty.
        game = replace(
            game if game.find(game.host) else _forget_absence(game, game.host), host=heir
        )
    here, seats = _here(game), game.settings.seats or 0
    # House bots never begin a race among themselves because a person has gone.
    needed = max(2, seats - len(game.gone)) if _heir(game) else seats
    return _begin(game, now) if len(here) >= needed and all(s.ready for s in here) else game


def lobby_actions(game: Game, player: str | None) -> dict[str, object]:
    """Each command of the lobby, and whether it is open to this player."""
    seat, hosting = game.find(player), player == game.host
    room = len(_here(game)) < (game.settings.seats or 0)
    return {
        "join": room and not (seat or hosting or player in game.barred),
        "ready": seat and not seat.ready,
        "start": hosting and len(game.seats) >= 2 and not _waits_for_last_round(game),
        "add_bot": hosting and room,
        "kick": hosting and any(other is not seat for other in game.seats),
        "resign": seat or hosting,
    }


def _changed(game: Game, now: int, **fields: Any) -> Game:
    return replace(game, version=game.version + 1, active_at=now, **fields)


def _update_seat(game: Game, seat: Seat, now: int) -> Game:
    """In the lobby, a player's own command also shows that they have not gone."""
    if game.status != "lobby" or (seat in game.seats and seat.id not in game.absent):
        return game
    changed = _changed(game, now, seats=game.seats_with(seat))
    return settle_lobby(_forget_absence(changed, seat.id), now)


def _forget_absence(game: Game, player: str) -> Game:
    absent = {id: at for id, at in game.absent.items() if id != player}
    return replace(game, absent=absent, gone=tuple([id for id in game.gone if id != player]))


def _here(game: Game) -> tuple[Seat, ...]:
    return tuple([seat for seat in game.seats if seat.id not in game.gone])


def _waits_for_last_round(game: Game) -> bool:
    """Being ready is moving on. So is a start, for the host who asks for it."""
    return any(
        seat.id in game.playing_on and not seat.ready and seat.id != game.host
        for seat in _here(game)
    )


def _heir(game: Game) -> str | None:
    return next((seat.id for seat in _here(game) if not seat.house), None)


def _begin(game: Game, now: int) -> Game:
    starts_at = now + 1000 * (game.settings.countdown or 0)
    here = _here(game)
    return replace(
        game,
        seats=here if len(here) >= 2 else game.seats,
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
