"""What happens to a match by itself: who is away, who hosts, and when a round or the end is due."""

from collections.abc import Collection

from msgspec.structs import replace

from wordrace.rules.match.entry import ended, leave
from wordrace.rules.match.scoring import is_decided
from wordrace.rules.match.state import Entrant, Match

#: Somebody who has only used REST is never away, so an endless match stops when nobody plays.
IDLE_ROUNDS = 20
#: After an outage, the first two to reconnect must not knock out everybody else.
_GATHER_MS = 5000
#: To be away costs somebody a knockout, so it waits this many times as long as other matches.
KNOCKOUT_PATIENCE = 4
#: A game reports its own end. The match looks for itself this much later, in case that was lost.
_ROUND_GRACE_MS = 2000


def attend(match: Match, were: Collection[str], are: Collection[str], now: int) -> Match:
    """The members with a socket in the match have changed from `were` to `are`."""
    return match if match.over else match.with_roster(match.roster.attend(were, are, now))


def advance(match: Match, now: int) -> Match:
    """Apply the clock, and whatever follows from the last command."""
    if match.over:
        return match
    roster = match.roster.advance(now, match.handover)
    # Whoever comes back must not begin a round by having been ready before they went.
    for member in roster.members if roster.away else ():
        if member.ready and member.id in roster.away and not member.resident:
            roster = roster.with_member(replace(member, ready=False))
    match = match.with_roster(roster)
    if (at := _dismissal_at(match)) is not None and at <= now:
        for resident in [member.id for member in roster.staying if member.resident]:
            match = leave(match, resident)
    match = _holding(match, now)
    if match.status != "between":
        return match
    if is_decided(match):
        return ended(match)
    if not advances(match):
        return match if match.next_at is None else replace(match, next_at=None)
    if match.next_at is None:
        wait = max(1000 * (match.advance or 0), _GATHER_MS * (match.scoring == "knockout"))
        return replace(match, next_at=now + wait)
    return match


def _dismissal_at(match: Match) -> int | None:
    if match.status == "playing":
        return None
    return match.roster.dismissal_at(match.next_at or match.active_at, 4 * match.roster.wait)


def _holding(match: Match, now: int) -> Match:
    """Wait for a knockout's survivors who are absent.

    Between rounds, time counts only while somebody is there to wait. So if everybody goes home,
    the first to return does not win for that.
    """
    roster, held = match.roster, {}
    if match.knocking_out and roster.absent:
        playing = match.status == "playing"
        if playing or any(person.id not in roster.absent for person in roster.people):
            until = now + KNOCKOUT_PATIENCE * roster.wait
            for member in roster.staying:
                if member.id in roster.absent and not member.out and (playing or not member.ready):
                    at = match.held.get(member.id, until)
                    held[member.id] = at if at > now else 0
    return match if held == match.held else replace(match, held=held)


def advances(match: Match) -> bool:
    """Whether the next round may begin by the clock."""
    abandoned = match.rounds is None and match.idle >= IDLE_ROUNDS
    return (
        match.advance is not None
        and match.has_enough
        and any(
            not m.house and (not m.resident or match.roster.has(match.roster.host))
            for m in match.roster.present
        )
        and not abandoned
    )


def waiting_for(match: Match) -> list[str]:
    """Those who have yet to say that they are ready for the next round."""
    return [member.id for member in deciders(match) if not member.ready]


def deciders(match: Match) -> list[Entrant]:
    """Those who begin a round by being ready. Once only house bots survive, the watchers do."""
    if match.status not in ("lobby", "between") or not match.settings.host_plays:
        return []
    people = match.roster.people
    return [member for member in people if not member.out] or people


def is_due(match: Match, now: int) -> bool:
    """Whether a round must begin now."""
    by_clock = match.next_at is not None and match.next_at <= now and not match.held_for
    return match.order == "begin" or by_clock or _all_ready(match)


def due_at(match: Match) -> int | None:
    """When the match next needs attention, if nobody does anything."""
    if match.over:
        return None
    times = [*match.roster.deadlines(match.handover), *match.held.values(), _dismissal_at(match)]
    times.append(0 if match.held_for else match.next_at or 0)
    times.append(match.ends_at + _ROUND_GRACE_MS if match.status == "playing" else 0)
    # Everybody may have been ready before the last round ended.
    times.append(match.active_at if _all_ready(match) else 0)
    return min(filter(None, times), default=None)


def _all_ready(match: Match) -> bool:
    people = deciders(match)
    ready = bool(people) and all(member.ready for member in people)
    return ready and match.has_enough and not (match.held_for or match.expected)
