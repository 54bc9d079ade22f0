"""Keeps mirrors up to date. Pub/sub is the fast path, and may lose any message."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, ClassVar, Protocol

from redis.asyncio.connection import AbstractConnection

from wordrace.refusals import Unavailable
from wordrace_server.process.background import Background
from wordrace_server.process.logs import log
from wordrace_server.store.redis.link import RedisLink
from wordrace_server.store.redis.shards import Shards
from wordrace_server.store.redis.urls import Address
from wordrace_server.store.stamps import STAMP_BYTES

_STAMPS_AT_ONCE = 200


class Followed(Protocol):
    """A `Mirror`, as far as the feed knows it."""

    sweep_seconds: ClassVar[int]
    key: str
    stamp: bytes

    def published(self, raw: bytes) -> None: ...
    async def refresh(self) -> None: ...


class _Subscriber(RedisLink):
    """Any surprise, such as a slot that has moved, closes it; the feed then starts afresh."""

    def __init__(
        self,
        connection: AbstractConnection,
        on_close: Callable[[RedisLink], None],
        mirrors: Mapping[str, Followed],
        suffix: str,
    ) -> None:
        super().__init__(connection, on_close)
        self._mirrors = mirrors
        self._suffix = suffix
        self._leaving = 0
        self.channels: set[str] = set()

    def subscribe(self, key: str) -> asyncio.Future[Any]:
        self.channels.add(key)
        return self.send("SSUBSCRIBE", key + self._suffix)

    def unsubscribe(self, key: str) -> None:
        self.channels.discard(key)
        self._leaving += 1
        self.send("SUNSUBSCRIBE", key + self._suffix)

    def _received(self, reply: Any) -> None:
        if isinstance(reply, Exception):
            return self.close(str(reply))
        if reply[0] == b"smessage":
            try:
                if mirror := self._mirrors.get(reply[1].decode().removesuffix(self._suffix)):
                    mirror.published(reply[2])
            except Unavailable as error:
                log.warning("a push was left unread", key=reply[1].decode(), detail=error.detail)
            return None
        if reply[0] == b"sunsubscribe":
            self._leaving -= 1
            if self._leaving < 0:
                return self.close("a slot has moved")
        return super()._received(reply)


class Feed:
    """One supervised subscriber per Redis process.

    Litestar's channels plugin loses concurrent first subscriptions and does not survive a dropped
    connection, and redis-py's cluster pub/sub polls its nodes in turn.
    """

    def __init__(self, shards: Shards, background: Background) -> None:
        self._shards = shards
        self._background = background
        self._mirrors: dict[str, Followed] = {}
        #: Keys by their sweep period, and by the second of it in which they are swept.
        self._sweeps: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
        self._subscribers: dict[Address, _Subscriber] = {}
        self._orphans: set[str] = set()
        self._ticks = 0

    def start(self) -> None:
        self._background.every(1, self._tick)

    def close(self) -> None:
        self._mirrors.clear()
        for subscriber in self._subscribers.values():
            subscriber.close()

    async def follow(self, mirror: Followed) -> None:
        """Call this before reading, so that no change falls between the two.

        If it cannot subscribe now, it does so later and reads again.
        """
        if mirror.key not in self._mirrors:
            self._mirrors[mirror.key] = mirror
            self._sweep_of(mirror).add(mirror.key)
            await self._subscribe(mirror.key)

    def unfollow(self, mirror: Followed) -> None:
        if self._mirrors.pop(mirror.key, None) is None:
            return
        self._sweep_of(mirror).discard(mirror.key)
        self._orphans.discard(mirror.key)
        for subscriber in self._subscribers.values():
            if mirror.key in subscriber.channels:
                subscriber.unsubscribe(mirror.key)

    def read_again(self) -> None:
        """Compare every mirror with Redis now."""
        self._background.start(self._compare(self._mirrors))

    def _sweep_of(self, mirror: Followed) -> set[str]:
        return self._sweeps[mirror.sweep_seconds, hash(mirror.key) % mirror.sweep_seconds]

    def _subscribe(self, key: str) -> asyncio.Future[Any]:
        address = self._shards.address(key)
        subscriber = self._subscribers.get(address)
        if subscriber is None or subscriber.failure is not None:
            connection, suffix = self._shards.url.connection(address), self._shards.channel_suffix
            subscriber = _Subscriber(connection, self._lost, self._mirrors, suffix)
            self._subscribers[address] = subscriber
        return subscriber.subscribe(key)

    def _lost(self, link: RedisLink) -> None:
        assert isinstance(link, _Subscriber)
        self._orphans |= link.channels & self._mirrors.keys()
        link.channels.clear()
        if link.connected and self._orphans:
            log.warning("lost a subscriber", cause=link.failure)
            self._background.start(self._resubscribe(pause=0.05))

    async def _tick(self) -> None:
        for address, subscriber in self._subscribers.items():
            if address not in self._shards.primaries:
                subscriber.close("it is no longer a primary")
            subscriber.send("PING")  # its watchdog closes a connection that has silently died
        if self._orphans:
            self._background.start(self._resubscribe())
        self._ticks += 1
        for (period, second), keys in list(self._sweeps.items()):
            if self._ticks % period == second:
                await self._compare(keys)

    async def _resubscribe(self, pause: float = 0) -> None:
        await asyncio.sleep(pause)
        await self._shards.refresh()
        keys, self._orphans = self._orphans, set()
        asked = {key: self._subscribe(key) for key in keys}
        await self._compare([key for key in asked if not isinstance(await asked[key], Exception)])

    async def _compare(self, keys: Iterable[str]) -> None:
        """Read again whichever of these documents has changed unheard."""
        listed = list(keys)
        with suppress(Unavailable):
            for at in range(0, len(listed), _STAMPS_AT_ONCE):
                batch = listed[at : at + _STAMPS_AT_ONCE]
                # One command each: on a half-migrated slot, a command with many keys fails.
                asks = [("GETRANGE", key, 0, STAMP_BYTES - 1) for key in batch]
                for key, stamp in zip(batch, await self._shards.call_each(asks), strict=True):
                    if (mirror := self._mirrors.get(key)) and mirror.stamp != stamp:
                        self._background.start(mirror.refresh())
