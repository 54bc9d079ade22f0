"""The reports that both modes offer from a game."""

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace_client import reports
from wordrace_client.terminal.session import Session


async def review(session: Session) -> RenderableType:
    return reports.review_report(await session.client.review(session.view.id), _you(session))


async def everyone(session: Session) -> RenderableType:
    challenge = await session.client.challenge(session.view.challenge or "")
    return reports.challenge_report(challenge, _you(session), session.client.now())


async def stats(session: Session) -> RenderableType:
    client = session.client
    return reports.stats_report(await client.stats(), (await client.info()).today, client.now())


async def leaders(session: Session) -> RenderableType:
    client, you = session.client, _you(session)
    parts = [reports.daily_report(await client.daily_leaderboard(), you)]
    for heading, bots in (("Ratings: people", False), ("Ratings: bots", True)):
        board = await client.leaderboard(bots=bots)
        parts += ["", Text(heading, "bold"), reports.leaderboard_report(board, you)]
    return Group(*parts)


def _you(session: Session) -> str | None:
    return session.client.player.id if session.client.player else None
