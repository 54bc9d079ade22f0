"""What only the host does: making a match, changing it, and beginning and ending its rounds."""

from typing import Any

from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, BadRequest, NotStarted, WrongRound
from wordrace.rules.game import private_list
from wordrace.rules.match.entry import after_leaving, came_back, check_room, ended, enrol
from wordrace.rules.match.state import Match
from wordrace.rules.roster import Member, Roster
from wordrace.rules.settings import Settings

_AT_ANY_TIME = {"title", "locked", "advance"}


def new_match(
    id: str, settings: Settings, host: Member, now: int, wait: int = 30_000, **fields: Any
) -> Match:
    """A match in its lobby. `settings` are a race's, and `fields` are others of `Match`."""
    match = Match(
        id=id, roster=Roster(host.id, (), wait), settings=settings, active_at=now, **fields
    )
    return enrol(match, host) if settings.host_plays else match


def change(match: Match, host: Member, **fields: Any) -> Match:
    """Give new values to fields of `Match`. Most can change only while no round is played."""
    match.require_host(host.id)
    fields = {name: value for name, value in fields.items() if getattr(match, name) != value}
    if not fields:
        return match
    match.require_open()
    if fields.keys() - _AT_ANY_TIME:
        match.require_pause()
    if "scoring" in fields and match.round:
        raise AlreadyStarted(
            "The scoring cannot change once a round has been played", reason="scoring_fixed"
        )
    next_at = None if "advance" in fields else match.next_at
    match = replace(match, **fields, next_at=next_at, oversaw=match.overseer)
    if match.rounds is not None and match.rounds <= match.counted:
        raise BadRequest(
            "The number of rounds must be more than the {played} already played",
            reason="rounds_played",
            played=match.counted,
        )
    if not match.settings.host_plays:
        match = after_leaving(match, match.roster.unseat(host.id), host.id)
    elif not match.roster.is_member(host.id):
        check_room(match, host.id)
        match = enrol(match, host)
    if len(match.roster.staying) > match.seats:
        raise BadRequest(
            "The match has {players} players, so it needs at least as many seats",
            reason="too_few_seats",
            players=len(match.roster.staying),
        )
    return match


def next_round(match: Match, player: str, round: int, now: int) -> Match:
    """Order `round` to begin. Naming the round that has already begun changes nothing."""
    match.require_host(player)
    if round == match.round:
        return match
    match.require_next(round)
    match.require_pause()
    match = came_back(match, player, now)
    if match.needs_owner:
        raise private_list()
    if not match.has_enough:
        raise NotStarted("A round needs at least two players who are here", reason="too_few_here")
    return replace(match, order="begin")


def end_round(match: Match, player: str, round: int) -> Match:
    """Order the open boards of `round` to fail. For one that has ended, it changes nothing."""
    match.require_host(player)
    if round > match.round:
        raise WrongRound("Round {round} has not begun", reason="round_not_begun", round=round)
    return replace(match, order="end_round") if round > match.counted else match


def end(match: Match, player: str) -> Match:
    """A round that is being played is dropped. A match with no other round is cancelled."""
    match.require_host(player)
    return match if match.over else ended(match)
