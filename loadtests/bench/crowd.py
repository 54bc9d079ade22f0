"""One big race and its audience.

A guess has arrived when the last screen shows its version of the game, or a later one.
"""

import asyncio
import gc
import random
import re
from contextlib import ExitStack
from time import perf_counter

import numpy as np

from loadtests.bench.clients import Client
from loadtests.bench.duels import ANSWER, ENDLESS, MISSES, MOST_ROWS
from loadtests.bench.figures import Figures, Target, percentile
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig, for_each
from loadtests.bench.sockets import require_files
from loadtests.marking import expected_marks
from loadtests.processes import Failure
from wordrace.protocol.viewing import BIG_RACE, LEADERS

_VERSION = re.compile(rb'"version":(\d+)')
_CATCH_UP_SECONDS = 30


class _Screen:
    """When each version of the game reached one socket."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.times: list[float] = []
        self.versions: list[int] = []
        client.listener = self._heard

    def reached(self, versions: list[int]) -> list[float]:
        """For each version, when the screen first showed it or a later one."""
        return [self.times[at] for at in np.searchsorted(self.versions, versions).tolist()]

    def _heard(self, text: bytes, is_reply: bool) -> None:
        found = _VERSION.search(text)
        assert found
        self.times.append(perf_counter())
        self.versions.append(int(found[1]))


async def crowd(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Time to every screen, and bytes per screen, in a big race with spectators."""
    require_files(plan.players + plan.spectators)
    rig = Rig().start(stack, plan.fsync)
    players = await for_each(range(plan.players), rig.connect)
    audience = await for_each(range(plan.spectators), lambda n: rig.connect(n, sign_up=False))
    game = (await players[0].play("create", settings=ENDLESS | {"seats": plan.players})).id
    await for_each(players[1:], lambda player: player.call("join", game=game), at_once=4)
    await players[0].call("start", game=game)
    await for_each(audience, lambda client: client.call("watch", game=game))
    await rig.settle()

    screens = [_Screen(client) for client in rig.clients]
    received = [client.received_bytes for client in rig.clients]
    gc.disable()
    stack.callback(gc.enable)
    meter = rig.meter()
    played = await asyncio.gather(*(_play(p, game, plan, seed) for seed, p in enumerate(players)))
    if not any(played):
        raise Failure("Nobody guessed. Raise --seconds, or lower --pace")
    sent, versions = map(list, zip(*(guess for board in played for guess in board), strict=True))
    await _catch_up(screens, max(versions))
    used = meter()
    most = max(c.received_bytes - before for c, before in zip(rig.clients, received, strict=True))
    delays = (np.array([screen.reached(versions) for screen in screens]) - sent) * 1000

    await for_each(players[1:], lambda player: player.call("resign", game=game), at_once=4)
    await rig.settle()
    ended = perf_counter()
    final = await players[0].play("resign", game=game)
    await _catch_up(screens, final.version)
    final_at = max(screen.reached([final.version])[0] for screen in screens)

    to_all, traffic = "p99 to all screens, ms", "busiest screen, KB/s"
    last = delays.max(axis=0).tolist()
    measured = {
        to_all: percentile(last, 99),
        "p50 to all screens, ms": percentile(last, 50),
        "p99 to one screen, ms": float(np.percentile(delays, 99)),
        traffic: most / used.wall / 1000,
        "final view to all screens, ms": (final_at - ended) * 1000,
        "guesses of the leaders": len(sent),
        "both nodes, % of a core": 100 * used.nodes / used.wall,
        "generator, % of a core": 100 * used.generator / used.wall,
    }
    figures.add("wordrace", measured)
    figures.judge("wordrace", to_all, Target(120, 60))
    figures.judge("wordrace", traffic, Target(30))


async def _play(player: Client, game: str, plan: Plan, seed: int) -> list[tuple[float, int]]:
    """When each guess that others are shown was sent, and the version that holds it."""
    chance, began = random.Random(seed), perf_counter()
    guesses: list[tuple[float, int]] = []
    due, row = chance.uniform(0, plan.pace), 0
    while due < plan.seconds and (row := row + 1) <= MOST_ROWS:
        await asyncio.sleep(max(0, began + due - perf_counter()))
        word, sent = chance.choice(MISSES), perf_counter()
        view = await player.play("guess", game=game, word=word, row=row)
        if view.me is None or view.me.rows[-1].marks != expected_marks(word, ANSWER):
            raise Failure(f"{word} was marked wrongly: {view.me}")
        if view.player_count <= BIG_RACE or len(view.players) == LEADERS:  # it is among them
            guesses.append((sent, view.version))
        due += plan.pace * chance.uniform(0.5, 1.5)
    return guesses


async def _catch_up(screens: list[_Screen], version: int) -> None:
    deadline = perf_counter() + _CATCH_UP_SECONDS
    while behind := sum(not s.versions or s.versions[-1] < version for s in screens):
        if perf_counter() > deadline:
            raise Failure(f"{behind} screens never showed version {version}")
        await asyncio.sleep(0.05)
