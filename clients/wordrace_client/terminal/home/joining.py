"""The one field that takes any link or code."""

from functools import partial

from wordrace_client import Link
from wordrace_client.terminal import opening, spoilers
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.league import join_league
from wordrace_client.terminal.home.page import Question
from wordrace_client.terminal.locating import locate, read_link

_FIELD = Question("Join", "Type or paste the link or code of a race, match, challenge or league.")


async def join(home: Home, pasted: str = "") -> None:
    async def find(typed: str) -> tuple[Link, Link]:
        given = read_link(typed)
        async with home.reading(given) as client:
            return given, await locate(client, given)

    if not (found := await home.ask(_FIELD._replace(typed=pasted), find)):
        return
    given, link = found
    if link.kind == "league":
        await join_league(home, link)
    elif link.kind != "challenge" or await _goes_ahead(home, link):
        await home.play(partial(opening.join, link=given), given)


async def _goes_ahead(home: Home, challenge: Link) -> bool:
    async with home.acting(challenge) as client:
        question = await spoilers.before_joining(client, challenge)
    return not question or await home.confirm("Challenge", question, "Not yet", "Play it")
