"""Asks Redis Sentinel which process is the primary."""

import asyncio

from wordrace_server.store.redis.link import RedisDown
from wordrace_server.store.redis.links import Links
from wordrace_server.store.redis.urls import Address, RedisUrl


class Sentinels:
    """redis-py believes the first sentinel that answers, though one that was cut off is stale."""

    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._links = Links(url.sentinel_connection, "a sentinel")

    async def primary(self) -> Address:
        """As the sentinel with the latest configuration has it. Raises `RedisDown`."""
        answers = await asyncio.gather(*map(self._ask, self._url.sentinels))
        if known := [answer for answer in answers if not isinstance(answer, str)]:
            return max(known, key=lambda answer: answer[0])[1]
        raise RedisDown(f"no sentinel names a primary for {self._url.service!r}: {answers[0]}")

    def close(self) -> None:
        self._links.close()

    async def _ask(self, sentinel: Address) -> tuple[int, Address] | str:
        """The epoch of its configuration with the primary, or why it gave none."""
        try:
            link = self._links.to(sentinel)
        except RedisDown as down:
            return down.cause
        # During a failover, only the second already names the new primary.
        asked = [
            link.send("SENTINEL", ask, self._url.service)
            for ask in ("MASTER", "GET-MASTER-ADDR-BY-NAME")
        ]
        state, place = [await reply for reply in asked]
        for reply in (state, place):
            if not isinstance(reply, list):
                return reply.cause if isinstance(reply, RedisDown) else str(reply)
        return int(state[state.index(b"config-epoch") + 1]), (place[0].decode(), int(place[1]))
