"""What a stored kind declares. Backups, expiry, timers and deletion all follow from it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from wordrace_server.settings import ServerSettings
from wordrace_server.store.keys import Keys, partition
from wordrace_server.store.stamps import ABSENT, STAMP_BYTES, next_stamp
from wordrace_server.store.upgrades import Formats, Upgrade

T = TypeVar("T")

#: A Redis command whose first argument is its key.
Command = tuple[Any, ...]

#: Every kind by name, in the order of declaration. Declaring one is what puts it here.
KINDS: dict[str, "Kind"] = {}

_encode = msgspec.json.Encoder().encode


class Kind:
    """Records of one type, whose keys carry `name`.

    - `backup`: false for passing state, which no backup and no embedded store's file holds.
    - `incidental`: a server stores it unasked, so a Redis that holds nothing else counts as empty.
    - `lasts`: the milliseconds that a record is kept after each write. By default it is for ever.
    - `owner`: the kind whose record of the same id this is a part of. A part is deleted with its
      owner, and unless it has its own `lasts`, it expires with it too.
    - `tag`: one hash tag for the whole kind, in place of each id's partition.
    """

    #: The latest format of its records.
    format = 1

    def __init__(
        self,
        name: str,
        *,
        backup: bool = True,
        incidental: bool = False,
        lasts: Callable[[ServerSettings], int] | None = None,
        owner: "Document[Any] | None" = None,
        tag: int | str | None = None,
    ) -> None:
        assert name not in KINDS, f"{name} is declared twice"
        KINDS[name] = self
        self.name, self.backup, self.incidental = name, backup, incidental
        self.lasts, self.owner, self.tag = lasts, owner, tag
        self.expires_with_owner = owner is not None and lasts is None

    def key(self, keys: Keys, id: str) -> str:
        return keys.of(partition(id) if self.tag is None else self.tag, self.name, id)

    def forgetting(self, keys: Keys, id: str) -> Iterator[Command]:
        """The commands that remove whatever this kind holds about its owner's record."""
        yield "DEL", self.key(keys, id)

    def reading(self, key: str) -> Command:
        """The command that reads a whole record for a backup."""
        return "GET", key

    def exported(self, value: Any) -> tuple[bytes, int]:
        """A backup's JSON and its format, from a record's bytes or its pairs."""
        raise NotImplementedError

    def imported(self, json: msgspec.Raw, format: int) -> Any:
        """The value that a backup holds, in the latest format."""
        raise NotImplementedError

    def restoring(self, keys: Keys, id: str, value: Any) -> Iterator[Command]:
        """The commands that store an imported value."""
        raise NotImplementedError


class Document(Kind, Generic[T]):
    """One value, stored as `STAMP FORMAT JSON`. Each change is compared, stored and published.

    - `until`: when a value expires, if it says so itself.
    - `due`: when a value next needs attention. Every write keeps its timer in step.
    - `upgrades`: one for each change of format.
    """

    def __init__(
        self,
        name: str,
        type: type[T] | Any,
        *,
        until: Callable[[T], int | None] | None = None,
        due: Callable[[T], int | None] | None = None,
        upgrades: Sequence[Upgrade] = (),
        **declared: Any,
    ) -> None:
        super().__init__(name, **declared)
        self.until, self.due = until, due
        self._formats = Formats[T](type, upgrades)
        self.format = self._formats.latest
        self._mark = b" %d " % self.format

    @property
    def parts(self) -> list[Kind]:
        return [kind for kind in KINDS.values() if kind.owner is self]

    def encode(self, stamp: bytes, value: T) -> bytes:
        return stamp + self._mark + _encode(value)

    def decode(self, raw: bytes) -> T:
        if raw.startswith(self._mark, STAMP_BYTES):
            return self._formats.decode_latest(raw[STAMP_BYTES + len(self._mark) :])
        return self._formats.decode(*self.exported(raw))

    def timing(self, keys: Keys, id: str, at: int | None) -> Command:
        """The command that sets or clears a record's timer."""
        key, member = keys.due(partition(id)), f"{self.name}:{id}"
        return ("ZREM", key, member) if at is None else ("ZADD", key, at, member)

    def forgetting(self, keys: Keys, id: str) -> Iterator[Command]:
        yield from super().forgetting(keys, id)
        if self.due:
            yield self.timing(keys, id, None)

    def exported(self, value: bytes) -> tuple[bytes, int]:
        _, format, json = value.split(b" ", 2)
        return json, self._formats.known(int(format))

    def imported(self, json: msgspec.Raw, format: int) -> T:
        return self._formats.decode(json, format)

    def restoring(self, keys: Keys, id: str, value: T) -> Iterator[Command]:
        yield "SET", self.key(keys, id), self.encode(next_stamp(ABSENT), value)
        if self.due and (at := self.due(value)) is not None:
            yield self.timing(keys, id, at)
