"""Another process for long computations. In a thread they would hold the GIL, and so a guess."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from wordrace.refusals import RateLimited, Unavailable
from wordrace_server.services.turns import Turns

T = TypeVar("T")


class Worker(ABC):
    """One low-priority process, started when it is first needed, behind bounded queues."""

    def __init__(self, queue_limit: int, niceness: int) -> None:
        self._queue_limit = queue_limit
        self._queued = 0
        self._turns = Turns()
        self._executor: ProcessPoolExecutor | None = None
        self._niceness = niceness
        self._closed = False

    @abstractmethod
    def _busy(self) -> RateLimited: ...

    @abstractmethod
    def _stopped(self) -> Unavailable: ...

    @asynccontextmanager
    async def _turn_of(self, owners: Sequence[str]) -> AsyncIterator[None]:
        """Each of `owners`, such as a player and then their address, has one at a time go on."""
        async with AsyncExitStack() as turns:
            for owner in owners:
                if self._turns.queued[owner] >= self._queue_limit:
                    raise self._busy()
                await turns.enter_async_context(self._turns.of(owner))
            if self._queued >= self._queue_limit:
                raise self._busy()
            self._queued += 1
            try:
                yield
            finally:
                self._queued -= 1

    async def _call(self, call: Callable[[], T]) -> T:
        """Never cancels the work: Python 3.11's pool crashes if its worker then dies."""
        if self._closed:
            raise self._stopped()
        if self._executor is None:
            self._executor = _start_worker(self._niceness)
        executor = self._executor
        try:
            work = asyncio.get_running_loop().run_in_executor(executor, call)
            work.add_done_callback(asyncio.Future.exception)  # a failure nobody awaits is no news
            return await asyncio.shield(work)
        except BrokenProcessPool:
            if self._executor is executor:
                self._executor = None
            raise self._stopped() from None

    def close(self) -> None:
        self._closed = True
        if self._executor:
            for worker in self._executor._processes.values():
                worker.kill()  # work in progress would hold up the node's exit
            self._executor.shutdown()


def _start_worker(niceness: int) -> ProcessPoolExecutor:
    spawn = multiprocessing.get_context("spawn")
    executor = ProcessPoolExecutor(1, spawn, _become_worker, (niceness,))
    if os.name == "posix":
        # Ctrl-C reaches the worker too. It inherits this mask, which covers it while it imports.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            executor.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return executor


def _become_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # its imports, and most of its work, make no garbage that needs it
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
