"""Whether the players of a big match are shown each round together.

The time runs from the first player's first view of a round's game to the last player's. Some rounds
begin after a pause, and some as soon as the last guess is answered.
"""

import asyncio
import gc
import re
from contextlib import ExitStack
from time import perf_counter

import msgspec

from loadtests.bench.clients import Client
from loadtests.bench.duels import MISSES
from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig, for_each
from wordrace.protocol import MatchMessage

_GAME = re.compile(rb'"id":"(\w+)"')
_SPREAD = "first player to last, ms"


class _Screen:
    """When one socket was first sent each game."""

    def __init__(self, client: Client) -> None:
        self._first: dict[str, asyncio.Future[float]] = {}
        client.listener = self._heard

    def shown(self, game: str) -> asyncio.Future[float]:
        return self._first.setdefault(game, asyncio.get_running_loop().create_future())

    def _heard(self, text: bytes, is_reply: bool) -> None:
        found = _GAME.search(text)
        assert found
        if not (shown := self.shown(found[1].decode())).done():
            shown.set_result(perf_counter())


async def round(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """From the first player's push of a match's new round to the last player's."""
    rig = Rig().start(stack, plan.fsync)
    players = await for_each(range(plan.players), rig.connect)
    screens = [_Screen(player) for player in players]
    subjects = ("after a pause", "without a pause")
    settings = {"countdown": 0, "max_guesses": 1}
    fields = {"rounds": 1 + plan.rounds * len(subjects), "settings": settings}
    created = await players[0].call("create_match", match=fields)
    match = msgspec.json.decode(created, type=MatchMessage).match.id
    await for_each(players, lambda player: player.call("join", match=match), at_once=4)
    gc.disable()
    stack.callback(gc.enable)

    async def play(number: int) -> dict[str, float]:
        asked = perf_counter()
        reply = await players[0].call("next", match=match, round=number)
        game = msgspec.json.decode(reply, type=MatchMessage).match.game
        assert game
        times = [await screen.shown(game) for screen in screens]
        await for_each(players, lambda p: p.call("guess", game=game, word=MISSES[0]), at_once=4)
        return {
            _SPREAD: (max(times) - min(times)) * 1000,
            "host's command to last player, ms": (max(times) - asked) * 1000,
        }

    await play(1)  # warms the nodes up
    for number, (_, subject) in enumerate(plan.turns(subjects), start=2):
        if subject == "after a pause":
            await asyncio.sleep(1)
        figures.add(subject, await play(number))
        figures.judge(subject, _SPREAD, Target(50, 20))
