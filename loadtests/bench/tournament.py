"""A match of `wordrace bot` processes, set up as the guide to a tournament says."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import msgspec

from loadtests.bench.figures import Figures
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.bench.survey.stage import STORES
from loadtests.bench.versions import Version, side_by_side
from loadtests.processes import Failure, Process
from wordrace.protocol import MatchMessage, MatchView

_SETTINGS = {"host_plays": False, "countdown": 0, "win": "fewest_tied", "rivals": "count"}
_BOT = "def guess(turn):\n    return turn.candidates[len(turn.candidates) * {number} // {count}]\n"
#: In its first rounds a bot loads the solver.
_WARM_ROUNDS = 3
_POLL_SECONDS = 0.2


async def tournament(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Time and CPU for a round among ten bot processes. The bots are of the server's version."""
    for store in plan.stores or STORES:
        await side_by_side(plan, figures, partial(_measure, plan, store))


async def _measure(plan: Plan, store: str, version: Version) -> dict[str, float]:
    with ExitStack() as stack:
        rig = Rig(program=version.program).start_on(store, stack, plan.fsync)
        measured = await _play(rig, version.program, plan)
    return {f"{store}: {name}": value for name, value in measured.items()}


async def _play(rig: Rig, program: Sequence[str], plan: Plan) -> dict[str, float]:
    host = await rig.connect(0)
    # It has no last round, so no bot has ended when its CPU is read.
    fields = {"advance": 0, "settings": _SETTINGS}
    id = _view(await host.call("create_match", match=fields)).id
    bots = [_enter(rig, program, id, number, plan.players) for number in range(plan.players)]

    async def until(condition: Callable[[MatchView], bool]) -> int:
        """The round in which it is first seen to hold."""
        while True:
            for bot in bots:
                bot.check()
            if condition(view := _view(await host.call("watch", match=id))):
                return view.round
            await asyncio.sleep(_POLL_SECONDS)

    await until(lambda view: len(view.standings) == len(bots))
    await host.call("next", match=id, round=1)
    first = await until(lambda view: view.round > _WARM_ROUNDS)
    meter, received = rig.meter(), host.received_bytes
    before = sum(bot.cpu_seconds() for bot in bots)
    now = await until(lambda view: view.round >= first + plan.games)
    used, thinking = meter(), sum(bot.cpu_seconds() for bot in bots) - before
    totals = {
        "time per round, ms": used.wall * 1000,
        "bots' CPU per round, ms": thinking * 1000,
        "nodes' CPU per round, ms": used.nodes * 1000,
        "Redis CPU per round, ms": used.redis * 1000,
        "to the host per round, KB": (host.received_bytes - received) / 1000,
    }
    await host.call("end", match=id)
    answer = await rig.http.get(f"{rig.urls[0]}/v1/matches/{id}/results")
    for round in answer.json()["rounds"][: now - 1]:  # the end may have cut the next one short
        if sum(board["guesses"] > 0 for board in round["players"]) != len(bots):
            raise Failure(f"Not every bot played round {round['round']}")
    return {measure: total / (now - first) for measure, total in totals.items() if total}


def _enter(rig: Rig, program: Sequence[str], match: str, number: int, count: int) -> Process:
    file = rig.folder / f"bot{number}.py"
    file.write_text(_BOT.format(number=number, count=count))
    link = f"{rig.urls[number % len(rig.urls)]}/m/{match}"
    command = [*program, "bot", str(file), "--join", link, "--forfeit", "--pace", "0"]
    home = {"WORDRACE_HOME": str(rig.folder / "bots")}
    return rig.enter_context(Process(command, file.with_suffix(".log"), home))


def _view(reply: bytes) -> MatchView:
    return msgspec.json.decode(reply, type=MatchMessage).match
