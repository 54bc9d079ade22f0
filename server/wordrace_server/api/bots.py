"""Routes of the bots that a host can add."""

from litestar import get

from wordrace.protocol import BotList
from wordrace_server.api.call import MAYBE_TOKEN, Call
from wordrace_server.api.problems import problems


@get("/v1/bots", security=MAYBE_TOKEN, responses=problems())
async def list_bots(request: Call) -> BotList:
    """The house bots, and those that are serving. With an access code, it needs a token."""
    await (request.player() if request.node.settings.access_code else request.reader())
    return await request.node.bots.listing()


ROUTES = [list_bots]
