"""Whether the rounds of a match grow dearer as it goes on.

Four players on two nodes play rounds of drawn words, with one guess each.
"""

import asyncio
from contextlib import ExitStack

import msgspec

from loadtests.bench.clients import Client
from loadtests.bench.duels import MISSES
from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from wordrace.protocol import MatchMessage, MatchView

_PLAYERS = 4
_MEASURES = ("time per round, ms", "CPU per round, ms", "pushed per round, bytes")


async def match(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """The first and the last tenth of the rounds of a long match."""
    rig = Rig().start(stack, plan.fsync)
    players = [await rig.connect(number) for number in range(_PLAYERS)]
    tenth = max(1, plan.games // 10)
    await _play(players, await _open(players, tenth), range(tenth))  # warms the nodes up
    for _ in range(plan.rounds):
        id = await _open(players, plan.games)
        for name, rounds in {
            "first": range(tenth),
            "": range(tenth, plan.games - tenth),
            "last": range(plan.games - tenth, plan.games),
        }.items():
            await rig.settle()
            meter, received = rig.meter(), sum(player.received_bytes for player in players)
            await _play(players, id, rounds)
            used, pushed = meter(), sum(player.received_bytes for player in players) - received
            if name:
                totals = (used.wall * 1000, used.nodes * 1000, pushed)
                figures.add(name, {m: n / tenth for m, n in zip(_MEASURES, totals, strict=True)})
    for measure in _MEASURES:
        figures.compare(measure, "last", "first", Target(1.25))


async def _open(players: list[Client], rounds: int) -> str:
    """Its words are drawn, so the list of those that have been used grows with every round."""
    fields = {"rounds": rounds, "settings": {"countdown": 0, "max_guesses": 1}}
    id = _view(await players[0].call("create_match", match=fields)).id
    for player in players:
        await player.call("join", match=id)
    return id


async def _play(players: list[Client], id: str, rounds: range) -> None:
    for played in rounds:
        game = _view(await players[0].call("next", match=id, round=played + 1)).game
        await asyncio.gather(*(p.call("guess", game=game, word=MISSES[0]) for p in players))


def _view(reply: bytes) -> MatchView:
    return msgspec.json.decode(reply, type=MatchMessage).match
