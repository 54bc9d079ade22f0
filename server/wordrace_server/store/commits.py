"""Reading documents, and the one way to change anything: `Store.update`."""

import asyncio
import hashlib
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from importlib.resources import files
from typing import Any, TypeVar

from wordrace.refusals import Unavailable
from wordrace_server.process import metrics
from wordrace_server.process.logs import log
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.clock import Clock
from wordrace_server.store.keys import PARTITIONS, Keys
from wordrace_server.store.kinds import Document, Kind
from wordrace_server.store.redis.shards import NoScript, Shards

T = TypeVar("T")

MAX_ATTEMPTS = 60
_DONE, _UNPUBLISHED = 1, 2

SCRIPT = (files(__package__) / "commit.lua").read_bytes()
SCRIPT_SHA = hashlib.sha1(SCRIPT).hexdigest().encode()


class Stale(Exception):
    """Raised while deciding, to have the update begin again."""


class Store:
    def __init__(self, settings: ServerSettings) -> None:
        assert settings.redis_url
        self._settings = settings
        self.shards = Shards(settings.redis_url)
        self.keys = Keys(settings.key_prefix)
        self.clock = Clock(self.shards, self.keys.due(0))
        self.now = self.clock.now
        self._quiet_until = 0
        self._due_keys = [self.keys.due(number) for number in range(PARTITIONS)]

    async def read(self, kind: Document[T], id: str) -> T | None:
        raw = await self.call(kind, id, "GET")
        return kind.decode(raw) if raw else None

    async def read_each(self, kind: Document[T], ids: Iterable[str]) -> dict[str, T]:
        """Those that exist, in the order given, in one round trip."""
        replies = await self.call_each(kind, ids, "GET")
        return {id: kind.decode(raw) for id, raw in replies.items() if raw}

    async def read_all(self, kind: Document[T]) -> AsyncIterator[dict[str, T]]:
        async for keys in self.shards.scan(self.keys.pattern(kind.name)):
            yield await self.read_each(kind, [self.keys.parse(key)[1] for key in keys])

    async def scan(self) -> AsyncIterator[list[tuple[str, str]]]:
        """Batches of every key, each after the name of its kind.

        Redis walks all its keys whatever the pattern, so one scan serves for any number of kinds.
        """
        async for keys in self.shards.scan(self.keys.pattern("*")):
            yield [(self.keys.parse(key)[0], key) for key in keys]

    async def existing(self, kind: Kind, ids: Iterable[str]) -> list[str]:
        return [id for id, found in (await self.call_each(kind, ids, "EXISTS")).items() if found]

    async def due(self, until: int, per_partition: int) -> list[tuple[str, str]]:
        """The kind and id of records whose timers have run out. A limit of -1 is none."""
        limit = ("LIMIT", 0, per_partition)
        replies = await self.shards.call_each(
            [("ZRANGEBYSCORE", key, 0, until, *limit) for key in self._due_keys]
        )
        return [member.decode().partition(":")[::2] for reply in replies for member in reply]

    async def count_timers(self) -> int:
        """This asks every Redis process that holds records."""
        return sum(await self.shards.call_each([("ZCARD", key) for key in self._due_keys]))

    async def check_writable(self) -> None:
        """Raises `RedisDown` unless every primary would take a write. This one writes nothing."""
        one_each = {self.shards.address(key): key for key in self._due_keys}
        await self.shards.call_each(
            [("SETRANGE", f"{key}none", 0, "") for key in one_each.values()]
        )

    async def update(self, decide: Callable[[Change], Awaitable[T]]) -> T:
        """Have `decide` read and write through a change, and commit that.

        If somebody else has changed what it read, nothing is written, and it decides again.
        """
        for attempt in range(MAX_ATTEMPTS):
            if attempt > 2:  # the first retries are immediate; later ones let a rival finish
                await asyncio.sleep(random.uniform(0, 0.001 * attempt))
            change = Change(self.shards, self.keys, self._settings, self.now(), attempt > 0)
            try:
                result = await decide(change)
            except Stale:
                continue
            reply = _DONE if change.empty else await self._commit(change)
            if reply == _DONE or await self._stored_after_all(change, reply):
                for work in change.afterwards:
                    if (pending := work()) is not None:
                        await pending
                return result
            metrics.CONFLICTS.inc()
        raise Unavailable("The server is too busy. Try again in a moment", reason="too_busy")

    async def write(self, writes: Callable[[Change], object]) -> None:
        """An update that reads nothing."""

        async def decide(change: Change) -> None:
            writes(change)

        await self.update(decide)

    async def remove(self, kind: Document[Any], id: str) -> None:
        """Delete a document and its parts. It goes last, so a failed removal can be repeated."""

        async def forget(tag: int | str | None) -> None:
            async def decide(change: Change) -> None:
                if tag == kind.tag:
                    await change.read(kind, id)
                    change.delete(kind, id)
                for part in kind.parts:
                    for command in part.forgetting(self.keys, id) if part.tag == tag else ():
                        change.run(*command)

            await self.update(decide)

        for tag in (*{part.tag for part in kind.parts} - {kind.tag}, kind.tag):
            await forget(tag)

    def call(self, kind: Kind, id: str, name: str, *args: Any) -> Awaitable[Any]:
        """Run a Redis command on a record. It is for the kinds themselves, not for services."""
        return self.shards.call(name, kind.key(self.keys, id), *args)

    async def call_each(
        self, kind: Kind, ids: Iterable[str], name: str, *args: Any
    ) -> dict[str, Any]:
        commands = {id: (name, kind.key(self.keys, id), *args) for id in ids}
        return dict(zip(commands, await self.shards.call_each([*commands.values()]), strict=True))

    def _commit(self, change: Change) -> Awaitable[Any]:
        arguments = change.arguments()
        return self.shards.send(arguments[1], (b"EVALSHA", SCRIPT_SHA, *arguments))

    async def _stored_after_all(self, change: Change, reply: Any) -> bool:
        """Any other reply to a commit: a conflict, a redirection, a lost script or a failure."""
        arguments = change.arguments()
        try:
            result = await self.shards.follow(
                reply, arguments[1], (b"EVALSHA", SCRIPT_SHA, *arguments)
            )
        except NoScript:
            result = await self.shards.route(arguments[1], (b"EVAL", SCRIPT, *arguments))
        if result == _UNPUBLISHED and self.now() > self._quiet_until:
            self._quiet_until = self.now() + 60_000
            log.error("redis refuses to publish, so screens will lag. Allow its user the channels")
        return bool(result)
