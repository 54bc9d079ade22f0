"""Routes of games."""

from litestar import Response, get, post
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody

from wordrace import protocol
from wordrace.protocol import GameCommand, Replay, Review, View
from wordrace.protocol.to_server import GAME_COMMANDS
from wordrace.rules import Options
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.commands import command_route
from wordrace_server.api.problems import problems
from wordrace_server.services.caller import Caller
from wordrace_server.services.games.live_game import LiveGame

_REFUSED = problems(403, 404, 409)
AGAIN = {200: ResponseSpec(View, generate_examples=False, description="The same game as before")}


async def _view(request: Call, caller: Caller, live: LiveGame) -> View:
    return live.view(caller.id, await request.node.spoilers.knows_word(caller.id, live.state))


async def _act(request: Call, command: GameCommand) -> View:
    caller, games = await request.player(), request.node.games
    live = await games.act(caller, await games.find(caller, command.game), command)
    return await _view(request, caller, live)


async def own_game(request: Call, caller: Caller, live: LiveGame, new: bool) -> Response[View]:
    if not new or live.value is None:
        await request.node.games.read(caller, live.id)
    return Response(await _view(request, caller, live), status_code=201 if new else 200)


@post("/v1/games", security=TOKEN, responses=problems(422) | AGAIN)
async def create_game(request: Call, data: JSONBody[Options]) -> Response[View]:
    """Make a game and host it. A daily that was asked for before answers 200."""
    caller = await request.player()
    return await own_game(request, caller, *await request.node.create_game(caller, data))


@get("/v1/games/{id:str}", security=MAYBE_TOKEN, responses=problems(404))
async def read_game(request: Call, id: FromPath[str]) -> View:
    """Without a token, or without a seat, this is a spectator's view."""
    caller = await request.caller()
    return await _view(request, caller, await request.node.games.read(caller, id))


def _command_route(command: type[GameCommand]) -> HTTPRouteHandler:
    responses = _REFUSED | (problems(422) if command is protocol.Guess else {})
    return command_route("/v1/games", command, str(command.__struct_config__.tag), _act, responses)


@get("/v1/games/{id:str}/review", security=MAYBE_TOKEN, responses=_REFUSED)
async def review(request: Call, id: FromPath[str]) -> Review:
    """Skill and luck for every row of a finished game."""
    return await request.node.reviews.review(await request.caller(), id)


@get("/v1/games/{id:str}/replay", security=MAYBE_TOKEN, responses=_REFUSED)
async def replay(request: Call, id: FromPath[str]) -> Replay:
    """A finished game, whole, to play back and verify offline."""
    return await request.node.reviews.replay(await request.caller(), id)


ROUTES = [
    *(create_game, read_game, *map(_command_route, GAME_COMMANDS)),
    *(review, replay),
]
