"""What a player takes from a session: its link, its result and the way back."""

import shlex
from collections.abc import Iterator

from wordrace.protocol import Challenge, MatchView, View
from wordrace.text import printable
from wordrace_client import Invitation, links
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text import homework, match_wording, wording


def invitation(session: Session) -> Invitation:
    kind: links.Kind = "match" if session.in_match else "game"
    return links.invitation(session.client.server, session.info, kind, session.hosted.id)


def link_advice(session: Session) -> str:
    """Who can open the link. The server that this game is on must stop before a wider one."""
    link, lobby = invitation(session), session.lobby
    if link.reach == "computer" and lobby.viewer == lobby.host:
        return f"{link.advice} Quit first; `wordrace {lobby.kind}` then brings you back."
    return link.advice


def match_result(session: Session, match: MatchView | None = None) -> str:
    match = match or session.match.view
    link = links.invitation(session.client.server, session.info, "match", match.id)
    return match_wording.share_text(match, link.url)


def game_result(session: Session, view: View) -> str:
    text = view.share_text(session.high_contrast)
    if session.daily and session.daily.linked:
        text += f"\n\n{links.daily(session.client.server, session.info, view.settings)}"
    return "\n".join(map(printable, text.split("\n")))


async def toggle_link(session: Session) -> None:
    assert session.daily
    session.daily.linked = not session.daily.linked
    has = "now has" if session.daily.linked else "no longer has"
    session.tell(f"The result that you share {has} the puzzle's link.")


def results(session: Session) -> Iterator[str]:
    """What the full screen prints when it has closed, so that it can be copied."""
    yield from (f"{match_result(session, match)}\n" for match in session.earlier_matches)
    if session.offers("share"):
        yield f"{match_result(session)}\n"
    if result := session.last_result:
        lines = wording.outcome(result), wording.clue_line(result), wording.meaning_line(result)
        said = "\n".join(filter(None, lines))
        yield f"{said}\n\n{game_result(session, result)}\n"
        if session.daily and session.daily.settled:
            yield "\n".join([session.daily.summary(), *session.daily.standings])


def farewell(session: Session, profile: str = "default") -> str:
    # Under another profile, the way back would lead in as another player.
    as_me = f" --profile {shlex.quote(printable(profile))}" * (profile != "default")
    if session.ended or session.phase == "queue":
        return session.ended or "You left the queue."
    if session.homework:
        return _homework_farewell(session, session.homework, as_me)
    link = invitation(session).url
    back = f"To return{', choose Resume or run' * session.from_home}: wordrace join {link}{as_me}"
    if session.in_match and session.offers("leave"):
        clock = ", and the clock is running" * (session.phase == "play")
        wait = match_wording.own_hold(session.match.view)
        return " ".join(filter(None, [f"You are still in the match{clock}.", wait, back]))
    if session.in_match:
        kept = wording.kept_until(session.match.view.expires_at)
        return f"{kept} To see them: wordrace results {link}{as_me}" * session.offers("results")
    view = session.view
    if view.settings.mode != "race":
        how = "." if session.from_home else ": the same command resumes it."
        return f"Your game is saved{how}" if session.phase == "play" else ""
    if session.phase == "play":
        return f"The clock is still running. {back}"
    if session.may("resign"):
        return f"The race is still open. {back}"
    return f"To see it again: wordrace replay {link}" if view.status == "finished" else ""


def _homework_farewell(session: Session, of: Challenge, as_me: str) -> str:
    link = links.invitation(session.client.server, session.info, "challenge", of.id)
    done = session.view.round - (not session.view.over)
    what = "carry on" if done < of.word_count else "see your summary"
    how = ", choose Homework or run" * session.from_home
    return f"{homework.progress(done, of.word_count)} To {what}{how}: wordrace join {link}{as_me}"
