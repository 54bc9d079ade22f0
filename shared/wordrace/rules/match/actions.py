"""What is open to somebody in a match. Clients offer exactly these, and the rules accept them."""

from collections.abc import Callable

from wordrace.refusals import Refusal
from wordrace.rules.match.again import check_again
from wordrace.rules.match.entry import check_entry, check_room
from wordrace.rules.match.hosting import heirs
from wordrace.rules.match.state import Match, MatchAction
from wordrace.rules.match.timing import deciders


def actions(match: Match, player: str | None) -> tuple[MatchAction, ...]:
    roster = match.roster
    hosting, inside = roster.is_host(player) and not match.over, roster.includes(player)
    paused = match.status in ("lobby", "between")
    decider = next((member for member in deciders(match) if member.id == player), None)
    seated = roster.is_member(player) or (inside and not match.settings.host_plays)
    alone = match.status == "lobby" and len(roster.present) < 2 and hosting
    offered: dict[MatchAction, object] = {
        "again": match.over and _passes(check_again, match, player),
        "join": not seated and _passes(check_entry, match, player),
        "ready": decider and not decider.ready and not alone,
        "unready": decider and decider.ready,
        "next": hosting and paused and match.has_enough and not match.lacks_final,
        "end_round": hosting and not paused,
        "change": hosting and paused,
        "lock": hosting and not match.locked,
        "unlock": hosting and match.locked,
        "add_bot": hosting and _passes(check_room, match, None),
        "kick": hosting and roster.can_kick(player),
        "readmit": hosting and roster.readmissible,
        "rename": roster.is_host(player) and roster.members,
        "host": hosting and not roster.stands_in_for and heirs(match),
        "team": match.teams and match.status == "lobby" and roster.is_member(player),
        "move": match.teams and hosting and paused,
        "end": hosting,
        "leave": inside and not match.over,
        "results": match.counted and match.overseer in (None, player),
        "share": match.status == "finished",
    }
    return tuple([action for action, open in offered.items() if open])


def _passes(check: Callable[[Match, str | None], None], match: Match, player: str | None) -> bool:
    try:
        check(match, player)
    except Refusal:
        return False
    return True
