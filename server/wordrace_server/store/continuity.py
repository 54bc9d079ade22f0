"""Notices a Redis that has come back without its data.

Each partition has a marker that never expires. A node remembers those that it has seen, so it knows
of a loss when one is missing, or when another node has already replaced it.
"""

import secrets
from collections.abc import Callable

from wordrace_server.process import metrics
from wordrace_server.process.logs import log
from wordrace_server.store.commits import Store
from wordrace_server.store.keys import ONE_ID_EACH
from wordrace_server.store.records import MARKER

_LOST = "lost "


class Continuity:
    def __init__(self, store: Store, on_loss: Callable[[], None]) -> None:
        self._store = store
        self._on_loss = on_loss
        self._seen: dict[str, str] = {}

    async def check(self) -> None:
        found = await MARKER.read_each(self._store, ONE_ID_EACH)
        lost = [id for id, marker in self._seen.items() if found.get(id) != marker]
        self._seen = found
        if lost:
            metrics.DATA_LOSSES.inc()
            log.error(
                "redis has lost its data. Stop the servers and restore a backup, and see that it"
                " has an append-only file",
                partitions=f"{len(lost)} of {len(ONE_ID_EACH)}",
            )
            self._on_loss()
        if missing := [id for id in ONE_ID_EACH if id not in found]:
            marker = f"{_LOST}{self._store.now()}" if lost else secrets.token_hex(4)
            await MARKER.keep(self._store, dict.fromkeys(missing, marker), only_new=True)
            self._seen = await MARKER.read_each(self._store, ONE_ID_EACH)


async def last_loss(store: Store) -> int | None:
    """When a node last found that Redis had lost its data. A restore clears this."""
    markers = (await MARKER.read_each(store, ONE_ID_EACH)).values()
    return max((int(m.removeprefix(_LOST)) for m in markers if m.startswith(_LOST)), default=None)
