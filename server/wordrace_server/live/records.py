"""The live records of one kind on this node."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from wordrace_server.live.record import LiveRecord, NoSuchRecord
from wordrace_server.live.timers import Timers
from wordrace_server.process.background import Background
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.kinds import Document
from wordrace_server.store.mirror import Pushes

_UNFOLLOWED_KEPT = 1000

L = TypeVar("L", bound=LiveRecord[Any, Any])


class LiveRecords(Generic[L]):
    """One live record per id for as long as anything holds it, so its commands take turns."""

    def __init__(
        self,
        kind: Document[Any],
        make: Callable[["LiveRecords[Any]", str], L],
        store: Store,
        feed: Pushes,
        heartbeat: Heartbeat,
        timers: Timers,
        background: Background,
    ) -> None:
        self.kind, self.store, self.feed = kind, store, feed
        self.heartbeat, self.timers, self.background = heartbeat, timers, background
        self._make = make
        self._held: WeakValueDictionary[str, L] = WeakValueDictionary()
        self._recent: LRUCache[str, L] = LRUCache(_UNFOLLOWED_KEPT)
        #: Those that sockets follow here.
        self.followed: dict[str, L] = {}
        #: Told of a record whose timer has run out, once its clock has been advanced.
        self.on_due: list[Callable[[L], None]] = []
        timers.handle(kind, lambda id: partial(self._catch_up, self.get(id)))
        heartbeat.on_change.append(self._nodes_changed)

    def get(self, id: str) -> L:
        record = self._held.get(id)
        if record is None:
            record = self._held[id] = self._make(self, id)
        return record

    def keep(self, record: L) -> None:
        """Spare the next REST command of an unfinished record its read."""
        if record.audience.followers or record.over:
            self._recent.pop(record.id, None)
        else:
            self._recent[record.id] = record

    def _nodes_changed(self, nodes: set[str]) -> None:
        for record in list(self.followed.values()):
            record.nodes_changed(nodes)

    async def _catch_up(self, record: L) -> None:
        async def clear_timer(change: Change) -> None:
            if await change.read(self.kind, record.id) is None:
                change.delete(self.kind, record.id)

        try:
            await record.change()
        except NoSuchRecord:
            return await self.store.update(clear_timer)
        for notify in self.on_due:
            notify(record)
        record.set_alarm()
