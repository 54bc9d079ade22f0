"""Routes of leagues."""

import datetime
from typing import Annotated

from litestar import get, patch, post
from litestar.params import FromPath, JSONBody, QueryParameter

from wordrace.protocol import KickPlayer, LeagueChanges, LeagueView, Namesake, NewLeague, NewName
from wordrace.rules.league import Period
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.problems import problems

_LEAGUE = "/v1/leagues/{id:str}"
_Period = Annotated[Period, QueryParameter(description="A week runs from Monday")]
_Date = Annotated[
    datetime.date | None, QueryParameter(description="Any date in the period. Today by default")
]


@post("/v1/leagues", security=TOKEN, responses=problems(403))
async def create_league(request: Call, data: JSONBody[NewLeague]) -> LeagueView:
    """Make a league and own it. Its link is `/l/{id}`."""
    caller, node = await request.player(), request.node
    return await node.league_tables.this_week(caller, await node.rosters.create(caller, data))


@get(_LEAGUE, security=MAYBE_TOKEN, responses=problems(404))
async def read_league(
    request: Call, id: FromPath[str], period: _Period = "week", date: _Date = None
) -> LeagueView:
    """The table of one period. Anybody with the link can read it."""
    return await request.node.league_tables.read(await request.caller(), id, period, date)


@patch(_LEAGUE, security=TOKEN, responses=problems(403, 404))
async def change_league(
    request: Call, id: FromPath[str], data: JSONBody[LeagueChanges]
) -> LeagueView:
    """The owner renames it, locks it or unlocks it."""
    caller, node = await request.player(), request.node
    return await node.league_tables.this_week(caller, await node.rosters.change(caller, id, data))


@post(f"{_LEAGUE}/namesake", status_code=200, security=MAYBE_TOKEN, responses=problems(404))
async def find_namesake(request: Call, id: FromPath[str], data: JSONBody[NewName]) -> Namesake:
    """Ask before joining: whoever gives a member's name may be that member, on a new device."""
    return await request.node.league_tables.namesake(await request.caller(), id, data.name)


@post(f"{_LEAGUE}/join", status_code=200, security=TOKEN, responses=problems(403, 404, 409))
async def join_league(request: Call, id: FromPath[str]) -> LeagueView:
    """The dailies that you have already played count at once."""
    caller, node = await request.player(), request.node
    return await node.league_tables.this_week(caller, await node.rosters.join(caller, id))


@post(f"{_LEAGUE}/leave", status_code=200, security=TOKEN, responses=problems(404))
async def leave_league(request: Call, id: FromPath[str]) -> LeagueView:
    """If you own it, the member of longest standing inherits it. If you are the last, it ends."""
    caller, node = await request.player(), request.node
    return await node.league_tables.this_week(caller, await node.rosters.leave(caller, id))


@post(f"{_LEAGUE}/kick", status_code=200, security=TOKEN, responses=problems(403, 404))
async def kick_from_league(
    request: Call, id: FromPath[str], data: JSONBody[KickPlayer]
) -> LeagueView:
    """The owner removes a member, who cannot join again."""
    caller, node = await request.player(), request.node
    stored = await node.rosters.kick(caller, id, data.player)
    return await node.league_tables.this_week(caller, stored)


@get("/v1/me/leagues", security=TOKEN, responses=problems())
async def list_your_leagues(
    request: Call, period: _Period = "week", date: _Date = None
) -> list[LeagueView]:
    """The table of each league that you are in, in the order of joining."""
    return await request.node.league_tables.own(await request.player(), period, date)


ROUTES = [
    *(create_league, read_league, join_league, leave_league, kick_from_league),
    *(change_league, find_namesake, list_your_leagues),
]
