"""What a node learns from Redis every few seconds: the time, who else lives, and free memory."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable

from wordrace_server.store.commits import Store

BEAT_SECONDS = 2.0
LEASE_MS = 10_000
_BIRTH_MS = 500
#: Above this share of `maxmemory`, what is left is kept for the games in progress.
NEARLY_FULL = 0.9

_MEMORY = re.compile(rb"^used_memory:(\d+).*^maxmemory:(\d+)", re.MULTILINE | re.DOTALL)


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._leases = store.keys.of("leases", "")
        self._offset = 0.0
        self._live: set[str] = set()
        self._read_at = 0
        self.node = ""
        self.nearly_full = False
        self.on_change: list[Callable[[set[str]], None]] = []

    def now(self) -> int:
        """Redis's time, so that all nodes agree on it."""
        return int(time.monotonic() * 1000 + self._offset)

    def alive(self, node: str) -> bool:
        """A node's id starts with its birth time: one too young to have been seen is alive."""
        return node in self._live or int(node.partition("-")[0]) > self._read_at - _BIRTH_MS

    async def set_clock(self) -> None:
        sent = time.monotonic()
        seconds, micros = await self._store.shards.route(self._leases, ("TIME",))
        taken = time.monotonic() - sent
        if taken < 0.05 or not self._offset:  # a slow reply says little about the time
            self._offset = (int(seconds) - sent - taken / 2) * 1000 + int(micros) / 1000

    async def beat(self) -> None:
        await self._store.shards.refresh()
        await self.set_clock()
        now = self.now()
        self.node = self.node or f"{now}-{secrets.token_hex(3)}"
        await asyncio.gather(self._renew(now), self._check_memory())

    async def stop(self) -> None:
        """End the lease. It lapses rather than vanishes, so that every node sees it come and go."""
        await self._store.call(
            "ZADD", self._leases, self.now() + int(BEAT_SECONDS * 1000), self.node
        )

    async def others_have_stopped(self) -> bool:
        """Waits out the leases of nodes that have only just stopped, or were killed."""
        leases = await self._store.call("ZRANGE", self._leases, 0, -1, "WITHSCORES")
        last = max(map(float, leases[1::2]), default=0)
        while last > self.now():
            await asyncio.sleep(0.2)
            if await self._store.call("ZCOUNT", self._leases, f"({last}", "+inf"):
                return False
        return True

    async def _renew(self, now: int) -> None:
        *_, leases = await self._store.shards.call_each(
            [
                ("ZADD", self._leases, now + LEASE_MS, self.node),
                ("ZREMRANGEBYSCORE", self._leases, 0, now),
                ("ZRANGE", self._leases, 0, -1),
            ]
        )
        before, self._live, self._read_at = self._live, {node.decode() for node in leases}, now
        if before != self._live:
            for notify in self.on_change:
                notify(before ^ self._live)

    async def _check_memory(self) -> None:
        nearly_full = False
        for address in self._store.shards.primaries:
            info = await self._store.shards.ask(address, "INFO", "memory")
            if isinstance(info, bytes) and (found := _MEMORY.search(info)):  # fakeredis has no INFO
                used, limit = map(int, found.groups())
                nearly_full |= 0 < limit * NEARLY_FULL < used
        self.nearly_full = nearly_full
