"""Kinds that hold many values. Most have no stamp: a document read beside one guards it."""

import asyncio
from collections.abc import (
    AsyncIterator,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from itertools import chain, islice
from types import GenericAlias
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.keys import Keys, partition
from wordrace_server.store.kinds import Command, Document, Kind
from wordrace_server.store.stamps import ABSENT
from wordrace_server.store.upgrades import Formats, Upgrade

T = TypeVar("T")
F = TypeVar("F", int, str)

_PAIRS_AT_ONCE = 200


def pairs(flat: Sequence[Any]) -> list[tuple[Any, Any]]:
    return list(zip(flat[::2], flat[1::2], strict=True))


class _Entries(Formats[T]):
    """An entry is JSON. From format 2 on, the number of its format and a space come first."""

    def pack(self, value: T) -> bytes:
        return (b"%d " % self.latest if self.latest > 1 else b"") + msgspec.json.encode(value)

    def unpack(self, raw: bytes) -> T:
        format, json = raw.split(b" ", 1) if raw[:1].isdigit() else (b"1", raw)
        return self.decode(json, int(format))


class Members(Document[T]):
    """Documents with the ids `PARENT-MEMBER`, in the partition of their parent.

    Each has a stamp of its own, so any number of members can be written at once.
    """

    def key(self, keys: Keys, id: str) -> str:
        return keys.of(partition(id.partition("-")[0]), self.name, id)


class _Table(Kind, Generic[F, T]):
    """Values by field, which are read and written one at a time."""

    _field: type[F]

    def __init__(
        self, name: str, type: type[T], *, upgrades: Sequence[Upgrade] = (), **declared: Any
    ) -> None:
        super().__init__(name, **declared)
        self._entries = _Entries[T](type, upgrades)
        self.format = self._entries.latest

    async def get(self, store: Store, id: str, field: F) -> T | None:
        raw = await store.call(self, id, "HGET", field)
        return self._entries.unpack(raw) if raw else None

    async def some(self, store: Store, id: str, fields: Sequence[F]) -> dict[F, T]:
        found = await store.call(self, id, "HMGET", *fields) if fields else ()
        return self._found(fields, found)

    async def some_of_each(
        self, store: Store, ids: Iterable[str], fields: Sequence[F]
    ) -> AsyncIterator[tuple[str, dict[F, T]]]:
        """The same fields of many tables, in one round trip. Other work goes on between them."""
        for id, found in (await store.call_each(self, ids, "HMGET", *fields)).items():
            yield id, self._found(fields, found)
            await asyncio.sleep(0)

    async def size(self, store: Store, id: str) -> int:
        return int(await store.call(self, id, "HLEN"))

    async def all(self, store: Store, id: str) -> dict[F, T]:
        return self._values(pairs(await store.call(self, id, "HGETALL")))

    def set(self, change: Change, id: str, field: F, value: T) -> None:
        change.write(self, id, "HSET", field, self._entries.pack(value))

    def remove(self, change: Change, id: str, field: F) -> None:
        change.run("HDEL", self.key(change.keys, id), field)

    def reading(self, key: str) -> Command:
        return "HGETALL", key

    def exported(self, value: Any) -> tuple[bytes, int]:
        return msgspec.json.encode(self._values(value)), self.format

    def imported(self, json: msgspec.Raw, format: int) -> dict[F, T]:
        entries = msgspec.json.decode(json, type=GenericAlias(dict, (self._field, msgspec.Raw)))
        return {field: self._entries.decode(entry, format) for field, entry in entries.items()}

    def restoring(self, keys: Keys, id: str, value: dict[F, T]) -> Iterator[Command]:
        entries = ((field, self._entries.pack(entry)) for field, entry in value.items())
        return _in_batches("HSET", self.key(keys, id), entries)

    def _found(self, fields: Sequence[F], found: Sequence[bytes | None]) -> dict[F, T]:
        return {f: self._entries.unpack(raw) for f, raw in zip(fields, found, strict=True) if raw}

    def _values(self, entries: Iterable[tuple[bytes, bytes]]) -> dict[F, T]:
        return {self._field(field.decode()): self._entries.unpack(raw) for field, raw in entries}


class Table(_Table[int, T]):
    """Values by number."""

    _field = int


class NamedTable(_Table[str, T]):
    """Values by name."""

    _field = str


class SortedSet(Kind):
    """Names with scores."""

    async def scores(
        self, store: Store, id: str, most: int = 0, highest_first: bool = False
    ) -> dict[str, float]:
        order = ("REV",) if highest_first else ()
        flat = await store.call(self, id, "ZRANGE", 0, most - 1, *order, "WITHSCORES")
        return {member.decode(): float(score) for member, score in pairs(flat)}

    async def score(self, store: Store, id: str, member: str) -> float | None:
        (score,) = await store.call(self, id, "ZMSCORE", member)
        return None if score is None else float(score)

    async def ahead_of(
        self, store: Store, id: str, score: float, highest_first: bool = False
    ) -> int:
        """How many have a better score."""
        span = (f"({score!r}", "+inf") if highest_first else ("-inf", f"({score!r}")
        return int(await store.call(self, id, "ZCOUNT", *span))

    async def around(
        self, store: Store, spots: Sequence[tuple[str, float]], most: int
    ) -> set[tuple[str, str]]:
        """For each id and score, the nearest names on both sides, each with that id."""
        sides = [
            (id, side)
            for id, score in spots
            for side in ((repr(score), "+inf"), (f"({score!r}", "-inf", "REV"))
        ]
        replies = await store.shards.call_each(
            [
                ("ZRANGE", self.key(store.keys, id), *side, "BYSCORE", "LIMIT", 0, most)
                for id, side in sides
            ]
        )
        found = zip(sides, replies, strict=True)
        return {(id, name.decode()) for (id, _), names in found for name in names}

    async def size(self, store: Store, id: str) -> int:
        return int(await store.call(self, id, "ZCARD"))

    def add(self, change: Change, id: str, member: str, score: float) -> None:
        change.write(self, id, "ZADD", score, member)

    def rescore(self, change: Change, id: str, member: str, score: float) -> None:
        """This adds nothing that is not there."""
        change.run("ZADD", self.key(change.keys, id), "XX", score, member)

    def remove(self, change: Change, id: str, *members: str) -> None:
        change.run("ZREM", self.key(change.keys, id), *members)

    def drop_below(self, change: Change, id: str, score: float) -> None:
        change.run("ZREMRANGEBYSCORE", self.key(change.keys, id), "-inf", f"({score}")

    def reading(self, key: str) -> Command:
        return "ZRANGE", key, 0, -1, "WITHSCORES"

    def exported(self, value: Any) -> tuple[bytes, int]:
        return msgspec.json.encode({member.decode(): float(score) for member, score in value}), 1

    def imported(self, json: msgspec.Raw, format: int) -> dict[str, float]:
        return msgspec.json.decode(json, type=dict[str, float])

    def restoring(self, keys: Keys, id: str, value: dict[str, float]) -> Iterator[Command]:
        return _in_batches("ZADD", self.key(keys, id), ((s, name) for name, s in value.items()))


class Index(SortedSet):
    """A few sorted sets of its owner's ids. No backup holds them, so a restore makes them afresh.

    `build` is given every record of each of `sources` by id, and returns the scores of each set.
    """

    def __init__(
        self,
        name: str,
        ids: Sequence[str],
        sources: Sequence[Kind],
        build: Callable[..., Mapping[str, dict[str, float]]],
        **declared: Any,
    ) -> None:
        super().__init__(name, backup=False, **declared)
        self._ids, self.sources, self.build, self.expires_with_owner = ids, sources, build, False

    def forgetting(self, keys: Keys, id: str) -> Iterator[Command]:
        return (("ZREM", self.key(keys, index), id) for index in self._ids)


class Log(SortedSet, Generic[T]):
    """Values in the order of their positions. Each member is `POSITION ENTRY`, and scores 0."""

    def __init__(
        self, name: str, type: type[T], *, upgrades: Sequence[Upgrade] = (), **declared: Any
    ) -> None:
        super().__init__(name, **declared)
        self._entries = _Entries[T](type, upgrades)
        self.format = self._entries.latest

    async def newest(
        self, store: Store, id: str, most: int, since: str, before: str | None = None
    ) -> list[T]:
        span = f"({before}" if before else "+", f"[{since}"
        members = await store.call(self, id, "ZREVRANGEBYLEX", *span, "LIMIT", 0, most)
        return [self._entries.unpack(member.partition(b" ")[2]) for member in members]

    def append(self, change: Change, id: str, position: str, value: T) -> None:
        change.write(self, id, "ZADD", 0, position.encode() + b" " + self._entries.pack(value))

    def erase(self, change: Change, id: str, position: str) -> None:
        change.run("ZREMRANGEBYLEX", self.key(change.keys, id), f"[{position} ", f"({position}!")

    def trim(self, change: Change, id: str, before: str | None = None) -> None:
        """Erase everything before a position or, with none, everything."""
        change.run(
            "ZREMRANGEBYLEX", self.key(change.keys, id), "-", f"({before}" if before else "+"
        )


class Leases(Kind):
    """One set of names, each held until some time. It is passing state, so it needs no commit."""

    def __init__(self, name: str) -> None:
        super().__init__(name, backup=False)

    async def hold(self, store: Store, names: Iterable[str], until: int) -> None:
        """Extend these leases. One that already runs longer stays as it is."""
        key = self.key(store.keys, "")
        commands: list[Command] = [("ZADD", key, "GT", until, name) for name in names]
        await store.shards.call_each([*commands, ("ZREMRANGEBYSCORE", key, 0, store.now())])

    async def shorten(self, store: Store, name: str, until: int) -> None:
        await store.call(self, "", "ZADD", until, name)

    async def held(self, store: Store) -> dict[str, int]:
        flat = await store.call(self, "", "ZRANGEBYSCORE", store.now(), "+inf", "WITHSCORES")
        return {name.decode(): int(float(until)) for name, until in pairs(flat)}


class Debts(Kind):
    """Names that owe time, which the clock pays off. It is passing state, so it needs no commit."""

    def __init__(self, name: str) -> None:
        super().__init__(name, backup=False)

    async def add(self, store: Store, ms: dict[str, float]) -> None:
        key, now = self.key(store.keys, ""), store.now()
        commands: list[Command] = [("ZREMRANGEBYSCORE", key, 0, now)]
        for name, more in ms.items():
            commands += ("ZADD", key, "GT", now, name), ("ZINCRBY", key, more, name)
        await store.shards.call_each(commands)

    async def owed(self, store: Store, names: Iterable[str]) -> list[float]:
        paid_at = await store.call(self, "", "ZMSCORE", *names)
        return [max(0, float(at or 0) - store.now()) for at in paid_at]


class Note(Kind):
    """A short text or a count, which is passing state."""

    def __init__(self, name: str, **declared: Any) -> None:
        super().__init__(name, backup=False, **declared)

    async def read_each(self, store: Store, ids: Iterable[str]) -> dict[str, str]:
        replies = await store.call_each(self, ids, "GET")
        return {id: reply.decode() for id, reply in replies.items() if reply}

    def set(self, change: Change, id: str, text: str) -> None:
        change.write(self, id, "SET", text)

    async def keep(
        self, store: Store, texts: Mapping[str, str], for_ms: int = 0, only_new: bool = False
    ) -> None:
        """Store texts by id without a commit, for `for_ms` or for ever."""
        how = (*(("PX", for_ms) if for_ms else ()), *(("NX",) if only_new else ()))
        commands = [("SET", self.key(store.keys, id), text, *how) for id, text in texts.items()]
        await store.shards.call_each(commands)

    async def count(self, store: Store, id: str, amount: int, for_ms: int) -> int:
        """Add to a count that lasts `for_ms` from its start, and return the total."""
        key = self.key(store.keys, id)
        commands = [("SET", key, 0, "NX", "PX", for_ms), ("INCRBY", key, amount)]
        return int((await store.shards.call_each(commands))[1])


class Bell(Kind):
    """A channel that carries names. It stores nothing, and any message may be lost."""

    def __init__(self, name: str) -> None:
        super().__init__(name, backup=False)

    async def ring(self, store: Store, id: str, names: Iterable[str]) -> None:
        channel = self.key(store.keys, id) + store.shards.channel_suffix
        await store.shards.call("SPUBLISH", channel, " ".join(names))

    def listener(self, store: Store, id: str, rung: Callable[[list[str]], None]) -> "Listener":
        return Listener(self.key(store.keys, id), rung)


class Listener:
    """What the feed follows to hear a `Bell`. There is nothing for it to read again."""

    sweep_seconds: ClassVar[int] = 60

    def __init__(self, key: str, rung: Callable[[list[str]], None]) -> None:
        self.key, self.stamp, self._rung = key, ABSENT, rung

    def published(self, raw: bytes) -> None:
        self._rung(raw.decode().split())

    async def refresh(self) -> None:
        pass


def _in_batches(name: str, key: str, entries: Iterator[tuple[Any, Any]]) -> Iterator[Command]:
    while batch := list(islice(entries, _PAIRS_AT_ONCE)):
        yield name, key, *chain.from_iterable(batch)
