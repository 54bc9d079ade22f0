"""Every lasting record as it was at one moment, read a few at a time while play goes on.

Each hash tag gets a hash. While that exists, `commit.lua` copies a record into it before the first
change, so the record of that moment is its copy if it has one, and otherwise the record itself.

A cluster cannot make all these hashes at once. So commits are first turned away in every tag, and
only then let in again. No commit that the snapshot has can then follow from one that it lacks.
"""

import asyncio
import random
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from itertools import chain, groupby
from typing import Any, NamedTuple

from wordrace_server.store.collections import pairs
from wordrace_server.store.commits import Store
from wordrace_server.store.keys import PARTITIONS
from wordrace_server.store.kinds import KINDS, Document, Kind
from wordrace_server.store.records import SNAPSHOT
from wordrace_server.store.redis.link import Arg, RedisDown

_SCRIPT = (files(__package__) / "snapshot.lua").read_bytes()
#: How long each state outlives a backup that is killed in it.
_WAIT_MS, _COPY_MS = 3000, 60_000
_RENEW_SECONDS = 2
#: A guess that comes behind a batch waits for all of it.
_AT_ONCE = 200
_TAKES_NO_WRITES = "READONLY", "NOPERM", "MISCONF", "NOREPLICAS", "ERR The user executing"


class SnapshotLost(Exception):
    """What was read may not be whole, or of one moment. The message names the cause."""


class Entry(NamedTuple):
    key: str
    #: A document's bytes, or the pairs of a hash or sorted set.
    value: Any
    expires_at: int | None


@asynccontextmanager
async def snapshot(store: Store, say: Callable[[str], None]) -> AsyncIterator["Snapshot"]:
    taken = Snapshot(store)
    try:
        await taken.begin(say)
        yield taken
    finally:
        with suppress(RedisDown):
            await taken.end()


class Snapshot:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kinds = [kind for kind in KINDS.values() if kind.backup]
        tags = {*range(PARTITIONS), *(kind.tag for kind in self._kinds if kind.tag is not None)}
        self._hashes = [store.keys.of(tag, SNAPSHOT.name, "") for tag in tags]
        self._token = secrets.token_hex(8)
        self._renewed_at = 0.0

    async def begin(self, say: Callable[[str], None]) -> None:
        # The script copies only these kinds, each with the command that reads it.
        readings = [
            part
            for kind in self._kinds
            for part in (kind.name, " ".join(map(str, kind.reading("KEY"))))
        ]
        waited = False
        try:
            while not (
                await self._set("wait", _WAIT_MS, readings) and await self._set("copy", _COPY_MS)
            ):
                await self.end()
                if not waited:
                    say("Waiting for another backup to finish.")
                waited = True
                await asyncio.sleep(random.uniform(0.2, 1))
        except RedisDown as down:
            if not down.cause.startswith(_TAKES_NO_WRITES):
                raise
            # The moment when Redis stops taking writes is no time to refuse a backup.
            with suppress(RedisDown):
                await self.end()
            self._hashes = []
            say(
                "Warning: Redis takes no writes from this command, so whatever changes during the"
                f" backup may be only partly in it ({down.cause.partition('.')[0]})."
            )

    async def end(self) -> None:
        await self._set("over", 0)

    async def entries(self) -> AsyncIterator[list[Entry]]:
        """Raises `SnapshotLost`, at the latest after the last batch."""
        store, slots = self._store, await self._store.shards.own_slots()
        by_kind: defaultdict[str, set[str]] = defaultdict(set)
        async for found in store.scan():
            await self._renew_if_due()
            for name, key in found:
                by_kind[name].add(key)
        # Whatever the scan has missed was deleted before now, and so has been copied.
        for fields in await store.shards.call_each([("HKEYS", key) for key in self._hashes]):
            for key in (field.decode() for field in fields if b"}:" in field):
                by_kind[store.keys.parse(key)[0]].add(key)
        for kind in self._kinds:
            keys = sorted(by_kind[kind.name])  # and so by hash tag
            for at in range(0, len(keys), _AT_ONCE):
                yield await self._read(kind, keys[at : at + _AT_ONCE])
        await self._renew()
        # A scan of one primary after another can miss a key that goes from one to the other.
        if slots != await store.shards.own_slots() or any(b"[" in b"".join(own) for own in slots):
            raise SnapshotLost("The cluster was moving slots during the backup")

    async def _read(self, kind: Kind, keys: list[str]) -> list[Entry]:
        await self._renew_if_due()
        shards, entries = self._store.shards, []
        present = await shards.call_each(
            [command for key in keys for command in (("PEXPIRETIME", key), kind.reading(key))]
        )
        # A record that has no copy even now had not changed when it was read.
        asked = [("HMGET", hash, *some) for hash, some in groupby(keys, _hash_beside)]
        copies = chain.from_iterable(await shards.call_each(asked))
        for key, (expiry, value), copy in zip(keys, pairs(present), copies, strict=True):
            if copy:
                expiry, *value = copy.split(b"\0")
                value = b"".join(value) if isinstance(kind, Document) else value
            if value and (at := int(float(expiry))) != -2:
                value = pairs(value) if isinstance(value, list) else value
                entries.append(Entry(key, value, at if at > 0 else None))
        return entries

    async def _renew_if_due(self) -> None:
        if time.monotonic() - self._renewed_at > _RENEW_SECONDS:
            await self._renew()

    async def _renew(self) -> None:
        if not await self._set("copy", _COPY_MS):
            raise SnapshotLost("Redis lost data during the backup, or it stood still for a minute")
        self._renewed_at = time.monotonic()

    async def _set(self, state: str, ms: int, fields: Sequence[Arg] = ()) -> bool:
        replies = await asyncio.gather(
            *(
                self._store.shards.route(
                    key, ("EVAL", _SCRIPT, 1, key, self._token, state, ms, *fields)
                )
                for key in self._hashes
            ),
            return_exceptions=True,
        )
        for failure in (reply for reply in replies if isinstance(reply, BaseException)):
            raise failure
        return all(replies)


def _hash_beside(key: str) -> str:
    """`commit.lua` names it in the same way."""
    return f"{key.partition('}')[0]}}}:{SNAPSHOT.name}:"
