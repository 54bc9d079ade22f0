"""Acts on the due times in Redis, for any kind of record. A local alarm is only a fast path."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import Any

from wordrace_server.process import metrics
from wordrace_server.process.background import Background
from wordrace_server.store.commits import Store
from wordrace_server.store.kinds import Kind
from wordrace_server.store.mirror import Mirror

POLL_SECONDS = 1.0
#: What is only just due is left to the node that has an alarm for it.
_POLL_GRACE_MS = 300
#: A player's games share a partition, and stay due while their house bots wait for the solver. So
#: a poll looks further than one player can reach, and takes its pick at random.
_PER_PARTITION, _PER_POLL = 300, 1280
#: A node sets an alarm for what is this near: where sockets wait, and where none do.
_FOLLOWED_HORIZON_MS, _HORIZON_MS = 3700_000, 31_000
#: The node that made the last commit goes first, which spares the others a conflict.
_GIVE_WAY_MS = 150


Work = Callable[[], Awaitable[object]]
Handler = Callable[[str], Work]


class Timers:
    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._background = background
        self._handlers: dict[str, Handler] = {}
        self._attending: set[tuple[str, str]] = set()
        self.now = store.now

    def handle(self, kind: Kind, work: Handler) -> None:
        """`work` gets the id of each record of this kind that is due, and gives what to run."""
        self._handlers[kind.name] = work

    def attend(self, kind: str, id: str, work: Work | None = None) -> None:
        """Start a record's work, or this `work` in its place, unless it is under way."""
        if not self.attending(kind, id):
            self._attending.add((kind, id))
            self._background.start(self._attend(kind, id, work or self._handlers[kind](id)))

    def attending(self, kind: str, id: str) -> bool:
        return (kind, id) in self._attending

    def alarm(self, record: Mirror[Any], followed: bool) -> asyncio.TimerHandle | None:
        """A local timer for a record's due time. While it is set, it keeps the copy in memory."""
        if record.due is None:
            return None
        wait = record.due - self.now() + (1 if record.committed_here else _GIVE_WAY_MS)
        # Slow work, such as a house bot's move, is under way. The poll comes next.
        busy = wait <= 0 and self.attending(record.kind.name, record.id)
        if busy or wait >= (_FOLLOWED_HORIZON_MS if followed else _HORIZON_MS):
            return None
        loop = asyncio.get_running_loop()
        return loop.call_later(wait / 1000, lambda: self.attend(record.kind.name, record.id))

    async def poll(self) -> None:
        due = await self._store.due(self.now() - _POLL_GRACE_MS, _PER_PARTITION)
        for kind, id in random.sample(due, min(len(due), _PER_POLL)):
            self.attend(kind, id)

    async def count(self) -> None:
        metrics.OPEN_GAMES.set(await self._store.count_timers())

    async def _attend(self, kind: str, id: str, work: Work) -> None:
        try:
            await work()
        finally:
            self._attending.discard((kind, id))
