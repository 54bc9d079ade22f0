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

_UNREAD = ABSENT, None
_KEEP = b"=", None, None


class Change:
    """Its writes happen together, and only if every document that it read is still the same.

    So all its keys must share a hash tag. Read anything else through the store.
    """

    __slots__ = (
        *("_commands", "_read", "_settings", "_shards", "_written"),
        *("afterwards", "is_retry", "keys", "now"),
    )

    def __init__(
        self, shards: Shards, keys: Keys, settings: ServerSettings, now: int, is_retry: bool
    ) -> None:
        self._shards = shards
        self._settings = settings
        self.keys = keys
        self.now = now
        self.is_retry = is_retry
        #: The stamp and value of each document, by key.
        self._read: dict[str, tuple[bytes, Any]] = {}
        self.discard()

    def discard(self) -> None:
        """Forget every write."""
        #: The bytes, expiry time and value of each document, by key.
        self._written: dict[str, tuple[bytes, int | None, Any]] = {}
        self._commands: list[Command] = []
        self.afterwards: list[Callable[[], Awaitable[object] | None]] = []

    @property
    def empty(self) -> bool:
        return not (self._written or self._commands)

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
            self._read[key] = (raw[:STAMP_BYTES], kinds[key].decode(raw)) if raw else _UNREAD
        return [self._value(key) for key in kinds]

    def assume(self, key: str, stamp: bytes, value: object) -> None:
        """Take a cached document as read."""
        self._read[key] = stamp, value

    def put(self, kind: Document[T], id: str, value: T) -> None:
        """Replace the document that was read. One that was not read must not exist yet."""
        self.put_at(kind.key(self.keys, id), kind, id, value)

    def put_at(self, key: str, kind: Document[T], id: str, value: T) -> bytes:
        """`put` for a caller who has the key. Gives the stamp that the document will have."""
        stamp, old = self._read.setdefault(key, _UNREAD)[0], self._value(key)
        expires_at = kind.until(value) if kind.until else self._expiry(kind, id)
        self._written[key] = kind.encode(stamp := next_stamp(stamp), value), expires_at, value
        if kind.due and (due := kind.due(value)) != (None if old is None else kind.due(old)):
            self.run(*kind.timing(self.keys, id, due))
        if expires_at and old is not None and not (kind.until and kind.until(old) == expires_at):
            self._renew_parts(kind, id, expires_at)
        return stamp

    def delete(self, kind: Document[Any], id: str) -> None:
        """Delete a document with its timer. For one that has parts, use `Store.remove`."""
        key = kind.key(self.keys, id)
        self._read.setdefault(key, _UNREAD)
        self._written[key] = b"", None, None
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

    def after(self, work: Callable[[], Awaitable[object] | None]) -> None:
        """Do this once the change has been committed."""
        self.afterwards.append(work)

    def arguments(self) -> tuple[list[str], list[Arg]]:
        """The keys and arguments of `commit.lua`."""
        keys = list(self._read)
        args: list[Arg] = [len(keys)]
        for key, (stamp, _) in self._read.items():
            value, expires_at, _ = self._written.get(key, _KEEP)
            args += (stamp, value, expires_at or b"")
        for name, key, *rest in self._commands:
            if key not in keys:
                keys.append(key)
            args += (name, keys.index(key) + 1, len(rest), *rest)
        return keys, args

    def _value(self, key: str) -> Any:
        return self._written[key][2] if key in self._written else self._read.get(key, _UNREAD)[1]

    def _expiry(self, kind: Kind, id: str) -> int | None:
        if kind.expires_with_owner and (owner := kind.owner):
            value = self._value(owner.key(self.keys, id))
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
