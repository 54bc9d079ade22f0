"""Routes of the bots that a host can add."""

from litestar import get
from litestar.params import FromPath

from wordrace.protocol import BotList, BotPage
from wordrace_server.api.call import MAYBE_TOKEN, Call
from wordrace_server.api.players import leaderboard_viewer
from wordrace_server.api.problems import problems


@get("/v1/bots", security=MAYBE_TOKEN, responses=problems())
async def list_bots(request: Call) -> BotList:
    """The house bots, and those that are serving. On a private server, it needs a token."""
    await (request.player() if request.node.settings.is_private else request.reader())
    return await request.node.bots.listing()


@get("/v1/bots/{id:str}", security=MAYBE_TOKEN, responses=problems(403, 404))
async def read_bot(request: Call, id: FromPath[str]) -> BotPage:
    """A bot's rating, its record against each rival, and its latest games on the ladder."""
    await leaderboard_viewer(request)
    return await request.node.bots.page(id)


ROUTES = [list_bots, read_bot]
