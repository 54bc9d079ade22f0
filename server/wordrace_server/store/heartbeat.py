"""What a node learns from Redis every few seconds: the time, who else lives, and free memory."""

import asyncio
import secrets
from collections.abc import Callable
from typing import TypeVar

from wordrace_server.store import health
from wordrace_server.store.commits import Store
from wordrace_server.store.records import NODES

BEAT_SECONDS = 2.0
LEASE_MS = 10_000
_BIRTH_MS = 500

T = TypeVar("T")


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._live: set[str] = set()
        self._read_at = 0
        self.node = ""
        self.nearly_full = False
        self.on_change: list[Callable[[set[str]], None]] = []

    def alive(self, node: str) -> bool:
        """A node's id starts with its birth time: one too young to have been seen is alive."""
        return node in self._live or int(node.partition("-")[0]) > self._read_at - _BIRTH_MS

    def living(self, by_node: dict[str, T]) -> dict[str, T]:
        """Without the nodes that have died. If none has, it is `by_node` itself."""
        if self._live.issuperset(by_node) or all(map(self.alive, by_node)):
            return by_node
        return {node: value for node, value in by_node.items() if self.alive(node)}

    async def beat(self) -> None:
        await self._store.shards.refresh()
        await self._store.clock.set()
        now = self._store.now()
        self.node = self.node or f"{now}-{secrets.token_hex(3)}"
        await asyncio.gather(self._renew(now), self._check_memory())

    async def stop(self) -> None:
        """End the lease. It lapses rather than vanishes, so that every node sees it come and go."""
        await NODES.shorten(self._store, self.node, self._store.now() + int(BEAT_SECONDS * 1000))

    async def others_have_stopped(self) -> bool:
        """Waits out the leases of nodes that have only just stopped, or were killed."""
        first = leases = await NODES.held(self._store)
        while leases:
            if any(until > first.get(node, 0) for node, until in leases.items()):
                return False
            await asyncio.sleep(0.2)
            leases = await NODES.held(self._store)
        return True

    async def _renew(self, now: int) -> None:
        await NODES.hold(self._store, [self.node], now + LEASE_MS)
        live = set(await NODES.held(self._store))
        before, self._live, self._read_at = self._live, live, now
        if before != self._live:
            for notify in self.on_change:
                notify(before ^ self._live)

    async def _check_memory(self) -> None:
        self.nearly_full = await health.nearly_full(self._store)
