"""The reports that both modes offer from a game."""

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace_client.terminal import reports
from wordrace_client.terminal.sitting import Sitting


async def review(sitting: Sitting) -> RenderableType:
    return reports.review_report(await sitting.client.review(sitting.view.id), _you(sitting))


async def everyone(sitting: Sitting) -> RenderableType:
    challenge = await sitting.client.challenge(sitting.view.challenge or "")
    return reports.challenge_report(challenge, _you(sitting), sitting.client.now())


async def stats(sitting: Sitting) -> RenderableType:
    client = sitting.client
    return reports.stats_report(await client.stats(), (await client.info()).today, client.now())


async def leaders(sitting: Sitting) -> RenderableType:
    client, you = sitting.client, _you(sitting)
    parts = [reports.daily_report(await client.daily_leaderboard(), you)]
    for heading, bots in (("Ratings: people", False), ("Ratings: bots", True)):
        board = await client.leaderboard(bots=bots)
        parts += ["", Text(heading, "bold"), reports.leaderboard_report(board, you)]
    return Group(*parts)


def _you(sitting: Sitting) -> str | None:
    return sitting.client.player.id if sitting.client.player else None
