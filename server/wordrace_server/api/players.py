"""Routes of players, their past and the leaderboards."""

from typing import Annotated

from litestar import delete, get, patch, post
from litestar.params import FromQuery, JSONBody, QueryParameter

from wordrace.protocol import (
    Code,
    Credentials,
    DailyLeaderboard,
    Day,
    Devices,
    Done,
    History,
    Leaderboard,
    NewName,
    NewPlayer,
    Player,
    Reset,
    SignIn,
    Stats,
)
from wordrace.refusals import Unauthorized
from wordrace.rules.settings import DictionaryName
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.problems import problems
from wordrace_server.store.records import StoredPlayer

_Daily = Annotated[
    DictionaryName | None,
    QueryParameter(description="Whose daily is meant. Without it, the server's default daily"),
]


async def leaderboard_viewer(request: Call) -> StoredPlayer | None:
    """No link leads to a leaderboard, so a private server keeps strangers from its names."""
    settings = request.node.settings
    if not (settings.is_private and settings.leaderboards):
        return (await request.reader()).signed_in
    if (player := (await request.caller()).signed_in) is None:
        raise Unauthorized(
            "This server shows its leaderboards only to its players", reason="players_only"
        )
    return player


async def _me(request: Call) -> str:
    return (await request.caller()).player.id


@post("/v1/players", responses=problems())
async def create_player(request: Call, data: JSONBody[NewPlayer]) -> Credentials:
    """Become a player. Keep the token: it is shown only this once."""
    has_maker = data.bot and request.node.settings.identity_header
    caller = await request.caller() if has_maker else request.stranger
    return await request.node.entrance.register(caller, data)


@post("/v1/sessions", responses=problems())
async def sign_in(request: Call, data: JSONBody[SignIn]) -> Credentials:
    """Trade a transfer code or a recovery code for a token."""
    return await request.node.entrance.redeem(request.stranger, data.code)


@get("/v1/me", security=TOKEN, responses=problems())
async def read_me(request: Call) -> Player:
    """The player that the token belongs to."""
    return (await request.caller()).player.public


@patch("/v1/me", security=TOKEN, responses=problems())
async def rename(request: Call, data: JSONBody[NewName]) -> Player:
    """Your games, matches and challenges take the new name, finished ones too."""
    return await request.node.rename(await _me(request), data.name)


@delete("/v1/me", status_code=200, security=TOKEN, responses=problems())
async def delete_me(request: Call) -> Done:
    """Remove the player, with their statistics and rating. Their name goes from every game."""
    await request.node.deletion.delete(await _me(request))
    return Done()


@post("/v1/me/transfer-code", security=TOKEN, responses=problems())
async def transfer_code(request: Call) -> Code:
    """A code that signs in one more device, once, within ten minutes. It cancels the one before."""
    return await request.node.players.transfer_code(await request.player())


@post("/v1/me/recovery-code", security=TOKEN, responses=problems())
async def recovery_code(request: Call) -> Code:
    """A code that signs in until the next one is made."""
    return await request.node.players.recovery_code(await request.player())


@get("/v1/me/devices", security=TOKEN, responses=problems())
async def devices(request: Call) -> Devices:
    """The ways back in that you would have after signing out."""
    return request.node.players.devices(await request.player())


@post("/v1/me/sign-out", status_code=200, security=TOKEN, responses=problems())
async def sign_out(request: Call) -> Done:
    """This token stops working. The player, their games, other tokens and codes stay."""
    await request.node.players.sign_out(await request.player())
    return Done()


@post("/v1/me/sign-out-others", status_code=200, security=TOKEN, responses=problems())
async def sign_out_others(request: Call) -> Done:
    """Every other token, and any transfer code, stops working."""
    await request.node.players.sign_out_others(await request.player())
    return Done()


@get("/v1/me/stats", security=TOKEN, responses=problems())
async def stats(request: Call, dictionary: _Daily = None) -> Stats:
    """Games with a chosen word, and practice, do not count. Only the streaks are of one daily."""
    return await request.node.history.stats(await _me(request), dictionary)


@get("/v1/me/days", security=TOKEN, responses=problems())
async def days(request: Call, dictionary: _Daily = None) -> list[Day]:
    """The daily puzzles that you have begun, newest first."""
    return await request.node.history.days(await _me(request), dictionary)


@get("/v1/me/games", security=TOKEN, responses=problems())
async def history(
    request: Call,
    limit: Annotated[int, QueryParameter(ge=1, le=100)] = 20,
    cursor: FromQuery[str | None] = None,
) -> History:
    """Finished games, newest first, for as long as the server keeps them."""
    return await request.node.history.games(await _me(request), limit, cursor)


@post("/v1/me/reset", status_code=200, security=TOKEN, responses=problems())
async def reset(request: Call, data: JSONBody[Reset], dictionary: _Daily = None) -> Stats:
    """Clear one daily puzzle, or all history. A puzzle played again is practice.

    With `dictionary`, `all` clears every day of that daily and nothing else.
    """
    player = await _me(request)
    await request.node.history.reset(player, data, dictionary)
    return await request.node.history.stats(player, dictionary)


@get("/v1/leaderboards/people", security=MAYBE_TOKEN, responses=problems(403))
async def people_leaderboard(request: Call) -> Leaderboard:
    """The best 100 by rating in quick matches between people."""
    return await request.node.leaderboards.ladder(await leaderboard_viewer(request), bots=False)


@get("/v1/leaderboards/bots", security=MAYBE_TOKEN, responses=problems(403))
async def bot_leaderboard(request: Call) -> Leaderboard:
    """The best 100 by rating in quick matches between bots."""
    return await request.node.leaderboards.ladder(await leaderboard_viewer(request), bots=True)


@get("/v1/leaderboards/daily", security=MAYBE_TOKEN, responses=problems(403, 404))
async def daily_leaderboard(
    request: Call, number: FromQuery[int | None] = None, dictionary: _Daily = None
) -> DailyLeaderboard:
    """Counts and times, no letters and no marks: of today, or of one of the two puzzles before."""
    viewer, puzzles = await leaderboard_viewer(request), request.node.puzzles
    day = (await puzzles.series(dictionary)).day(puzzles.number(number, None))
    return await request.node.leaderboards.daily(viewer, day, puzzles.today().number)


ROUTES = [
    *(create_player, sign_in, read_me, rename, delete_me),
    *(transfer_code, recovery_code, devices, sign_out, sign_out_others),
    *(stats, days, history, reset),
    *(people_leaderboard, bot_leaderboard, daily_leaderboard),
]
