"""One link to each of some Redis processes, opened again whenever it is needed."""

from collections.abc import Callable

from redis.asyncio.connection import AbstractConnection

from wordrace_server.process.logs import log
from wordrace_server.store.redis.link import RedisDown, RedisLink
from wordrace_server.store.redis.urls import Address


class Links:
    """`what` names these processes in the log."""

    def __init__(self, connection: Callable[[Address], AbstractConnection], what: str) -> None:
        self._connection = connection
        self._what = what
        self._links: dict[Address, RedisLink] = {}
        self._closed = False
        self.down: set[Address] = set()

    def to(self, address: Address) -> RedisLink:
        link = self._links.get(address)
        if link is not None and link.connected and link.failure is None:
            if self.down and address in self.down:
                self.down.discard(address)
                log.info(f"{self._what} is back", node=address)
            return link
        if self._closed:
            raise RedisDown("closed")
        if link is None or link.failure is not None:
            silent = link is not None and link.timed_out
            link = RedisLink(self._connection(address), lambda lost: self._lost(address, lost))
            link.timed_out = silent
            self._links[address] = link
        # Until a silent Redis answers again, refuse at once rather than wait for each timeout.
        if link.timed_out:
            raise RedisDown("it is not answering")
        return link

    def drop(self, address: Address, cause: str) -> None:
        if link := self._links.pop(address, None):
            link.close(cause)

    def close(self) -> None:
        self._closed = True
        for link in list(self._links.values()):
            link.close()

    def _lost(self, address: Address, link: RedisLink) -> None:
        if link.connected and not self._closed:
            self.down.add(address)
            log.warning(f"lost {self._what}", node=address, cause=link.failure)
