"""From a new game to its start. A command that changes nothing returns the game it was given."""

from collections.abc import Collection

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
from wordrace.rules.decency import is_obscene
from wordrace.rules.game import Game, GameAction, Seat, Secret, commitment, private_list
from wordrace.rules.roster import Member, Roster
from wordrace.rules.settings import Settings

_DEPARTURES_KEPT = 100
#: A race's host hands over as soon as they are away, whether they play or not.
HANDOVER = 0


def new_game(
    id: str, settings: Settings, secret: Secret, host: Seat, now: int, dictionary_hash: str = ""
) -> Game:
    """A race in its lobby, or any other game already being played."""
    race = settings.mode == "race"
    seats = () if settings.host_plays is False else (replace(host, ready=not race),)
    return Game(
        id=id,
        version=1,
        status="lobby" if race else "playing",
        settings=settings,
        secret=secret,
        commitment=commitment(secret.salt, secret.answer),
        dictionary_hash=dictionary_hash,
        roster=Roster(host.id, seats),
        active_at=now,
        starts_at=None if race else now,
    )


def takes_name(game: Game, name: str) -> bool:
    """A round or a word of homework may be a class's, so only its match can give it a rude name."""
    return not ((game.match or game.word_count) and is_obscene(name))


def join(game: Game, seat: Seat, now: int) -> Game:
    """Take the next seat, or that of somebody who is away. A host who does not play takes none."""
    roster, seats = game.roster, game.settings.seats or 0
    if roster.find(seat.id):
        if takes_name(game, seat.name):
            roster = roster.rename(seat.id, seat.name)
        return _with_roster(game, roster.heard(seat.id, now), now)
    if seat.id == roster.real_host and not game.settings.host_plays:
        return _with_roster(game, roster.restored(), now)
    if seat.id in roster.barred:
        raise Forbidden("The host has removed you from this race", reason="kicked")
    _require_lobby(game)
    if not roster.has_room(seats):
        raise GameFull("Every seat in this race is taken", reason="game_full")
    return _with_roster(game, roster.enrol(seat, seats), now)


def add_house_bot(game: Game, player: str, strategy: str, pace: int, now: int) -> Game:
    """The host seats a bot that the server plays, at about `pace` ms a guess."""
    if not game.roster.is_host(player):
        raise NotHost("Only the host can add a bot", reason="host_adds_bots")
    return join(game, game.roster.new_house_bot(Seat, strategy, pace), now)


def add_resident(game: Game, player: str, bot: Member, now: int) -> Game:
    """The host seats somebody's bot. One that has a seat already stays as it is."""
    if not game.roster.is_host(player):
        raise NotHost("Only the host can add a bot", reason="host_adds_bots")
    if game.find(bot.id):
        return game
    if game.list_owner is not None:
        raise private_list()
    invited = replace(game.roster.readmit(bot.id), invited_at=now)
    game = join(replace(game, roster=invited), bot.recast(Seat), now)
    return replace(game, roster=game.roster.awaiting(bot.id, now))


def dismissal_at(game: Game) -> int | None:
    return game.roster.dismissal_at(game.active_at, game.roster.wait)


def ready(game: Game, player: str, now: int) -> Game:
    """The race begins once every seat is taken and ready, apart from those who are away."""
    return _with_roster(game, game.roster.ready(game.seat(player), now), now)


def start(game: Game, player: str, now: int) -> Game:
    """The host begins the race with whoever is seated."""
    if not game.roster.is_host(player):
        raise NotHost("Only the host can start the race", reason="host_starts")
    if game.starts_at is not None:
        return game
    _require_lobby(game)
    if len(game.seats) < 2:
        raise NotStarted("A race needs at least two players", reason="too_few_players")
    if _waits_for_last_round(game):
        raise NotFinished("Somebody is still playing the last round", reason="last_round_in_play")
    return _begin(replace(game, version=game.version + 1, active_at=now), now)


def kick(game: Game, player: str, target: str, now: int) -> Game:
    """The host frees somebody's seat, and keeps them out of this race and its rematches."""
    if not game.roster.is_host(player):
        raise NotHost("Only the host can remove a player", reason="host_kicks")
    if target == player:
        raise BadRequest("To leave your own race, resign", reason="kick_self")
    if game.find(target) is None:
        return game
    _require_lobby(game)
    return _after_leaving(game, game.roster.kick(target), target, now)


def readmit(game: Game, player: str, target: str, now: int) -> Game:
    """The host lifts a kick."""
    if not game.roster.is_host(player):
        raise NotHost("Only the host can let a player back in", reason="host_readmits")
    if target in game.roster.barred:
        _require_lobby(game)
    return _with_roster(game, game.roster.readmit(target), now)


def leave(game: Game, player: str, now: int) -> Game:
    """Free a seat in the lobby. With no person or outside bot left to host, it is cancelled."""
    return _after_leaving(game, game.roster.leave(player), player, now)


def attend(game: Game, were: Collection[str], are: Collection[str], now: int) -> Game:
    """The players with a socket in a race have changed from `were` to `are`.

    A round leaves that to its match.
    """
    if game.settings.mode != "race" or game.match:
        return game
    if (roster := game.roster.attend(were, are, now)) is game.roster:
        return game
    game = replace(game, roster=roster)
    return settle_lobby(game, now) if game.status == "lobby" else game


def settle_lobby(game: Game, now: int) -> Game:
    """Stop waiting for those who are away, and begin if the others are ready."""
    roster, seats = game.roster.advance(now, HANDOVER), game.settings.seats or 0
    if (at := dismissal_at(game)) is not None and at <= now:
        for seat in roster.members:
            roster = roster.unseat(seat.id) if seat.resident else roster
    game, here = replace(game, roster=roster), roster.present
    if len(here) < 2 or not all(seat.ready for seat in here):
        return game
    # Added bots never begin a race among themselves because a person has gone.
    needed = seats - len(roster.away) if roster.people else seats
    return _begin(game, now) if len(here) >= needed else game


def lobby_actions(game: Game, player: str | None) -> dict[GameAction, object]:
    """Each command of the lobby, and whether it is open to this player."""
    roster = game.roster
    seat, hosting = roster.find(player), roster.is_host(player)
    room = (hosting or not seat) and roster.has_room(game.settings.seats or 0)
    return {
        "join": room and not (hosting or player in roster.barred),
        "ready": seat and not seat.ready,
        "start": hosting and len(roster.members) >= 2 and not _waits_for_last_round(game),
        "add_bot": hosting and room,
        "kick": hosting and roster.can_kick(player),
        "readmit": hosting and roster.removed,
        "resign": seat or hosting,
    }


def _with_roster(game: Game, roster: Roster[Seat], now: int) -> Game:
    if game.status != "lobby" or roster is game.roster:
        return game
    return settle_lobby(replace(game, version=game.version + 1, active_at=now, roster=roster), now)


def _after_leaving(game: Game, roster: Roster[Seat], player: str, now: int) -> Game:
    deserted = roster.vacant and all(seat.is_added for seat in roster.members)
    return replace(
        game,
        version=game.version + 1,
        status="cancelled" if deserted else "lobby",
        active_at=now,
        roster=roster.advance(now, HANDOVER),
        departed=(*game.departed, player)[-_DEPARTURES_KEPT:],
    )


def _waits_for_last_round(game: Game) -> bool:
    """Being ready is moving on. So is a start, for the host who asks for it."""
    return bool(game.playing_on) and any(
        seat.id in game.playing_on and not seat.ready and seat.id != game.host
        for seat in game.roster.present
    )


def _begin(game: Game, now: int) -> Game:
    starts_at = now + 1000 * (game.settings.countdown or 0)
    here = game.roster.present
    return replace(
        game.with_seats(here) if len(here) >= 2 else game,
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
