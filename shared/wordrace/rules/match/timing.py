"""What happens to a match by itself: who is away, who hosts, and when a round or the end is due."""

from collections.abc import Collection

from msgspec.structs import replace

from wordrace.rules.absence import absences, overdue
from wordrace.rules.match.roster import ended
from wordrace.rules.match.scoring import is_decided
from wordrace.rules.match.state import Match, Member

#: Somebody who has only used REST is never away, so an endless match stops when nobody plays.
IDLE_ROUNDS = 20
#: After an outage, the first two to reconnect must not knock out everybody else.
_GATHER_MS = 5000
#: A game reports its own end. The match looks for itself this much later, in case that was lost.
_ROUND_GRACE_MS = 2000


def attend(match: Match, were: Collection[str], are: Collection[str], now: int) -> Match:
    """The members with a socket in the match have changed from `were` to `are`."""
    were = [id for id in were if match.is_member(id)]
    absent = absences(match.absent, were, are, now + match.away_ms)
    return match if match.over or absent == match.absent else replace(match, absent=absent)


def advance(match: Match, now: int) -> Match:
    """Apply the clock, and whatever follows from the last command."""
    if match.over:
        return match
    if (away := overdue(match.absent, now)) != match.away:
        match = replace(match, away=away)
        for member in match.members:
            if member.ready and member.id in away:
                match = match.with_member(replace(member, ready=False))
    if (at := _hands_over_at(match)) is not None and at <= now:
        match = replace(match, host=_people(match)[0].id)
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


def advances(match: Match) -> bool:
    """Whether the next round may begin by the clock."""
    abandoned = match.rounds is None and match.idle >= IDLE_ROUNDS
    return match.advance is not None and match.has_enough and bool(_people(match)) and not abandoned


def waiting_for(match: Match) -> list[str]:
    """Those who have yet to say that they are ready for the next round."""
    return [member.id for member in deciders(match) if not member.ready]


def deciders(match: Match) -> list[Member]:
    """Those who begin a round by being ready. Once only house bots survive, the watchers do."""
    if match.status not in ("lobby", "between") or not match.settings.host_plays:
        return []
    people = _people(match)
    return [member for member in people if not member.out] or people


def is_due(match: Match, now: int) -> bool:
    """Whether a round must begin now."""
    if match.order == "begin" or (match.next_at is not None and match.next_at <= now):
        return True
    return _all_ready(match)


def due_at(match: Match) -> int | None:
    """When the match next needs attention, if nobody does anything."""
    if match.over:
        return None
    times = [at for id, at in match.absent.items() if id not in match.away]
    times.append(match.ends_at + _ROUND_GRACE_MS if match.status == "playing" else 0)
    times += [_hands_over_at(match) or 0, match.next_at or 0]
    # Everybody may have been ready before the last round ended.
    times.append(match.active_at if _all_ready(match) else 0)
    return min(filter(None, times), default=None)


def _all_ready(match: Match) -> bool:
    people = deciders(match)
    return bool(people) and all(member.ready for member in people) and match.has_enough


def _people(match: Match) -> list[Member]:
    return [member for member in match.present if not member.house]


def _hands_over_at(match: Match) -> int | None:
    """A host who plays hands over on leaving, or after twice the time that makes them away."""
    if not match.settings.host_plays:
        return None
    left = not match.is_member(match.host)
    if not (left or match.host in match.away) or not _people(match):
        return None
    return match.active_at if left else match.absent[match.host] + match.away_ms
