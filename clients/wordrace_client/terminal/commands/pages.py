"""The reports that both modes offer from a game."""

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace.protocol import Replay
from wordrace.protocol.replay import BadReplay, verify
from wordrace_client import BadReply
from wordrace_client.terminal.drawing.lines import qr_lines, stacked
from wordrace_client.terminal.session import Session, sharing
from wordrace_client.terminal.text import homework, league_reports, match_wording, reports
from wordrace_client.terminal.text.wording import in_capitals


async def review(session: Session) -> RenderableType:
    client = session.client
    return reports.review_report(await client.review(session.view.id), client.player_id)


async def replay(session: Session) -> Replay:
    found = await session.client.replay(session.view.id)
    try:
        verify(found)
    except BadReplay as fault:
        raise BadReply(str(fault)) from None
    return found


async def everyone(session: Session) -> RenderableType:
    challenge = await session.client.challenge(session.view.challenge or "")
    return homework.report(challenge, session.client.player_id, session.client.now())


async def invitation(session: Session) -> RenderableType:
    link = sharing.invitation(session)
    return Group(Text(link.url, "bold"), stacked(qr_lines(link.url)), Text(link.advice))


async def words(session: Session) -> RenderableType:
    view = session.match.view
    words = await session.client.words_to_come(view.id)
    to_come = ", ".join(in_capitals(word, view.settings.language) for word in words)
    said = [session.list_report, match_wording.any_letters(view), f"To come: {to_come or 'none'}"]
    return Text("\n".join(filter(None, said)))


async def stats(session: Session) -> RenderableType:
    client, series = session.client, _series(session)
    figures, info = await client.stats(dictionary=series), await client.info()
    return reports.stats_report(figures, info.today, client.now(), series)


async def leagues(session: Session) -> RenderableType:
    tables = map(league_reports.league_report, await league_reports.own_leagues(session.client))
    return Group(*[part for table in tables for part in ("", table)][1:])


async def leaders(session: Session) -> RenderableType:
    client, you = session.client, session.client.player_id
    series = _series(session)
    parts = [reports.daily_report(await client.daily_leaderboard(dictionary=series), you, series)]
    for heading, bots in (("Ratings: people", False), ("Ratings: bots", True)):
        board = await client.leaderboard(bots=bots)
        parts += ["", Text(heading, "bold"), reports.leaderboard_report(board, you)]
    return Group(*parts)


def _series(session: Session) -> str | None:
    """The daily in sight, or else that of the game's language. A file has no daily to show."""
    if session.shown is None:
        return None
    settings = session.view.settings
    if settings.mode == "daily" or settings.dictionary not in session.info.languages:
        return settings.series
    return None if settings.dictionary == session.info.daily_dictionary else settings.dictionary
