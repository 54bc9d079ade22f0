"""Reading documents, and committing changes to them."""

import asyncio
import hashlib
import random
from collections.abc import AsyncIterator, Iterable, Sequence
from importlib.resources import files
from typing import TypeVar

from wordrace.refusals import Unavailable
from wordrace_server.store.documents import STAMP_BYTES, Kind, Read, encode, next_stamp
from wordrace_server.store.keys import Keys
from wordrace_server.store.redis.link import Arg
from wordrace_server.store.redis.shards import NoScript, Shards

T = TypeVar("T")

MAX_ATTEMPTS = 60

SCRIPT = (files(__package__) / "commit.lua").read_bytes()
SCRIPT_SHA = hashlib.sha1(SCRIPT).hexdigest().encode()


class Commit:
    """Writes that happen together, and only if each document still has the stamp given.

    All its keys must share a hash tag.
    """

    __slots__ = ("_commands", "_documents", "_keys")

    def __init__(self) -> None:
        self._keys: list[str] = []
        self._documents: list[Arg] = []
        self._commands: list[tuple[str, str, tuple[Arg, ...]]] = []

    @property
    def empty(self) -> bool:
        return not (self._keys or self._commands)

    def put(self, key: str, stamp: bytes, value: object, expires_at: int | None = None) -> bytes:
        """Returns the stamp that the document will have."""
        new = next_stamp(stamp)
        self._document(key, stamp, encode(new, value), expires_at)
        return new

    def delete(self, key: str, stamp: bytes) -> None:
        self._document(key, stamp, b"", None)

    def check(self, key: str, stamp: bytes) -> None:
        self._document(key, stamp, b"=", None)

    def run(self, name: str, key: str, *args: Arg) -> None:
        self._commands.append((name, key, args))

    def arguments(self) -> tuple[list[str], list[Arg]]:
        keys, args = self._keys.copy(), [len(self._keys), *self._documents]
        for name, key, rest in self._commands:
            if key not in keys:
                keys.append(key)
            args += (name, keys.index(key) + 1, len(rest), *rest)
        return keys, args

    def _document(self, key: str, stamp: bytes, value: bytes, expires_at: int | None) -> None:
        self._keys.append(key)
        self._documents += (stamp, value, expires_at or b"")


class Store:
    def __init__(self, url: str, prefix: str) -> None:
        self.shards = Shards(url)
        self.keys = Keys(prefix)
        self.call = self.shards.call

    async def read(self, kind: Kind[T], id: str) -> Read[T]:
        key = self.keys.of(kind.name, id)
        return kind.read(key, await self.call("GET", key))

    async def read_each(self, kind: Kind[T], ids: Iterable[str]) -> list[Read[T]]:
        keys = [self.keys.of(kind.name, id) for id in ids]
        values = await self.shards.call_each([("GET", key) for key in keys])
        return [kind.read(key, raw) for key, raw in zip(keys, values, strict=True)]

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        """One command each: on a half-migrated slot, a command with many keys fails."""
        return await self.shards.call_each([("GETRANGE", key, 0, STAMP_BYTES - 1) for key in keys])

    async def commit(self, commit: Commit) -> bool:
        """False means that a document had changed, and nothing was written."""
        keys, args = commit.arguments()
        rest = (len(keys), *keys, *args)
        try:
            return bool(await self.shards.route(keys[0], (b"EVALSHA", SCRIPT_SHA, *rest)))
        except NoScript:
            return bool(await self.shards.route(keys[0], (b"EVAL", SCRIPT, *rest)))

    async def write(self, name: str, key: str, *args: Arg) -> None:
        """Commit one command that depends on no document."""
        commit = Commit()
        commit.run(name, key, *args)
        await self.commit(commit)


async def back_off(attempt: int) -> None:
    """Call after a conflict. The first retries are immediate; later ones let a rival finish."""
    if attempt >= MAX_ATTEMPTS:
        raise Unavailable("The server is too busy. Try again in a moment")
    if attempt > 2:
        await asyncio.sleep(random.uniform(0, 0.001 * attempt))


class Attempts(AsyncIterator[Commit]):
    """`async for commit in Attempts()`: read, decide, and leave the loop once the commit holds."""

    def __init__(self) -> None:
        self._count = 0

    async def __anext__(self) -> Commit:
        await back_off(self._count)
        self._count += 1
        return Commit()
