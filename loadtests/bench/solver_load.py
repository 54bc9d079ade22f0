"""Guesses while the solver is busy with reviews and house bots.

The load is expert house bots, and clients that ask for one new review after another.
"""

import asyncio
import random
from contextlib import ExitStack

from loadtests.bench.clients import Client
from loadtests.bench.duels import MISSES
from loadtests.bench.figures import Figures
from loadtests.bench.guessing import P99, warmed
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig
from loadtests.bench.window import fresh_window
from loadtests.processes import Failure

_BOT_RACES, _REVIEWERS = 20, 2
_HOUSE_PACE = 0.5


class _SolverLoad:
    def __init__(self, rig: Rig, clients: list[Client]) -> None:
        self.reviews = self.bot_moves = 0
        self._rig = rig
        self._clients = clients
        self._chance = random.Random(0)
        self._wanted = False

    def start(self) -> None:
        self._wanted = True
        reviewers = [self._review(n, client) for n, client in enumerate(self._clients[:_REVIEWERS])]
        self._work = asyncio.gather(*reviewers, *map(self._race, self._clients[_REVIEWERS:]))

    async def under_way(self) -> None:
        reviews, moves = self.reviews, self.bot_moves
        while self.reviews == reviews or self.bot_moves == moves:
            if (await asyncio.wait([self._work], timeout=0.05))[0]:
                self._work.result()

    async def stop(self) -> None:
        self._wanted = False
        await self._work

    async def _review(self, number: int, client: Client) -> None:
        """Each game is new, so that no review comes from a cache."""
        url = self._rig.urls[number % len(self._rig.urls)]
        headers = {"Authorization": f"Bearer {client.token}"}
        while self._wanted:
            view = await client.play("create", settings={})
            while not view.over:
                view = await client.play("guess", game=view.id, word=self._chance.choice(MISSES))
            await client.call("unwatch", game=view.id)
            response = await self._rig.http.get(f"{url}/v1/games/{view.id}/review", headers=headers)
            if response.is_error:
                raise Failure(f"A review was refused: {response.text}")
            self.reviews += 1

    async def _race(self, client: Client) -> None:
        """The host resigns at once, and watches the house bot finish."""
        views: asyncio.Queue[bytes] = asyncio.Queue()
        client.listener = lambda text, _: views.put_nowait(text)
        while self._wanted:
            game = (await client.play("create", settings={"mode": "race", "countdown": 0})).id
            await client.call("add_bot", game=game, bot="expert")
            await client.call("ready", game=game)
            view, rows = await client.play("resign", game=game), 0
            while not view.over:
                if (pushed := client.view(await views.get())).id == game:
                    view, now = pushed, sum(len(player.rows) for player in pushed.players)
                    self.bot_moves, rows = self.bot_moves + now - rows, now
            await client.call("unwatch", game=game)


async def busy(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Time to the rival with reviews and house bots running, against without."""
    rig = Rig().start(stack, plan.fsync, house_pace=_HOUSE_PACE)
    load = _SolverLoad(rig, [await rig.connect(n) for n in range(_REVIEWERS + _BOT_RACES)])
    load.start()  # the solver's processes start, and build their tables
    _, _, duels = await warmed("wordrace", rig, plan)
    await load.under_way()
    await load.stop()
    for number, subject in plan.turns(["quiet", "busy"]):
        window = await fresh_window(rig, duels, plan.guesses)
        if subject == "busy":
            load.start()
            await load.under_way()
        reviews, moves = load.reviews, load.bot_moves
        figures.add(subject, await window.at_rate(plan.rate, number))
        if subject == "busy":
            done = {"reviews": load.reviews - reviews, "house bots' moves": load.bot_moves - moves}
            figures.add(subject, done)
            await load.stop()
    figures.compare(P99, "busy", "quiet")
