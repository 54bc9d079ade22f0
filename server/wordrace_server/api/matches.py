"""Routes of matches, and of the codes and lists that lead to one."""

import re

from litestar import get, patch, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, JSONBody

from wordrace import protocol
from wordrace.protocol import (
    Destination,
    LookUp,
    MatchChanges,
    MatchCommand,
    MatchView,
    MatchWords,
    NewMatch,
)
from wordrace.protocol.lists import MAX_LIST_BODY_BYTES
from wordrace.protocol.match_commands import MATCH_COMMANDS
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.commands import command_route
from wordrace_server.api.problems import problems

_REFUSED = problems(403, 404, 409)
_MATCH = "/v1/matches/{id:str}"


async def _act(request: Call, command: MatchCommand) -> MatchView:
    caller, matches = await request.player(), request.node.matches
    live = await matches.act(caller, await matches.find(caller, command.match), command)
    return live.view(caller.id)


def _command_route(command: type[MatchCommand]) -> HTTPRouteHandler:
    name = re.sub(r"\B(?=[A-Z])", "_", command.__name__).lower()
    return command_route("/v1/matches", command, name, _act, _REFUSED)


@post(
    "/v1/matches",
    security=TOKEN,
    responses=problems(404),
    request_max_body_size=MAX_LIST_BODY_BYTES,
)
async def create_match(request: Call, data: JSONBody[NewMatch]) -> MatchView:
    """Make a match and host it. Its link is `/m/{id}`."""
    caller = await request.player()
    return (await request.node.matches.create(caller, data)).view(caller.id)


@get(_MATCH, security=MAYBE_TOKEN, responses=problems(404))
async def read_match(request: Call, id: FromPath[str]) -> MatchView:
    """Anybody with the link can read it."""
    caller = await request.caller()
    return (await request.node.matches.read(caller, id)).view(caller.id)


@patch(_MATCH, security=TOKEN, responses=_REFUSED, request_max_body_size=MAX_LIST_BODY_BYTES)
async def change_match(request: Call, id: FromPath[str], data: JSONBody[MatchChanges]) -> MatchView:
    """The host changes it. During a round, only `title`, `advance` and `locked` can change."""
    return await _act(request, protocol.ChangeMatch(id, data))


@get(f"{_MATCH}/words", security=TOKEN, responses=problems(403, 404))
async def read_words_to_come(request: Call, id: FromPath[str]) -> MatchWords:
    """Only for whoever gave them."""
    return await request.node.matches.words(await request.player(), id)


@get("/v1/me/matches", security=TOKEN, responses=problems())
async def list_your_matches(request: Call) -> list[MatchView]:
    """The 50 latest that you host or are in, unfinished ones first."""
    return await request.node.memberships.views((await request.player()).player.id)


@get("/v1/codes/{code:str}", responses=problems(404))
async def look_up_code(request: Call, code: FromPath[str]) -> Destination:
    """Whether a code is that of a game, a challenge, a match or a league."""
    return await request.node.destinations.find(request.stranger, code)


@post("/v1/codes", status_code=200, responses=problems(404))
async def look_up_typed_code(request: Call, data: JSONBody[LookUp]) -> Destination:
    """Look up what a person typed. It may be a sign-in code, which must stay out of URLs."""
    return await request.node.destinations.find(request.stranger, data.code)


ROUTES = [
    *(create_match, read_match, change_match, *map(_command_route, MATCH_COMMANDS)),
    read_words_to_come,
    *(list_your_matches, look_up_code, look_up_typed_code),
]
