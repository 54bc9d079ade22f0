"""One version's server on a school's data, and the stopwatch for what is done to it."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

import psutil

from loadtests.bench.rig import Rig
from loadtests.bench.survey.school import School
from loadtests.bench.survey.terminal import Terminal
from loadtests.bench.versions import Version
from loadtests.processes import Process
from wordrace_server.local_redis.data_dir import EMBEDDED, REDIS

STORES = (REDIS, EMBEDDED)


class Wait(NamedTuple):
    """In seconds."""

    seconds: float
    #: Of every process: the client, the server, its workers and Redis.
    cpu: float
    #: Until a command first printed something.
    silent: float
    #: The longest that a guess of another player took meanwhile.
    others: float


class Stage(AsyncExitStack):
    def __init__(self, version: Version, school: School, store: str) -> None:
        super().__init__()
        self.version, self.school, self.store = version, school, store
        self.rig = self.enter_context(Rig(program=version.program))
        self.push_async_callback(self.rig.http.aclose)
        self.waits: dict[str, Wait] = {}
        self.failures: list[str] = []
        self.data = self.rig.folder / "data"
        self.data.mkdir()
        (self.data / "kind").write_text(store)
        self._guesser: Process | None = None
        self._printed_at = 0.0

    @property
    def url(self) -> str:
        return self.rig.urls[0]

    def serve(self) -> None:
        self.rig.start_nodes(count=1, settings={"data_dir": self.data, "house_pace": 0})

    def start_guesser(self) -> None:
        command = [sys.executable, "-m", "loadtests.bench.survey.guesser", self.url]
        guesser = Process(command, self.rig.folder / "guesser.log")
        self._guesser = self.rig.enter_context(guesser)
        guesser.wait_until(lambda: bool(guesser.log.stat().st_size))

    def stop_guesser(self) -> None:
        if guesser := self._guesser:
            guesser.check()
            guesser.__exit__()
        self._guesser = None

    @asynccontextmanager
    async def terminal(self, *arguments: str) -> AsyncIterator[Terminal]:
        """A command of the teacher's, whose computer is also the server's."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WORDRACE_")}
        own = {"WORDRACE_HOME": str(self.rig.folder), "WORDRACE_DATA_DIR": str(self.data)}
        command = [*self.version.program, *map(self.school.filled, arguments)]
        async with Terminal(command, self.rig.folder, inherited | own) as terminal:
            terminal.on_first_output = self._printed
            yield terminal

    async def time(self, what: str, work: Awaitable[object]) -> None:
        async with self.timing(what):
            await work

    @asynccontextmanager
    async def timing(self, what: str) -> AsyncIterator[None]:
        others, own = self._others_cpu(), time.process_time()
        began = self._printed_at = time.monotonic()
        yield
        ended, own = time.monotonic(), time.process_time() - own
        cpu = max(0, self._others_cpu() - others) + own
        silent = self._printed_at - began
        self.waits[what] = Wait(ended - began, cpu, silent, await self._longest_guess(began, ended))

    def _printed(self) -> None:
        self._printed_at = time.monotonic()

    def _others_cpu(self) -> float:
        """Of this process's descendants, living or not."""
        me = psutil.Process()
        seconds = sum(me.cpu_times()[2:4])
        for child in me.children(recursive=True):
            with suppress(psutil.Error):
                if "loadtests.bench.survey.guesser" not in child.cmdline():
                    seconds += sum(child.cpu_times()[:4])
        return float(seconds)

    async def _longest_guess(self, began: float, ended: float) -> float:
        while self._guesser:
            self._guesser.check()
            lines = self._guesser.log.read_text().split("\n")[:-1]
            guesses = [tuple(map(float, line.split())) for line in lines]
            if guesses[-1][1] >= ended:
                return max((b - a for a, b in guesses if a < ended and b > began), default=0)
            await asyncio.sleep(0.02)
        return 0


Errand = Callable[[Stage], Awaitable[None]]
