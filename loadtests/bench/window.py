"""One measured run of guesses in duels that have just begun.

Only guesses are measured: the nodes come to rest first, and no guess solves its word. CPU is the
nodes' user and system time, without Redis, the generator or the solver's processes. To stay cheap,
the generator sees a guess arrive by counting rows, and decodes only a sample of the views.
"""

import asyncio
import gc
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import perf_counter

from loadtests.bench.duels import ANSWER, MISSES, MOST_ROWS, Duel, renew
from loadtests.bench.figures import percentile
from loadtests.bench.rig import Rig
from loadtests.marking import expected_marks
from loadtests.processes import Failure
from wordrace.protocol import View

#: The loop's timers are no finer. Any lateness beyond this counts against the server.
_TIMER_SECONDS = 0.001
_CHECK_ONE_IN = 50
_DRAIN_SECONDS = 60


class _Seat:
    def __init__(self, duel: Duel, side: int) -> None:
        self.client = duel.players[side]
        self.game = duel.game
        self.words: list[str] = []
        self.unanswered: deque[float] = deque()
        self.unseen: deque[float] = deque()
        self.rival = self


class Window:
    def __init__(self, rig: Rig, duels: Sequence[Duel], guesses: int) -> None:
        if guesses > 2 * MOST_ROWS * len(duels):
            raise Failure(f"{len(duels)} games cannot hold {guesses} guesses. Raise --games")
        self._rig = rig
        self._guesses = self._unsent = guesses
        self._plays = duels[0].players[0].plays
        self._hosts = [_Seat(duel, 0) for duel in duels]
        self._guests = [_Seat(duel, 1) for duel in duels]
        self._to_reply: list[float] = []
        self._to_rival: list[float] = []
        self._sizes: list[int] = []
        self._views = 0
        self._rows_each = -(-guesses // (2 * len(duels)))
        self._then: Callable[[_Seat], None] | None = None
        self._done = asyncio.Event()
        for host, guest in zip(self._hosts, self._guests, strict=True):
            host.rival, guest.rival = guest, host

    async def at_rate(self, rate: float, seed: int = 0) -> dict[str, float]:
        """Open loop: guesses fall due at random, whether or not earlier ones were answered."""
        chance, seats = random.Random(seed), self._hosts + self._guests
        with self._measuring() as figures:
            due = perf_counter()
            for number in range(self._guesses):
                due += chance.expovariate(rate)
                if (early := due - perf_counter()) > 0:
                    await asyncio.sleep(max(early, _TIMER_SECONDS))
                self._guess(seats[number % len(seats)], min(perf_counter(), due + _TIMER_SECONDS))
            await self._drain()
        return figures

    async def saturated(self) -> dict[str, float]:
        """Closed loop: in every game at once, a player guesses on seeing the rival's guess."""

        def guess(seat: _Seat) -> None:
            if self._unsent and len(seat.words) < self._rows_each:
                self._guess(seat, perf_counter())

        self._then = guess
        with self._measuring() as figures:
            for host in self._hosts:
                guess(host)
            await self._drain()
        return figures

    def _guess(self, seat: _Seat, since: float) -> None:
        self._unsent -= 1
        seat.words.append(word := MISSES[self._unsent % len(MISSES)])
        seat.unanswered.append(since)
        seat.unseen.append(since)
        seat.client.guess(seat.game, word, len(seat.words))

    def _heard(self, seat: _Seat, text: bytes, is_reply: bool) -> None:
        now, rival = perf_counter(), seat.rival
        if is_reply:
            self._to_reply.append(now - seat.unanswered.popleft())
        if not self._plays:
            self._seen(seat, now)
        elif rival.unseen:
            # A rival's rows are the ones with no letters. One view may bring several.
            for _ in range(text.count(b'"word":null') - len(rival.words) + len(rival.unseen)):
                self._seen(rival, now)
        self._views += 1
        if self._views % _CHECK_ONE_IN == 1:
            self._sizes.append(len(text))
            if self._plays:
                check(seat.client.view(text), seat.words, rival.words)
        if len(self._to_reply) == len(self._to_rival) == self._guesses:
            self._done.set()

    def _seen(self, guesser: _Seat, now: float) -> None:
        self._to_rival.append(now - guesser.unseen.popleft())
        if self._then:
            self._then(guesser.rival)

    async def _drain(self) -> None:
        try:
            await asyncio.wait_for(self._done.wait(), _DRAIN_SECONDS)
        except TimeoutError:
            raise Failure(
                f"{self._rig.kind}: of {self._guesses} guesses, {len(self._to_reply)} were answered"
                f" and {len(self._to_rival)} reached the rival"
            ) from None

    @contextmanager
    def _measuring(self) -> Iterator[dict[str, float]]:
        figures: dict[str, float] = {}
        for seat in self._hosts + self._guests:
            seat.client.listener = partial(self._heard, seat)
        gc.disable()  # a pause of the generator would pass for the server's
        meter = self._rig.meter()
        try:
            yield figures
            used = meter()
        finally:
            gc.enable()
            for seat in self._hosts + self._guests:
                seat.client.listener = None
        figures |= {
            "CPU per guess, µs": used.nodes / self._guesses * 1e6,
            "generator CPU per guess, µs": used.generator / self._guesses * 1e6,
            "guesses a second": self._guesses / used.wall,
            "p50 to reply, ms": percentile(self._to_reply, 50) * 1000,
            "p99 to reply, ms": percentile(self._to_reply, 99) * 1000,
            "message, bytes": sum(self._sizes) / len(self._sizes),
        }
        if self._plays:
            figures |= {
                "p50 to rival, ms": percentile(self._to_rival, 50) * 1000,
                "p99 to rival, ms": percentile(self._to_rival, 99) * 1000,
                "Redis CPU per guess, µs": used.redis / self._guesses * 1e6,
            }


def check(view: View, own: Sequence[str], rivals: Sequence[str]) -> None:
    """A view may lag behind the words that were sent, but what it shows must be right."""
    for player in view.players:
        mine = player.id == view.you
        words = (own if mine else rivals)[: len(player.rows)]
        right = [(word if mine else None, expected_marks(word, ANSWER)) for word in words]
        if [(row.word, row.marks) for row in player.rows] != right:
            raise Failure(f"A view shows {player.rows} in place of {right}")


async def fresh_window(rig: Rig, duels: Sequence[Duel], guesses: int) -> Window:
    await renew(rig, duels)
    return Window(rig, duels, guesses)


async def warm_up(rig: Rig, duels: Sequence[Duel]) -> None:
    """Enough guesses for a JIT compiler to have done its work."""
    await rig.settle()
    await Window(rig, duels, 32 * len(duels)).saturated()
