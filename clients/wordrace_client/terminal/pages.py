"""The reports that both modes offer from a game."""

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace_client.terminal import league_reports, match_wording, reports, sharing
from wordrace_client.terminal.drawing.lines import stacked
from wordrace_client.terminal.drawing.qr import qr_lines
from wordrace_client.terminal.sitting import Sitting
from wordrace_client.terminal.wording import in_capitals


async def review(sitting: Sitting) -> RenderableType:
    client = sitting.client
    return reports.review_report(await client.review(sitting.view.id), client.player_id)


async def everyone(sitting: Sitting) -> RenderableType:
    challenge = await sitting.client.challenge(sitting.view.challenge or "")
    return reports.challenge_report(challenge, sitting.client.player_id, sitting.client.now())


async def invitation(sitting: Sitting) -> RenderableType:
    link = sharing.invitation(sitting)
    return Group(Text(link.url, "bold"), stacked(qr_lines(link.url)), Text(link.advice))


async def words(sitting: Sitting) -> RenderableType:
    view = sitting.match.view
    words = await sitting.client.words_to_come(view.id)
    to_come = ", ".join(in_capitals(word, view.settings.language) for word in words)
    said = [sitting.list_report, match_wording.any_letters(view), f"To come: {to_come or 'none'}"]
    return Text("\n".join(filter(None, said)))


async def stats(sitting: Sitting) -> RenderableType:
    client, series = sitting.client, _series(sitting)
    figures, info = await client.stats(dictionary=series), await client.info()
    return reports.stats_report(figures, info.today, client.now(), series)


async def leagues(sitting: Sitting) -> RenderableType:
    tables = map(league_reports.league_report, await league_reports.own_leagues(sitting.client))
    return Group(*[part for table in tables for part in ("", table)][1:])


async def leaders(sitting: Sitting) -> RenderableType:
    client, you = sitting.client, sitting.client.player_id
    series = _series(sitting)
    parts = [reports.daily_report(await client.daily_leaderboard(dictionary=series), you, series)]
    for heading, bots in (("Ratings: people", False), ("Ratings: bots", True)):
        board = await client.leaderboard(bots=bots)
        parts += ["", Text(heading, "bold"), reports.leaderboard_report(board, you)]
    return Group(*parts)


def _series(sitting: Sitting) -> str | None:
    """The daily on the table, or else that of the game's language. A file has no daily to show."""
    settings = sitting.view.settings
    if settings.mode == "daily" or settings.dictionary not in sitting.info.languages:
        return settings.series
    return None if settings.dictionary == sitting.info.daily_dictionary else settings.dictionary
