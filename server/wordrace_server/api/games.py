"""Routes of games and challenges."""

from litestar import Response, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath

from wordrace import protocol
from wordrace.protocol import (
    Challenge,
    GameCommand,
    KickPlayer,
    NewBot,
    NewChallenge,
    NewGuess,
    Replay,
    Review,
    View,
)
from wordrace.rules import Options
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.problems import problems
from wordrace_server.services.context import Caller
from wordrace_server.services.games.live_game import Room

_REFUSED = problems(403, 404, 409)
_AGAIN = {200: ResponseSpec(View, generate_examples=False, description="The same game as before")}


async def _view(request: Call, caller: Caller, room: Room) -> View:
    knows_word = await request.node.spoilers.knows_word(caller.id, room.game)
    return room.view(caller.id, knows_word)


async def _act(request: Call, command: GameCommand) -> View:
    caller, games = await request.player(), request.node.games
    room = await games.act(caller, await games.find(caller, command.game), command)
    return await _view(request, caller, room)


async def _own_game(request: Call, caller: Caller, room: Room, new: bool) -> Response[View]:
    if not new or room.value is None:
        await request.node.games.read(caller, room.id)
    return Response(await _view(request, caller, room), status_code=201 if new else 200)


@post("/v1/games", security=TOKEN, responses=problems(422) | _AGAIN)
async def create_game(request: Call, data: Options) -> Response[View]:
    """Make a game and host it. A daily that was asked for before answers 200."""
    caller = await request.player()
    return await _own_game(request, caller, *await request.node.create_game(caller, data))


@get("/v1/games/{id:str}", security=MAYBE_TOKEN, responses=problems(404))
async def read_game(request: Call, id: FromPath[str]) -> View:
    """Without a token, or without a seat, this is a spectator's view."""
    caller = await request.caller()
    return await _view(request, caller, await request.node.games.read(caller, id))


@post(
    "/v1/games/{id:str}/guesses",
    status_code=200,
    security=TOKEN,
    responses=_REFUSED | problems(422),
)
async def guess(request: Call, id: FromPath[str], data: NewGuess) -> View:
    """Play a word. With its `row` it is safe to repeat."""
    return await _act(request, protocol.Guess(id, data.word, data.row))


@post("/v1/games/{id:str}/join", status_code=200, security=TOKEN, responses=_REFUSED)
async def join(request: Call, id: FromPath[str]) -> View:
    """Take a seat in a race's lobby."""
    return await _act(request, protocol.Join(id))


@post("/v1/games/{id:str}/ready", status_code=200, security=TOKEN, responses=_REFUSED)
async def ready(request: Call, id: FromPath[str]) -> View:
    """The race begins when every seat is taken and ready."""
    return await _act(request, protocol.Ready(id))


@post("/v1/games/{id:str}/start", status_code=200, security=TOKEN, responses=_REFUSED)
async def start(request: Call, id: FromPath[str]) -> View:
    """The host begins the race with at least two seated."""
    return await _act(request, protocol.Start(id))


@post("/v1/games/{id:str}/resign", status_code=200, security=TOKEN, responses=_REFUSED)
async def resign(request: Call, id: FromPath[str]) -> View:
    """Give up the board or, in the lobby, the seat."""
    return await _act(request, protocol.Resign(id))


@post("/v1/games/{id:str}/rematch", status_code=200, security=TOKEN, responses=_REFUSED)
async def rematch(request: Call, id: FromPath[str]) -> View:
    """The view of the one next game."""
    return await _act(request, protocol.Rematch(id))


@post("/v1/games/{id:str}/kick", status_code=200, security=TOKEN, responses=_REFUSED)
async def kick(request: Call, id: FromPath[str], data: KickPlayer) -> View:
    """The host frees a seat in the lobby."""
    return await _act(request, protocol.Kick(id, data.player))


@post("/v1/games/{id:str}/bots", status_code=200, security=TOKEN, responses=_REFUSED)
async def add_bot(request: Call, id: FromPath[str], data: NewBot) -> View:
    """The host seats a house bot. Each repeat seats another."""
    return await _act(request, protocol.AddBot(id, data.bot))


@get("/v1/games/{id:str}/review", security=MAYBE_TOKEN, responses=_REFUSED)
async def review(request: Call, id: FromPath[str]) -> Review:
    """Skill and luck for every row of a finished game."""
    return await request.node.reviews.review(await request.caller(), id)


@get("/v1/games/{id:str}/replay", security=MAYBE_TOKEN, responses=_REFUSED)
async def replay(request: Call, id: FromPath[str]) -> Replay:
    """A finished game, whole, to play back and verify offline."""
    return await request.node.reviews.replay(await request.caller(), id)


@post("/v1/challenges", security=TOKEN, responses=_REFUSED | problems(422))
async def create_challenge(request: Call, data: NewChallenge) -> Challenge:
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
    game, new = await request.node.challenges.play(caller, id)
    return await _own_game(request, caller, request.node.rooms.get(game), new)


ROUTES = [
    *(create_game, read_game, guess, join, ready, start, resign, rematch, kick, add_bot),
    *(review, replay, create_challenge, read_challenge, play_challenge),
]
