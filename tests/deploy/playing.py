"""The race that every way of hosting must carry."""

import asyncio
import re
from contextlib import asynccontextmanager

import httpx

from wordrace_client import Client

#: Ways to spell /metrics that a proxy or the server might take for it.
METRICS_PATHS = (
    *("/metrics", "/metrics/", "//metrics", "/metrics//", "/metrics?x=1", "/%6detrics"),
    *("/%2Fmetrics", "/metrics%2F", "/./metrics", "/v1/../metrics", "/Metrics", "/metrics;x"),
)


def fetch(url, path):
    """Sends `path` as it is written: httpx would tidy it."""
    target = httpx.URL(url).raw_path.rstrip(b"/") + path.encode()
    with httpx.Client(trust_env=False, timeout=30) as http:
        return http.get(url, extensions={"target": target})


def page_script(url):
    """Fetches the script that the home page names."""
    return fetch(url, re.search(r'src="\.(/static/.*?)"', fetch(url, "/").text)[1])


@asynccontextmanager
async def racing(url, other_url=None):
    """Ada's and Bob's sides of a race on "crane" that has begun, and their clients."""
    async with Client(url, name="Ada") as ada, Client(other_url or url, name="Bob") as bob:
        hers = await ada.create(mode="race", word="crane", countdown=0)
        his = await bob.join(hers.id)
        await asyncio.gather(hers.ready(), his.ready())
        await asyncio.gather(hers.started(), his.started())
        yield hers, his, (ada, bob)


async def guess_and_see(game, rivals_game, word):
    """The rival learns of the guess by a push alone."""
    rows = len((await game.guess(word)).me.rows)
    async with asyncio.timeout(30):
        await rivals_game.wait_for(lambda view: len(view.rivals[0].rows) == rows)


async def finish(hers, his):
    """Ada wins. Returns the words of both boards, on which both sides agree."""
    await hers.guess("crane")
    await his.guess("crane")
    async with asyncio.timeout(30):
        views = await asyncio.gather(hers.finished(), his.finished())
    boards = [[[row.word for row in player.rows] for player in view.players] for view in views]
    assert boards[0] == boards[1]
    assert [view.winner for view in views] == [hers.view.you] * 2
    return boards[0]
