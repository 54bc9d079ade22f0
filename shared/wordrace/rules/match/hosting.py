"""What only the host does: making a match, changing it, and beginning and ending its rounds."""

from typing import Any

from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, BadRequest, Forbidden, NotStarted, WrongRound
from wordrace.rules.decency import check_fit_for_class
from wordrace.rules.game import private_list
from wordrace.rules.match.entry import (
    after_leaving,
    came_back,
    check_room,
    ended,
    enrol,
    without_obscene_names,
)
from wordrace.rules.match.state import Entrant, Match
from wordrace.rules.match.teams import redealt
from wordrace.rules.names import player_name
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
    _check_teams(match)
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
    if "teams" in fields and match.round:
        raise AlreadyStarted(
            "The number of teams cannot change once a round has been played", reason="teams_fixed"
        )
    if not fields.get("settings", match.settings).host_plays:
        _require_real_host(match, host.id)
    next_at = None if "advance" in fields else match.next_at
    was_class = match.is_class
    match = replace(match, **fields, next_at=next_at, oversaw=match.overseer)
    if match.is_class and not was_class:
        match = without_obscene_names(match)
    _check_teams(match)
    if "teams" in fields:
        match = redealt(match)
    if match.rounds is not None and match.rounds <= match.counted:
        raise BadRequest(
            "The number of rounds must be more than the {played} already played",
            reason="rounds_played",
            played=match.counted,
        )
    if not match.settings.host_plays:
        match = after_leaving(match, match.roster.unseat(host.id), host.id)
    elif "settings" in fields and not match.roster.is_member(host.id):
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
    if match.lacks_final:
        raise NotStarted(
            "The match is waiting for a player who has lost their connection", reason="held"
        )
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


def rename_member(match: Match, player: str, target: str, name: str) -> Match:
    """The host sets somebody's name in this match, which they cannot change back."""
    match.require_host(player)
    match.roster.require_not_real_host(match.member(target).id)
    name = player_name(name)
    # A teacher may know better than the filter. A pupil who has come by the role may not.
    if match.words and match.words.by != player:
        check_fit_for_class(name)
    return match.with_roster(match.roster.rename(target, name, "host"))


def hand_over(match: Match, player: str, target: str) -> Match:
    """The host gives up the role for good. Naming whoever is the host changes nothing."""
    if target == match.roster.real_host and match.roster.includes(player):
        return match
    _require_real_host(match, player)
    match.require_open()
    if match.member(target) not in heirs(match):
        raise BadRequest(
            "Only a host who plays can hand over, and only to a player who is here",
            reason="no_heir",
        )
    return match.with_roster(replace(match.roster, host=target))


def heirs(match: Match) -> list[Entrant]:
    """Those whom the host may hand over to."""
    people = match.roster.people if match.settings.host_plays else []
    return [person for person in people if person.id != match.roster.host]


def _require_real_host(match: Match, player: str) -> None:
    match.require_host(player)
    if match.roster.stands_in_for:
        raise Forbidden("You are only standing in for the host", reason="standing_in")


def _check_teams(match: Match) -> None:
    if match.teams and match.scoring != "points":
        raise BadRequest("Teams go only with scoring by points", reason="teams_need_points")
