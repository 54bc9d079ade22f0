"""Finds the Redis process that holds a key: the only primary, or one of a cluster."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from hiredis import ReplyError
from redis.crc import key_slot

from wordrace_server.process.logs import log
from wordrace_server.store.redis.link import Arg, RedisDown
from wordrace_server.store.redis.links import Links
from wordrace_server.store.redis.sentinels import Sentinels
from wordrace_server.store.redis.urls import Address, RedisUrl

_REDIRECTS = 40
_MIGRATION_PAUSE = 0.05


class NoScript(RedisDown):
    """Redis has lost its script cache. Nothing was run."""


class Shards:
    """redis-py's cluster client would resend lost writes, and cannot share a `RedisLink`."""

    def __init__(self, url: str) -> None:
        """Raises `ValueError` or `TypeError` for a URL that cannot be used."""
        self.url = RedisUrl(url)
        self._links = Links(self.url.connection, "redis")
        self._link = self._links.to
        self._sentinels = Sentinels(self.url) if self.url.sentinels else None
        self._slots: list[Address] = []
        # A Redis that is full refuses thousands of commands, and their log could fill the disk.
        self._logged: TTLCache[str, bool] = TTLCache(maxsize=32, ttl=10)
        self.primaries: list[Address] = [None]
        #: Ends the name of each key's channel, because pub/sub ignores database numbers.
        self.channel_suffix = f"@{self.url.database}" if self.url.database else ""

    async def open(self) -> None:
        try:
            if self._sentinels:
                self.primaries = [await self._sentinels.primary()]
            reply = await self.ask(self.primaries[0], "CLUSTER", "SLOTS")
        except RedisDown as down:
            # A Redis that does not know AUTH quotes its arguments back.
            raise RedisDown(down.cause.partition(", with args")[0]) from None
        if not isinstance(reply, ReplyError):
            self._learn(reply, None)

    def close(self) -> None:
        self._links.close()
        if self._sentinels:
            self._sentinels.close()

    def address(self, key: str) -> Address:
        return self._slots[key_slot(key.encode())] if self._slots else self.primaries[0]

    def send(self, key: str, command: tuple[Arg, ...]) -> asyncio.Future[Any]:
        """The first reply of the process that holds `key`. Give any exception to `follow`."""
        address = self.address(key) if self._slots else self.primaries[0]
        return self._link(address).send(*command)

    def call(self, name: str, key: str, *args: Arg) -> Awaitable[Any]:
        """Run a command whose first argument is its key. Raises `RedisDown`."""
        return self.route(key, (name, key, *args))

    async def route(self, key: str, command: tuple[Arg, ...]) -> Any:
        """Run a command on the process that holds `key`."""
        reply = await self.send(key, command)
        return await self.follow(reply, key, command) if isinstance(reply, Exception) else reply

    async def call_each(self, commands: list[tuple[Any, ...]]) -> list[Any]:
        """Like `call` for many commands, in one round trip to each process."""
        sent = [self.send(command[1], command) for command in commands]
        replies = [await reply for reply in sent]
        for index, (reply, command) in enumerate(zip(replies, commands, strict=True)):
            if isinstance(reply, Exception):
                replies[index] = await self.follow(reply, command[1], command)
        return replies

    async def ask(self, address: Address, *command: Arg) -> Any:
        """Run a command on one process. An error reply is returned, not raised."""
        reply = await self._link(address).send(*command)
        if isinstance(reply, RedisDown):
            raise reply
        return reply

    async def scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """Batches of matching keys, each key once."""
        seen: set[bytes] = set()
        for address in self.primaries:
            cursor = b""
            while cursor != b"0":
                reply = await self.ask(
                    address, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
                )
                if isinstance(reply, ReplyError):
                    raise RedisDown(str(reply))
                cursor, found = reply
                yield [key.decode(errors="replace") for key in set(found) - seen]
                seen.update(found)

    async def own_slots(self) -> list[list[bytes]]:
        """What each primary of a cluster says that it holds. A slot that is moving has `[`."""
        replies = [await self.ask(one, "CLUSTER", "NODES") for one in self.primaries if self._slots]
        lines = (
            line for reply in replies if isinstance(reply, bytes) for line in reply.split(b"\n")
        )
        return [line.split()[8:] for line in lines if b"myself" in line]

    async def refresh(self) -> None:
        """Ask a cluster again where its slots are, or the sentinels for the primary."""
        if self._sentinels:
            return await self._follow_sentinels(self._sentinels)
        if not self._slots:
            return None
        for address in sorted([*self.primaries, None], key=self._links.down.__contains__):
            try:
                reply = await self.ask(address, "CLUSTER", "SLOTS")
            except RedisDown:
                continue
            if not isinstance(reply, ReplyError):
                return self._learn(reply, address)

    async def follow(self, reply: Any, key: str, command: tuple[Arg, ...]) -> Any:
        """Follow redirections. Each means that the command was not run, so resending is safe."""
        for _ in range(_REDIRECTS):
            if isinstance(reply, RedisDown):
                raise reply
            if not isinstance(reply, ReplyError):
                return reply
            kind, _, rest = str(reply).partition(" ")
            if kind == "TRYAGAIN":
                await asyncio.sleep(_MIGRATION_PAUSE)
                link = self._link(self.address(key))
            elif kind in ("MOVED", "ASK") and self._slots:
                slot, place = rest.split()
                host, _, port = place.rpartition(":")
                target = self._place(host, int(port), self.address(key))
                link = self._link(target)
                if kind == "ASK":
                    link.send("ASKING")
                else:
                    self._slots[int(slot)] = target
            else:
                break
            reply = await link.send(*command)
        if str(reply).startswith("NOSCRIPT"):
            raise NoScript(str(reply))
        if str(reply).startswith("READONLY"):  # a failover made it a replica: connect afresh
            self._link(self.address(key)).close(str(reply))
        if (kind := str(reply).partition(" ")[0]) not in self._logged:
            self._logged[kind] = True
            log.warning("redis refused a command", command=command[0], reply=str(reply)[:200])
        raise RedisDown(str(reply))

    async def _follow_sentinels(self, sentinels: Sentinels) -> None:
        """While no sentinel answers, the primary stays as it was."""
        with suppress(RedisDown):
            if (primary := await sentinels.primary()) != (old := self.primaries[0]):
                log.warning("redis has a new primary", node=primary)
                self.primaries = [primary]
                self._links.drop(old, "it is no longer the primary")

    def _learn(self, ranges: list[Any], asked: Address) -> None:
        slots: list[Address] = [None] * 16384
        for first, last, (host, port, *_), *_ in ranges:
            place = self._place((host or b"").decode(), port, asked)
            slots[first : last + 1] = [place] * (last + 1 - first)
        self._slots = slots
        self.primaries = list(dict.fromkeys(slots))

    def _place(self, host: str, port: int, asked: Address) -> Address:
        """A node that does not know its own address sends none: it is the host that was asked."""
        return host or (asked[0] if asked else self.url.host), port
