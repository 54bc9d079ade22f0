"""Redis's time, so that all nodes agree on it."""

import time

from wordrace_server.store.redis.shards import Shards


class Clock:
    def __init__(self, shards: Shards, key: str) -> None:
        """In a cluster, it is the time of the process that holds `key`."""
        self._shards = shards
        self._key = key
        self._offset = 0.0

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._offset)

    async def set(self) -> None:
        sent = time.monotonic()
        seconds, micros = await self._shards.route(self._key, ("TIME",))
        taken = time.monotonic() - sent
        if taken < 0.05 or not self._offset:  # a slow reply says little about the time
            self._offset = (int(seconds) - sent - taken / 2) * 1000 + int(micros) / 1000
