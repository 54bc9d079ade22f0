"""What is open to somebody in a match. Clients offer exactly these, and the rules accept them."""

from collections.abc import Callable

from wordrace.refusals import Refusal
from wordrace.rules.match.entry import check_entry, check_room
from wordrace.rules.match.state import Match
from wordrace.rules.match.timing import deciders


def actions(match: Match, player: str | None) -> tuple[str, ...]:
    hosting, inside = match.roster.is_host(player) and not match.over, match.roster.includes(player)
    paused = match.status in ("lobby", "between")
    decider = next((member for member in deciders(match) if member.id == player), None)
    offered = {
        "join": not inside and _passes(check_entry, match, player),
        "ready": decider and not decider.ready,
        "unready": decider and decider.ready,
        "next": hosting and paused and match.has_enough,
        "end_round": hosting and not paused,
        "change": hosting and paused,
        "lock": hosting and not match.locked,
        "unlock": hosting and match.locked,
        "add_bot": hosting and _passes(check_room, match, None),
        "kick": hosting and match.roster.can_kick(player),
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
