"""Routes of games and challenges."""

from litestar import Response, get, post
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody

from wordrace import protocol
from wordrace.protocol import Challenge, GameCommand, NewChallenge, Replay, Review, View
from wordrace.protocol.to_server import GAME_COMMANDS
from wordrace.rules import Options
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.commands import command_route
from wordrace_server.api.problems import problems
from wordrace_server.services.caller import Caller
from wordrace_server.services.games.live_game import LiveGame

_REFUSED = problems(403, 404, 409)
_AGAIN = {200: ResponseSpec(View, generate_examples=False, description="The same game as before")}


async def _view(request: Call, caller: Caller, live: LiveGame) -> View:
    return live.view(caller.id, await request.node.spoilers.knows_word(caller.id, live.state))


async def _act(request: Call, command: GameCommand) -> View:
    caller, games = await request.player(), request.node.games
    live = await games.act(caller, await games.find(caller, command.game), command)
    return await _view(request, caller, live)


async def _own_game(request: Call, caller: Caller, live: LiveGame, new: bool) -> Response[View]:
    if not new or live.value is None:
        await request.node.games.read(caller, live.id)
    return Response(await _view(request, caller, live), status_code=201 if new else 200)


@post("/v1/games", security=TOKEN, responses=problems(422) | _AGAIN)
async def create_game(request: Call, data: JSONBody[Options]) -> Response[View]:
    """Make a game and host it. A daily that was asked for before answers 200."""
    caller = await request.player()
    return await _own_game(request, caller, *await request.node.create_game(caller, data))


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


@post("/v1/challenges", security=TOKEN, responses=_REFUSED | problems(422))
async def create_challenge(request: Call, data: JSONBody[NewChallenge]) -> Challenge:
    """Set a word for friends to play when they like. Its link is `/c/{id}`."""
    return await request.node.challenges.create(await request.player(), data)


@get("/v1/challenges/{id:str}", security=MAYBE_TOKEN, responses=problems(404))
async def read_challenge(request: Call, id: FromPath[str]) -> Challenge:
    """How everyone did shows once you have finished it."""
    return await request.node.challenges.show(await request.caller(), id)


@post("/v1/challenges/{id:str}/play", security=TOKEN, responses=_REFUSED | _AGAIN)
async def play_challenge(request: Call, id: FromPath[str]) -> Response[View]:
    """Your one attempt. Asked for again, it answers 200."""
    caller = await request.player()
    async with request.node.open_games.turns.of(caller.player.id):
        game, new = await request.node.challenges.play(caller, id)
    return await _own_game(request, caller, request.node.live_games.get(game), new)


@get("/v1/me/challenges", security=TOKEN, responses=problems())
async def list_your_challenges(request: Call) -> list[Challenge]:
    """The 100 latest that you have made, newest first. Each leaves out its word and attempts."""
    return await request.node.challenges.made_by((await request.player()).player.id)


ROUTES = [
    *(create_game, read_game, *map(_command_route, GAME_COMMANDS)),
    *(review, replay, create_challenge, read_challenge, play_challenge, list_your_challenges),
]
