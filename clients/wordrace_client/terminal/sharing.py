"""What a player sends to others from a sitting: its link and its result."""

from wordrace.protocol import View
from wordrace.rules import printable, share_text
from wordrace_client import Invitation, links
from wordrace_client.terminal import match_wording
from wordrace_client.terminal.sitting import Sitting


def invitation(sitting: Sitting) -> Invitation:
    if sitting.in_match:
        return links.invitation(sitting.client.server, sitting.info, "match", sitting.match.id)
    return links.invitation(sitting.client.server, sitting.info, "game", sitting.view.id)


def link_advice(sitting: Sitting) -> str:
    """Who can open the link. The server that this game is on must stop before a wider one."""
    link, command = invitation(sitting), "match" if sitting.in_match else "race"
    host = (sitting.match if sitting.in_match else sitting.game).view.host
    if link.reach == "computer" and sitting.client.player_id == host:
        return f"{link.advice} Quit first; `wordrace {command}` then brings you back."
    return link.advice


def match_result(sitting: Sitting) -> str:
    return match_wording.share_text(sitting.match.view, invitation(sitting).url)


def game_result(sitting: Sitting, view: View) -> str:
    text = share_text(view.settings, view.me.rows if view.me else [], sitting.high_contrast)
    return "\n".join(map(printable, text.split("\n")))
