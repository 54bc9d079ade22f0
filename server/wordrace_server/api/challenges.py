"""Routes of challenges and homework."""

from litestar import Response, get, patch, post
from litestar.params import FromPath, JSONBody

from wordrace.protocol import Challenge, ChallengeChanges, MemberName, NameHere, NewChallenge, View
from wordrace.protocol.lists import MAX_LIST_BODY_BYTES
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.games import AGAIN, own_game
from wordrace_server.api.problems import problems
from wordrace_server.store.records import MADE, TAKEN

_REFUSED = problems(403, 404, 409)
_CHALLENGE = "/v1/challenges/{id:str}"


@post(
    "/v1/challenges",
    security=TOKEN,
    responses=_REFUSED | problems(422),
    request_max_body_size=MAX_LIST_BODY_BYTES,
)
async def create_challenge(request: Call, data: JSONBody[NewChallenge]) -> Challenge:
    """Set a word, or homework, for others to play when they like. Its link is `/c/{id}`."""
    caller, node = await request.player(), request.node
    return await node.challenges.show(caller, await node.setting.create(caller, data))


@get(_CHALLENGE, security=MAYBE_TOKEN, responses=problems(404))
async def read_challenge(request: Call, id: FromPath[str]) -> Challenge:
    """How everyone did shows once you have finished it. In homework, only its maker sees that."""
    return await request.node.challenges.show(await request.caller(), id)


@patch(_CHALLENGE, security=TOKEN, responses=problems(403, 404))
async def change_challenge(
    request: Call, id: FromPath[str], data: JSONBody[ChallengeChanges]
) -> Challenge:
    """Its maker changes its title or its closing date, even after it has closed."""
    await request.node.setting.change(caller := await request.player(), id, data)
    return await request.node.challenges.show(caller, id)


@post(f"{_CHALLENGE}/play", security=TOKEN, responses=_REFUSED | AGAIN)
async def play_challenge(
    request: Call, id: FromPath[str], data: JSONBody[NameHere]
) -> Response[View]:
    """Your open game, or else that of your next word, or else your last. A new one answers 201."""
    caller = await request.player()
    async with request.node.open_games.turns.of(caller.player.id):
        game, new = await request.node.playing.play(caller, id, data.name)
    return await own_game(request, caller, request.node.live_games.get(game), new)


@post(f"{_CHALLENGE}/rename", status_code=200, security=TOKEN, responses=problems(403, 404))
async def rename_pupil(request: Call, id: FromPath[str], data: JSONBody[MemberName]) -> Challenge:
    """The maker of homework sets a pupil's name in it. The pupil cannot change it back."""
    await request.node.pupils.rename(caller := await request.player(), id, data.player, data.name)
    return await request.node.challenges.show(caller, id)


@get("/v1/me/challenges", security=TOKEN, responses=problems())
async def list_your_challenges(request: Call) -> list[Challenge]:
    """The 100 latest that you have made, newest first. Each leaves out its words and attempts."""
    return await request.node.challenges.listed((await request.player()).player.id, MADE)


@get("/v1/me/homework", security=TOKEN, responses=problems())
async def list_your_homework(request: Call) -> list[Challenge]:
    """The 100 latest that you have begun, newest first, with how many words you have `done`."""
    return await request.node.challenges.listed((await request.player()).player.id, TAKEN)


ROUTES = [
    *(create_challenge, read_challenge, change_challenge, play_challenge, rename_pupil),
    *(list_your_challenges, list_your_homework),
]
