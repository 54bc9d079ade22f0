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
        """Redis read its clock between the question and the answer. The offset moves only as far
        as that demands, so a slow reply cannot spoil what a quick one has shown.
        """
        sent = time.monotonic() * 1000
        seconds, micros = await self._shards.route(self._key, ("TIME",))
        read = int(seconds) * 1000 + int(micros) / 1000
        least, most = read - time.monotonic() * 1000, read - sent
        self._offset = min(max(self._offset or (least + most) / 2, least), most)
