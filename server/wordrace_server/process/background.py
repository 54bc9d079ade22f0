"""Work that no request waits for."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from wordrace.refusals import Refusal, Unavailable
from wordrace_server.process.logs import log


class Background:
    """Runs tasks until the node stops.

    All such work is also recorded in Redis or repeated, so a task may fail or be cut off.
    """

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await work()
                except Exception as error:
                    _report(error)

        self.start(repeat())

    async def persist(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do `work`, waiting out any outage of Redis."""
        while True:
            try:
                await work()
                return
            except Unavailable:
                await asyncio.sleep(random.uniform(0.5, 1.5))

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    if isinstance(error, Refusal):
        log.debug("background work put off", code=error.code, detail=error.detail)
    else:
        log.error("background work failed", exc_info=error)
