"""Backups: JSON lines of logical records with absolute expiry times, which any Redis can take.

The first line names the format and the last counts the records, so a cut-off file is noticed.
Due times and ladders are left out, and rebuilt from the records.
"""

import asyncio
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import msgspec

from wordrace.protocol import BOT_NAMES
from wordrace.rules import due_at, house_seat
from wordrace_server.store import records
from wordrace_server.store.commits import Store
from wordrace_server.store.documents import ABSENT, FORMAT, Kind, encode, next_stamp, payload
from wordrace_server.store.keys import Keys, partition

_DOCUMENTS: dict[str, Kind[Any]] = {
    kind.name: kind
    for kind in (
        *(records.PLAYER, records.TALLY, records.RATING, records.CHALLENGE, records.CALENDAR),
        *(records.GAME, records.JOB, records.WORDS, records.EDITION),
    )
}
_SORTED_SETS = (records.HISTORY, records.OPEN, records.DAY_BOARD)
# A running server changes between passes. In this order whatever a record points to is read
# after it, and a result is never counted twice: at worst, one that lands meanwhile is missed.
_PASSES = (
    records.PLAYER.name, records.TALLY.name, records.RATING.name, records.DAYS, *_SORTED_SETS,
    records.CHALLENGE.name, records.CALENDAR.name, records.EDITION.name,
    records.GAME.name, records.JOB.name, records.WORDS.name,
)  # fmt: skip
_AT_ONCE = 200


class BackupError(Exception):
    """The file cannot be restored. The message names the cause."""


class _Header(msgspec.Struct):
    wordrace_backup: int


class _Footer(msgspec.Struct):
    records: int


class Record(msgspec.Struct, omit_defaults=True):
    kind: str
    id: str
    value: msgspec.Raw
    expires_at: int | None = None


def record(keys: Keys, key: str, value: Any, expires_at: int | None) -> Record | None:
    """From a document's bytes, or the pairs of a hash or sorted set. None for passing state."""
    if not key.startswith(keys.prefix + "{"):
        return None
    kind, id = keys.parse(key)
    if kind in _DOCUMENTS:
        body = payload(value)
    elif kind == records.DAYS:
        body = msgspec.json.encode({field.decode(): msgspec.Raw(day) for field, day in value})
    elif kind in _SORTED_SETS:
        body = msgspec.json.encode({member.decode(): float(score) for member, score in value})
    else:
        return None
    return Record(kind, id, msgspec.Raw(body), expires_at)


async def dump(store: Store) -> AsyncIterator[Record]:
    for kind in _PASSES:
        async for keys in store.shards.scan(store.keys.pattern(kind)):
            replies = await store.shards.call_each(
                [command for key in keys for command in (("PEXPIRETIME", key), _reading(kind, key))]
            )
            for key, expiry, value in zip(keys, replies[::2], replies[1::2], strict=True):
                if isinstance(value, list):
                    value = list(zip(value[::2], value[1::2], strict=True))
                expires_at = expiry if expiry > 0 else None
                if value and expiry != -2 and (found := record(store.keys, key, value, expires_at)):
                    yield found


class Writer:
    """Writes records as they come, so that a backup never has to fit in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.count = 0
        self._line(_Header(FORMAT))

    def add(self, entry: Record) -> None:
        self._line(entry)
        self.count += 1

    def finish(self) -> None:
        self._line(_Footer(self.count))

    def _line(self, value: object) -> None:
        self._file.write(msgspec.json.encode(value) + b"\n")


def check(path: Path) -> int:
    """Count the records. Call it first, so that a bad file is refused before any write."""
    return sum(1 for _ in read(path))


def read(path: Path) -> Iterator[Record]:
    try:
        with path.open("rb") as file:
            _check_header(path, file.readline(1000))
            count, last = 0, b""
            for line in filter(bytes.strip, file):
                if last:
                    count += 1
                    yield _decode(path, count + 1, last)
                last = line
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}") from None
    with suppress(msgspec.DecodeError, UnicodeError):
        if msgspec.json.decode(last, type=_Footer).records == count:
            return
    raise BackupError(f"{path} is incomplete: it was cut off, or has lost lines")


async def holds_data(store: Store) -> bool:
    """Word lists do not count: a server stores them as soon as it is asked for one."""
    for kind in set(_PASSES) - {records.WORDS.name, records.EDITION.name}:
        async for keys in store.shards.scan(store.keys.pattern(kind)):
            if keys:
                return True
    return False


async def clear(store: Store) -> None:
    for kind in (*_PASSES, "due", records.LADDER, records.WAITING.name, records.TRANSFER.name):
        async for keys in store.shards.scan(store.keys.pattern(kind)):
            await asyncio.gather(*(store.write("DEL", key) for key in keys))


async def restore(store: Store, entries: Iterator[Record]) -> None:
    rated = []
    while batch := list(islice(entries, _AT_ONCE)):
        await store.shards.call_each([c for entry in batch for c in _restoring(store.keys, entry)])
        rated += [(e.id, _value(e).mu) for e in batch if e.kind == records.RATING.name]
    house_bots = {house_seat(name, 0).id for name in BOT_NAMES}
    for id, rating in rated:
        player = (await store.read(records.PLAYER, id)).value
        if player or id in house_bots:
            ladder = store.keys.of(
                records.LADDER, "people" if player and not player.bot else "bots"
            )
            await store.write("ZADD", ladder, rating, id)


def _check_header(path: Path, line: bytes) -> None:
    try:
        version = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=_Header).wordrace_backup
    except (msgspec.DecodeError, UnicodeError):
        raise BackupError(f"{path} is not a Wordrace backup") from None
    if version > FORMAT:
        raise BackupError(f"{path} has format {version}, which needs a newer Wordrace")


def _decode(path: Path, number: int, line: bytes) -> Record:
    try:
        entry = msgspec.json.decode(line, type=Record)
        _value(entry)
    except (msgspec.DecodeError, UnicodeError, BackupError) as error:
        raise BackupError(f"{path} is damaged in line {number}: {error}") from None
    return entry


def _reading(kind: str, key: str) -> tuple[Any, ...]:
    if kind in _SORTED_SETS:
        return "ZRANGE", key, 0, -1, "WITHSCORES"
    return "HGETALL" if kind == records.DAYS else "GET", key


def _value(entry: Record) -> Any:
    if entry.kind in _DOCUMENTS:
        return _DOCUMENTS[entry.kind].decode_json(entry.value)
    if entry.kind == records.DAYS:
        return msgspec.json.decode(entry.value, type=dict[int, records.StoredDay])
    if entry.kind in _SORTED_SETS:
        return msgspec.json.decode(entry.value, type=dict[str, float])
    raise BackupError(f"unknown kind of record {entry.kind!r}")


def _restoring(keys: Keys, entry: Record) -> Iterator[tuple[Any, ...]]:
    """Plain commands: nothing else is writing, and fakeredis takes a millisecond over a script."""
    key, value = keys.of(entry.kind, entry.id), _value(entry)
    due = 0 if entry.kind == records.JOB.name else None
    if entry.kind == records.GAME.name:
        value, due = msgspec.structs.replace(value, online={}), due_at(value.game)
    if due is not None:
        yield "ZADD", keys.due(partition(entry.id)), due, f"{entry.kind}:{entry.id}"
    if entry.kind in _DOCUMENTS:
        yield "SET", key, encode(next_stamp(ABSENT), value)
    else:
        if entry.kind == records.DAYS:
            name, pairs = "HSET", ((n, msgspec.json.encode(day)) for n, day in value.items())
        else:
            name, pairs = "ZADD", ((score, member) for member, score in value.items())
        while chunk := list(islice(pairs, _AT_ONCE)):
            yield name, key, *chain.from_iterable(chunk)
    yield ("PEXPIREAT", key, entry.expires_at) if entry.expires_at else ("PERSIST", key)
