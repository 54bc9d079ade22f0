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


Handler = Callable[[str], Callable[[], Awaitable[object]]]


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

    def attend(self, kind: str, id: str) -> None:
        """Start a record's work, unless it is under way. An unknown kind is a newer node's."""
        if kind in self._handlers and not self.attending(kind, id):
            self._attending.add((kind, id))
            self._background.start(self._attend(kind, id, self._handlers[kind](id)))

    def attending(self, kind: str, id: str) -> bool:
        return (kind, id) in self._attending

    async def poll(self) -> None:
        due = await self._store.due(self.now() - _POLL_GRACE_MS, _PER_PARTITION)
        for kind, id in random.sample(due, min(len(due), _PER_POLL)):
            self.attend(kind, id)

    async def count(self) -> None:
        metrics.OPEN_GAMES.set(await self._store.count_timers())

    async def _attend(self, kind: str, id: str, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        finally:
            self._attending.discard((kind, id))


class Alarm:
    """The local timer of one record. While it is set, it keeps the record's copy in memory."""

    __slots__ = ("_due", "_handle", "_timers")

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._due: int | None = None
        self._handle: asyncio.TimerHandle | None = None

    def set(self, record: Mirror[Any], followed: bool) -> None:
        """Set or clear it to match the record."""
        due = record.kind.due(record.value) if record.value and record.kind.due else None
        if due == self._due and self._handle:
            return
        if self._handle:
            self._handle.cancel()
        self._due, self._handle = due, None
        if due is None:
            return
        wait = due - self._timers.now() + (1 if record.committed_here else _GIVE_WAY_MS)
        if wait <= 0 and self._timers.attending(record.kind.name, record.id):
            return  # slow work, such as a house bot's move, is under way; the poll comes next
        if wait < (_FOLLOWED_HORIZON_MS if followed else _HORIZON_MS):
            self._handle = asyncio.get_running_loop().call_later(wait / 1000, self._ring, record)

    def _ring(self, record: Mirror[Any]) -> None:
        self._handle = None
        self._timers.attend(record.kind.name, record.id)
