"""Finds the Redis process that holds a key: the only one, or a primary of a cluster."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

from hiredis import ReplyError
from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot

from wordrace_server.process.logs import log
from wordrace_server.store.redis.link import Arg, RedisDown, RedisLink

#: A cluster node's host and port, or None for the URL's own.
Address = tuple[str, int] | None

_REDIRECTS = 40
_MIGRATION_PAUSE = 0.05


class NoScript(RedisDown):
    """Redis has lost its script cache. Nothing was run."""


class Shards:
    """redis-py's cluster client would resend lost writes, and cannot share a `RedisLink`."""

    def __init__(self, url: str) -> None:
        """Raises `ValueError` for a URL that cannot be used."""
        parts = urlsplit(url)
        # A bare / ? or # cuts a password in two, and its halves pass for a host and a path.
        if "#" in url or "@" in parts.query or ("@" in parts.path and parts.scheme != "unix"):
            raise ValueError("a password must be percent-encoded")
        self._options: dict[str, Any] = dict(parse_url(url))
        self._kind = self._options.pop("connection_class", Connection)
        # With a `socket_timeout`, redis-py swallows task cancellation on Python 3.11.
        self._options |= {"protocol": 2, "socket_timeout": None, "retry": Retry(NoBackoff(), 0)}
        self._links: dict[Address, RedisLink] = {}
        self._down: set[Address] = set()
        self._slots: list[Address] = []
        self._closed = False
        self.primaries: list[Address] = [None]

    async def open(self) -> None:
        reply = await self._link(None).send("CLUSTER", "SLOTS")
        if isinstance(reply, RedisDown):
            # A Redis that does not know AUTH quotes its arguments back.
            raise RedisDown(reply.cause.partition(", with args")[0])
        if not isinstance(reply, ReplyError):
            self._learn(reply, None)

    def close(self) -> None:
        self._closed = True
        for link in list(self._links.values()):
            link.close()

    def connection(self, address: Address) -> AbstractConnection:
        kind, options = self._kind, self._options.copy()
        if address:
            options["host"], options["port"] = address
            if options.pop("path", None):  # a Unix socket leads to only one node of a cluster
                kind = Connection
        connection: AbstractConnection = kind(**options)
        return connection

    def address(self, key: str) -> Address:
        return self._slots[key_slot(key.encode())] if self._slots else None

    async def call(self, name: str, key: str, *args: Arg) -> Any:
        """Run a command whose first argument is its key. Raises `RedisDown`."""
        return await self.route(key, (name, key, *args))

    async def route(self, key: str, command: tuple[Arg, ...]) -> Any:
        """Run a command on the process that holds `key`."""
        reply = await self._link(self.address(key)).send(*command)
        return await self._follow(reply, key, command) if isinstance(reply, Exception) else reply

    async def call_each(self, commands: list[tuple[Any, ...]]) -> list[Any]:
        """Like `call` for many commands, in one round trip to each process."""
        sent = [self._link(self.address(command[1])).send(*command) for command in commands]
        replies = [await reply for reply in sent]
        for index, (reply, command) in enumerate(zip(replies, commands, strict=True)):
            if isinstance(reply, Exception):
                replies[index] = await self._follow(reply, command[1], command)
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
                yield [key.decode() for key in set(found) - seen]
                seen.update(found)

    async def refresh(self) -> None:
        """Ask a cluster again where its slots are."""
        if not self._slots:
            return None
        for address in sorted([*self.primaries, None], key=self._down.__contains__):
            try:
                reply = await self.ask(address, "CLUSTER", "SLOTS")
            except RedisDown:
                continue
            if not isinstance(reply, ReplyError):
                return self._learn(reply, address)

    async def _follow(self, reply: Any, key: str, command: tuple[Arg, ...]) -> Any:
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
        log.warning("redis refused a command", command=command[0], reply=str(reply)[:200])
        raise RedisDown(str(reply))

    def _link(self, address: Address) -> RedisLink:
        link = self._links.get(address)
        if link is not None and link.connected and link.failure is None:
            if self._down and address in self._down:
                self._down.discard(address)
                log.info("redis is back", node=address)
            return link
        if self._closed:
            raise RedisDown("closed")
        if link is None or link.failure is not None:
            silent = link is not None and link.timed_out
            link = RedisLink(self.connection(address), lambda lost: self._lost(address, lost))
            link.timed_out = silent
            self._links[address] = link
        # Until a silent Redis answers again, refuse at once rather than wait for each timeout.
        if link.timed_out:
            raise RedisDown("it is not answering")
        return link

    def _lost(self, address: Address, link: RedisLink) -> None:
        if link.connected and not self._closed:
            self._down.add(address)
            log.warning("lost redis", node=address, cause=link.failure)

    def _learn(self, ranges: list[Any], asked: Address) -> None:
        slots: list[Address] = [None] * 16384
        for first, last, (host, port, *_), *_ in ranges:
            place = self._place((host or b"").decode(), port, asked)
            slots[first : last + 1] = [place] * (last + 1 - first)
        self._slots = slots
        self.primaries = list(dict.fromkeys(slots))

    def _place(self, host: str, port: int, asked: Address) -> Address:
        """A node that does not know its own address sends none: it is the host that was asked."""
        return host or (asked[0] if asked else self._options.get("host", "localhost")), port
