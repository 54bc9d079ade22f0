"""Pairs of players on different nodes, and the words that they play."""

import asyncio
import random
import time
from collections.abc import Sequence

from loadtests.bench.clients import Client
from loadtests.bench.rig import Rig, for_each
from wordrace.words import shipped

ANSWER = "crane"
#: No board closes, so that a window holds guesses and nothing else.
MOST_ROWS = 19
ENDLESS = {"mode": "race", "word": ANSWER, "max_guesses": 20, "countdown": 0, "clock": 3600}
MISSES = random.Random(0).sample([word for word in shipped().answers if word != ANSWER], 997)


class Duel:
    def __init__(self, host: Client, guest: Client) -> None:
        self.players = (host, guest)
        self.game = ""

    async def begin(self, settings: object = ENDLESS) -> None:
        host, guest = self.players
        if not host.plays:
            self.game = "ECHOECHO"
            return
        await self.leave()
        self.game = game = (await host.play("create", settings=settings)).id
        await guest.call("join", game=game)
        await host.call("ready", game=game)
        await guest.call("ready", game=game)

    async def leave(self) -> None:
        game, self.game = self.game, ""
        if game:
            await asyncio.gather(*(player.call("unwatch", game=game) for player in self.players))


async def seat_duels(rig: Rig, count: int, over_seconds: float = 0) -> list[Duel]:
    """A socket is pinged on the beat of its arrival, so `over_seconds` also spreads the pings."""
    began = time.perf_counter()

    async def seat(number: int) -> Duel:
        await asyncio.sleep(max(0, began + over_seconds * number / count - time.perf_counter()))
        duel = Duel(await rig.connect(number), await rig.connect(number + 1))
        await duel.begin()
        return duel

    return await for_each(range(count), seat)


async def renew(rig: Rig, duels: Sequence[Duel]) -> None:
    await for_each(duels, Duel.begin)
    await rig.settle()
