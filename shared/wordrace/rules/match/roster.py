"""Joining a match, being ready, and leaving it."""

from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, BadRequest, Forbidden, GameFull, NotInGame
from wordrace.rules.game import Seat
from wordrace.rules.lobby import BARRED_KEPT, free_house_seat
from wordrace.rules.match.state import Match, Member

#: Those who have played and left stay in the table, so it needs a limit of its own.
MAX_ROSTER = 300


def join(match: Match, seat: Seat, now: int) -> Match:
    """Enter the roster, or come back to it. A host who does not play stays off it."""
    if match.is_member(seat.id):
        return rename(came_back(match, seat.id, now), seat.id, seat.name)
    if match.is_host(seat.id):
        return match
    check_entry(match, seat.id)
    return enrol(match, seat)


def check_entry(match: Match, player: str | None) -> None:
    if player in match.barred:
        raise Forbidden("The host has removed you from this match", reason="kicked_from_match")
    match.require_open()
    if match.locked and not match.find(player) and player != match.host:
        raise Forbidden("The host has locked this match", reason="match_locked")
    check_room(match, player)


def check_room(match: Match, player: str | None) -> None:
    new = match.find(player) is None
    if new and match.scoring == "knockout" and match.round:
        raise AlreadyStarted(
            "This knockout has begun, so you can only watch", reason="knockout_begun"
        )
    full = len(match.staying) >= (match.settings.seats or 0)
    if full or (new and len(match.members) >= MAX_ROSTER):
        raise GameFull("Every seat in this match is taken", reason="match_full")


def enrol(match: Match, seat: Seat) -> Match:
    member = match.find(seat.id) or Member(seat.id, "", seat.bot, seat.house, seat.pace)
    return match.with_member(replace(member, name=seat.name, left=False, ready=bool(seat.house)))


def add_house_bot(match: Match, player: str, strategy: str, pace: int) -> Match:
    """The host adds a bot that the server plays, at about `pace` ms a guess."""
    match.require_host(player)
    match.require_open()
    seat = free_house_seat(strategy, pace, {member.id for member in match.members})
    check_room(match, seat.id)
    return enrol(match, seat)


def rename(match: Match, player: str, name: str) -> Match:
    member = match.find(player)
    return match.with_member(replace(member, name=name)) if member else match


def ready(match: Match, player: str, round: int, now: int, ready: bool = True) -> Match:
    """Say whether one is ready for `round`. For a round that has begun, it changes nothing."""
    member = match.find(player)
    if member is None or member.left:
        raise NotInGame("You are not playing in this match", reason="not_in_match")
    if round <= match.round:
        return match
    match.require_next(round)
    return came_back(match, player, now).with_member(replace(member, ready=ready))


def leave(match: Match, player: str) -> Match:
    """Give up one's board and place. If a host who does not play leaves, the match ends."""
    if match.over:
        return match
    if match.is_host(player) and not match.settings.host_plays:
        return ended(match)
    return withdraw(match, player)


def kick(match: Match, player: str, target: str) -> Match:
    """The host removes somebody for good. They keep their points, below everybody else."""
    match.require_host(player)
    if target == player:
        raise BadRequest("You cannot remove yourself. Leave instead", reason="kick_self_from_match")
    member = match.find(target)
    if member is None or target in match.barred:
        return match
    match.require_open()
    match = withdraw(match, target)
    if member.house and not member.played:
        return match  # its id is free for the next of its kind
    return replace(match, barred=(*match.barred, target)[-BARRED_KEPT:])


def withdraw(match: Match, player: str) -> Match:
    member = match.find(player)
    if member is None or member.left:
        return match
    match = replace(
        match,
        absent={id: at for id, at in match.absent.items() if id != player},
        away=tuple([id for id in match.away if id != player]),
    )
    if not member.played:
        return replace(match, members=tuple([m for m in match.members if m is not member]))
    out = match.scoring == "knockout"
    return match.with_member(replace(member, left=True, ready=False, out=out))


def came_back(match: Match, player: str, now: int) -> Match:
    """A command shows that its sender is there, with a socket or without one."""
    if player in match.absent:
        away = tuple([id for id in match.away if id != player])
        match = replace(match, absent=match.absent | {player: now + match.away_ms}, away=away)
    return replace(match, idle=0) if match.idle else match


def ended(match: Match) -> Match:
    """A round that is being played is called off first."""
    if match.status == "playing":
        return replace(match, order="end")
    return replace(
        match, status="finished" if match.round else "cancelled", next_at=None, order=None
    )
