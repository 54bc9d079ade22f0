"""Runs the solver in another process, so that it never holds up a guess."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from cachetools import LRUCache

from wordrace.refusals import RateLimited, Unavailable
from wordrace.words import Dictionary
from wordrace_server.services.turns import Turns

_DICTIONARIES_KEPT = 8


class SolverPool:
    """One low-priority process, started when it is first needed, behind bounded queues."""

    def __init__(self, queue_limit: int, niceness: int) -> None:
        self._queue_limit = queue_limit
        self._queued = 0
        self._turns = Turns()
        self._executor: ProcessPoolExecutor | None = None
        self._niceness = niceness
        self._closed = False

    async def run(
        self, owners: Sequence[str], function: str, dictionary: Dictionary, **arguments: Any
    ) -> Any:
        """Call `wordrace.solver.FUNCTION(dictionary=dictionary, **arguments)`.

        Each of `owners`, such as a player and then their address, has one call at a time go on.
        """
        async with AsyncExitStack() as turns:
            for owner in owners:
                self._require_room(self._turns.queued[owner])
                await turns.enter_async_context(self._turns.of(owner))
            self._require_room(self._queued)
            return await self._run(function, dictionary, arguments)

    def _require_room(self, queued: int) -> None:
        if queued >= self._queue_limit:
            raise RateLimited(
                "The solver is busy. Try again in a few seconds", 3, reason="solver_busy"
            )

    async def _run(self, function: str, dictionary: Dictionary, arguments: dict[str, Any]) -> Any:
        if self._closed:
            raise _stopped()
        if self._executor is None:
            self._executor = _start_worker(self._niceness)
        executor = self._executor
        self._queued += 1
        try:
            call = partial(_solve, function, dictionary.hash, arguments)
            try:
                return await _run_in(executor, call)
            except _NeedsDictionary:
                return await _run_in(executor, partial(call, dictionary))
        except BrokenProcessPool:
            if self._executor is executor:
                self._executor = None
            raise _stopped() from None
        finally:
            self._queued -= 1

    def close(self) -> None:
        self._closed = True
        if self._executor:
            for worker in self._executor._processes.values():
                worker.kill()  # a search in progress would hold up the node's exit
            self._executor.shutdown()


def _stopped() -> Unavailable:
    return Unavailable("The solver has stopped. Try again", reason="solver_stopped")


async def _run_in(executor: ProcessPoolExecutor, call: Callable[[], Any]) -> Any:
    """Never cancels the work: Python 3.11's pool crashes if its worker dies with such an item."""
    work = asyncio.get_running_loop().run_in_executor(executor, call)
    work.add_done_callback(asyncio.Future.exception)  # a failure that nobody awaits is no news
    return await asyncio.shield(work)


class _NeedsDictionary(Exception):
    pass


_dictionaries: LRUCache[str, Dictionary] = LRUCache(_DICTIONARIES_KEPT)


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
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _solve(
    function: str, hash: str, arguments: dict[str, Any], dictionary: Dictionary | None = None
) -> Any:
    from wordrace import solver

    if dictionary:
        _dictionaries.setdefault(hash, dictionary)
    if hash not in _dictionaries:
        raise _NeedsDictionary
    return getattr(solver, function)(dictionary=_dictionaries[hash], **arguments)
