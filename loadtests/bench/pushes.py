"""What a big match sends to its players and its projector, and what that costs the server."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from time import perf_counter

import msgspec

from loadtests.bench.clients import Client
from loadtests.bench.duels import MISSES
from loadtests.bench.figures import Figures, percentile
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig, for_each
from loadtests.bench.survey.stage import STORES
from loadtests.bench.versions import Version, side_by_side
from loadtests.processes import Failure
from wordrace.protocol import MatchMessage, MatchView

_WORDS = ("crane", "slate", "house")
_MISSES = [word for word in MISSES if word not in _WORDS]
#: Longer than the server holds back any push.
_QUIET_SECONDS = 1


class _Screen(Client):
    """Takes compressed messages, as a browser does, and counts what it would have to read."""

    def __init__(self) -> None:
        super().__init__(compression=True)
        self.views = self.read_bytes = 0
        #: When it was first shown that the round was over.
        self.ended: asyncio.Future[float] = asyncio.get_running_loop().create_future()

    def text_received(self, text: bytes) -> None:
        self.views += 1
        self.read_bytes += len(text)
        is_end = text.startswith(b'{"type":"game"') and b'"status":"finished"' in text[:100]
        if is_end and not self.ended.done():
            self.ended.set_result(perf_counter())
        super().text_received(text)


async def pushes(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Bytes, views and CPU for a match of 100, and of a tenth as many."""
    for store in plan.stores or STORES:
        for count in (max(2, plan.players // 10), plan.players):
            await side_by_side(plan, figures, partial(_measure, plan, store, count))


async def _measure(plan: Plan, store: str, count: int, version: Version) -> dict[str, float]:
    with ExitStack() as stack:
        rig = Rig(program=version.program).start_on(store, stack, plan.fsync)
        await _play(rig, 2, 0)  # warms the nodes up
        measured = await _play(rig, count, plan.pace)
    return {f"{store} {count}: {name}": value for name, value in measured.items()}


async def _play(rig: Rig, count: int, pace: float) -> dict[str, float]:
    await for_each(range(count + 1), lambda number: rig.connect(number, dialect=_Screen))
    screens = [client for client in rig.clients if isinstance(client, _Screen)]
    host, *players = screens
    measured: dict[str, float] = {}

    @contextmanager
    def measuring(part: str) -> Iterator[None]:
        def totals() -> tuple[int, ...]:
            each = ((s.received_bytes, s.read_bytes, s.views) for s in screens)
            return tuple(map(sum, zip(*each, strict=True)))

        meter, before = rig.meter(), totals()
        yield
        used = meter()
        sent, read, views = (now - then for now, then in zip(totals(), before, strict=True))
        measured.update(
            {
                f"{part}, MB sent": sent / 1e6,
                f"{part}, MB of JSON": read / 1e6,
                f"{part}, views each": views / len(screens),
                f"{part}, CPU ms": (used.nodes + used.redis) * 1000,
            }
        )

    async def everybody(act: Callable[[_Screen, random.Random], Awaitable[object]]) -> None:
        await asyncio.gather(*(act(p, random.Random(seed)) for seed, p in enumerate(players)))
        await asyncio.sleep(min(pace, _QUIET_SECONDS))
        await rig.settle()

    async def join(player: _Screen, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, 3 * pace))
        await player.call("join", match=match)

    async def solve(player: _Screen, chance: random.Random) -> None:
        for word in (*chance.sample(_MISSES, chance.randint(2, 4)), _WORDS[0]):
            await asyncio.sleep(pace * chance.uniform(0.5, 1.5))
            sent = perf_counter()
            view = await player.play("guess", game=game, word=word)
            if view.me is None or view.me.rows[-1].word != word:
                raise Failure(f"The reply to {word} does not show it: {view.me}")
            guesses.append((sent, perf_counter() - sent))

    settings = {"countdown": 0, "host_plays": False}
    match = _view(await host.call("create_match", match={"words": _WORDS, "settings": settings})).id
    guesses: list[tuple[float, float]] = []
    with measuring("lobby"):
        await everybody(join)
    with measuring("round"):
        game = _view(await host.call("next", match=match, round=1)).game
        await everybody(solve)
        ended = max([await screen.ended for screen in screens])
    sent, waits = zip(*guesses, strict=True)
    measured.update(
        {
            "own marks, p50 ms": percentile(waits, 50) * 1000,
            "own marks, p99 ms": percentile(waits, 99) * 1000,
            "end to all, ms": (ended - max(sent)) * 1000,
        }
    )
    await host.call("end", match=match)
    rig.disconnect()
    await rig.settle()
    return measured


def _view(reply: bytes) -> MatchView:
    return msgspec.json.decode(reply, type=MatchMessage).match
