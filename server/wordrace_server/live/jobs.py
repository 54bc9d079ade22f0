"""Durable to-do records. Each step is safe to repeat, and the record goes only after the last."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from wordrace_server.live.timers import Timers
from wordrace_server.store.changes import Change, Version
from wordrace_server.store.commits import Store
from wordrace_server.store.records import JOB, Job

J = TypeVar("J", bound=Job)


class Jobs:
    def __init__(self, store: Store, timers: Timers) -> None:
        self._store = store
        self._timers = timers
        self._handlers: dict[type, Callable[[Any], Awaitable[object]]] = {}
        timers.handle(JOB, lambda id: partial(self.run, id))

    def handle(self, type: type[J], work: Callable[[J], Awaitable[object]]) -> None:
        self._handlers[type] = work

    def add(self, change: Change, id: str, job: Job) -> None:
        """Record a job together with its cause, and begin it once that is committed."""
        run = partial(self.run, id, change.put(JOB, id, job))
        change.after(partial(self._timers.attend, JOB.name, id, run))

    async def run(self, id: str, stored: Version | None = None) -> None:
        """When this returns, the job has been done, here or elsewhere.

        Whoever has just `stored` it need not read it.
        """

        async def do(change: Change) -> None:
            if stored and not change.is_retry:
                change.assume(JOB.key(change.keys, id), *stored)
            if job := await change.read(JOB, id):
                await self._handlers[type(job)](job)
            change.delete(JOB, id)

        await self._store.update(do)
