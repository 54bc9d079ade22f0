"""What the largest league costs to read.

Every member has solved each daily of a 31-day month. One node serves the readings, over REST.
"""

import datetime
from contextlib import ExitStack, closing
from functools import partial

from loadtests.bench.figures import Figures
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.processes import LOOPBACK, Failure
from wordrace.rules.league import MAX_MEMBERS, span
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import DAYS, StoredDay

_MONTH = span("month", datetime.date(2025, 1, 1))
_ROWS = (("crane", 20_000),) * 4
_DAY = StoredDay("K7QM2XWP", on_time=True, status="solved", salt="5" * 32, rows=_ROWS)
_LEAGUES, _READINGS = 3, 10


async def league(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """A month's table of 200 members, and the list of three such leagues."""
    rig = Rig().start(stack, plan.fsync, nodes=1)
    id, token = await _fill(rig)
    for _ in range(plan.rounds):
        for name, path in {
            "a month's table": f"leagues/{id}?period=month",
            "the list, by week": "me/leagues?period=week",
        }.items():
            await rig.settle()
            meter = rig.meter()
            for _ in range(_READINGS):
                url = f"{rig.urls[0]}/v1/{path}&date=2025-01-15"
                reply = await rig.http.get(url, headers=_signed(token))
            used = meter()
            if reply.text.count('"2025-01-15":4') < MAX_MEMBERS:
                raise Failure(f"The table is not full: {reply.text[:200]}")
            seconds = {"time": used.wall, "node's CPU": used.nodes, "Redis's CPU": used.redis}
            figures.add(name, {f"{what}, ms": 1000 * s / _READINGS for what, s in seconds.items()})


async def _fill(rig: Rig) -> tuple[str, str]:
    """A league's id and its owner's token. Past days cannot be played on time, so are stored."""

    async def post(path: str, token: str = "", **body: str) -> dict[str, str]:
        reply = await rig.http.post(f"{rig.urls[0]}/v1/{path}", json=body, headers=_signed(token))
        return dict(reply.raise_for_status().json())

    def play(player: str, change: Change) -> None:
        for number in _MONTH.puzzles:
            DAYS.set(change, player, number, _DAY)

    players = [await post("players", name=f"Player {number}") for number in range(MAX_MEMBERS)]
    owner, *others = (player["token"] for player in players)
    for _ in range(_LEAGUES):
        id = (await post("leagues", owner, name="Office"))["id"]
        for token in others:
            await post(f"leagues/{id}/join", token)
    store = Store(ServerSettings(redis_url=f"redis://{LOOPBACK}:{rig.redis_port}"))
    with closing(store.shards):
        await store.clock.set()
        for player in players:
            await store.write(partial(play, player["id"]))
    return id, owner


def _signed(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
