"""One attempt at an update: the documents that it read, and what it will write if they hold."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from wordrace_server.settings import ServerSettings
from wordrace_server.store.keys import Keys
from wordrace_server.store.kinds import Command, Document, Kind
from wordrace_server.store.redis.link import Arg
from wordrace_server.store.redis.shards import Shards
from wordrace_server.store.stamps import ABSENT, STAMP_BYTES, next_stamp

T = TypeVar("T")

#: One version of a document: its stamp, its value, and when it is due.
Version = tuple[bytes, Any, int | None]
UNREAD: Version = ABSENT, None, None
_KEEP = b"=", b""


class Change:
    """Its writes happen together, and only if every document that it read is still the same.

    So all its keys must share a hash tag. Read anything else through the store.
    """

    __slots__ = (
        *("_commands", "_latest", "_read", "_settings", "_shards", "_written"),
        *("afterwards", "empty", "is_retry", "keys", "now"),
    )

    def __init__(
        self, shards: Shards, keys: Keys, settings: ServerSettings, now: int, is_retry: bool
    ) -> None:
        self._shards = shards
        self._settings = settings
        self.keys = keys
        self.now = now
        self.is_retry = is_retry
        #: Each document by key, as it was read and as it is after the writes so far.
        self._read: dict[str, Version] = {}
        self._latest: dict[str, Version] = {}
        #: The new bytes and the expiry time of each document that is written.
        self._written: dict[str, tuple[bytes, int | bytes]] = {}
        self._commands: list[Command] = []
        #: Whether it writes nothing.
        self.empty = True
        self.afterwards: list[Callable[[], Awaitable[object] | None]] = []

    def discard(self) -> None:
        """Forget every write."""
        self._latest, self._written, self._commands = self._read.copy(), {}, []
        self.empty, self.afterwards = True, []

    async def read(self, kind: Document[T], id: str) -> T | None:
        value: T | None = (await self.read_each([(kind, id)]))[0]
        return value

    async def read_each(self, wanted: Iterable[tuple[Document[Any], str]]) -> list[Any]:
        """Read several documents in one round trip. A change sees its own writes.

        Each is fetched only once, so a decision never rests on two versions of a document.
        """
        kinds = {kind.key(self.keys, id): kind for kind, id in wanted}
        unread = [key for key in kinds if key not in self._read]
        replies = await self._shards.call_each([("GET", key) for key in unread]) if unread else []
        for key, raw in zip(unread, replies, strict=True):
            value, due = kinds[key].decode(raw) if raw else None, kinds[key].due
            self.assume(
                key, (raw or ABSENT)[:STAMP_BYTES], value, due(value) if raw and due else None
            )
        return [self._latest[key][1] for key in kinds]

    def assume(self, key: str, stamp: bytes, value: object, due: int | None) -> None:
        """Take a cached document as read."""
        self._read[key] = self._latest[key] = stamp, value, due

    def put(self, kind: Document[T], id: str, value: T, key: str | None = None) -> Version:
        """Replace the document that was read. One that was not read must not exist yet."""
        key = key or kind.key(self.keys, id)
        stamp = next_stamp(self._read.setdefault(key, UNREAD)[0])
        _, old, was_due = self._latest.get(key, UNREAD)
        expires_at = kind.until(value) if kind.until else self._expiry(kind, id)
        self._latest[key] = version = stamp, value, kind.due(value) if kind.due else None
        self._written[key], self.empty = (kind.encode(stamp, value), expires_at or b""), False
        if version[2] != was_due:
            self.run(*kind.timing(self.keys, id, version[2]))
        if expires_at and old is not None and not (kind.until and kind.until(old) == expires_at):
            self._renew_parts(kind, id, expires_at)
        return version

    def delete(self, kind: Document[Any], id: str) -> None:
        """Delete a document with its timer. For one that has parts, use `Store.remove`."""
        key = kind.key(self.keys, id)
        self._read.setdefault(key, UNREAD)
        self._latest[key], self._written[key], self.empty = UNREAD, (b"", b""), False
        if kind.due:
            self.run(*kind.timing(self.keys, id, None))

    def write(self, kind: Kind, id: str, name: str, *args: Arg) -> None:
        """Run a command that may create a record, and have the record expire as it is declared."""
        key = kind.key(self.keys, id)
        self.run(name, key, *args)
        if expires_at := self._expiry(kind, id):
            self.run("PEXPIREAT", key, expires_at)

    def run(self, *command: Arg) -> None:
        self._commands.append(command)
        self.empty = False

    def after(self, work: Callable[[], Awaitable[object] | None]) -> None:
        """Do this once the change has been committed."""
        self.afterwards.append(work)

    def arguments(self) -> tuple[Any, ...]:
        """What `EVAL` takes after `commit.lua`: the number of keys, the keys, and the rest."""
        keys = list(self._read)
        args: list[Arg] = [len(keys)]
        for key, (stamp, _, _) in self._read.items():
            args += (stamp, *self._written.get(key, _KEEP))
        for name, key, *rest in self._commands:
            if key not in keys:
                keys.append(key)
            args += (name, keys.index(key) + 1, len(rest), *rest)
        return len(keys), *keys, *args, self._shards.channel_suffix

    def _expiry(self, kind: Kind, id: str) -> int | None:
        if kind.expires_with_owner and (owner := kind.owner):
            value = self._latest.get(owner.key(self.keys, id), UNREAD)[1]
            return owner.until(value) if value and owner.until else self._expiry(owner, id)
        return self.now + kind.lasts(self._settings) if kind.lasts else None

    def _renew_parts(self, owner: Document[Any], id: str, expires_at: int) -> None:
        for part in owner.parts:
            if part.expires_with_owner:
                command = "PEXPIREAT", part.key(self.keys, id), expires_at
                if part.tag == owner.tag:
                    self.run(*command)
                else:
                    self.after(partial(self._shards.call, *command))
