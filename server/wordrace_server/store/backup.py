"""Backups: JSON lines of logical records with absolute expiry times, which any Redis can take.

The first line names the format and the last counts the records, so a cut-off file is noticed.
What it holds follows from the declaration of each kind. Timers and indexes are made afresh.
"""

import asyncio
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec

from wordrace.files import replacing
from wordrace_server.store.collections import Index, pairs
from wordrace_server.store.commits import Store
from wordrace_server.store.keys import DUE, Keys
from wordrace_server.store.kinds import KINDS, Command, Kind
from wordrace_server.store.records import RESTORING

_AT_ONCE = 200


class BackupError(Exception):
    """A backup cannot be written or restored. The message names the cause."""


class _Header(msgspec.Struct):
    wordrace_backup: int


class _Footer(msgspec.Struct):
    records: int


class Record(msgspec.Struct, omit_defaults=True):
    kind: str
    id: str
    value: msgspec.Raw
    expires_at: int | None = None
    format: Annotated[int, msgspec.Meta(ge=1)] = 1


def record(keys: Keys, key: str, value: Any, expires_at: int | None) -> Record | None:
    """From a document's bytes, or the pairs of a hash or sorted set. None for passing state."""
    if not key.startswith(keys.prefix + "{"):
        return None
    name, id = keys.parse(key)
    if (kind := KINDS.get(name)) is None or not kind.backup:
        return None
    json, format = kind.exported(value)
    return Record(name, id, msgspec.Raw(json), expires_at, format)


async def dump(store: Store) -> AsyncIterator[Record]:
    for kind in _kinds():
        async for keys in store.shards.scan(store.keys.pattern(kind.name)):
            replies = await store.shards.call_each(
                [command for key in keys for command in (("PEXPIRETIME", key), kind.reading(key))]
            )
            for key, (expiry, value) in zip(keys, pairs(replies), strict=True):
                value = pairs(value) if isinstance(value, list) else value
                expires_at = expiry if expiry > 0 else None
                if value and expiry != -2 and (found := record(store.keys, key, value, expires_at)):
                    yield found


class Writer:
    """Writes records as they come, so that a backup never has to fit in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.count = 0
        self._line(_Header(_format()))

    def add(self, entry: Record) -> None:
        self._line(entry)
        self.count += 1

    def finish(self) -> None:
        self._line(_Footer(self.count))

    def _line(self, value: object) -> None:
        self._file.write(msgspec.json.encode(value) + b"\n")


async def save(store: Store, path: Path) -> int:
    """Write a backup, and count its records. A failure leaves the file as it was."""
    if await store.read(RESTORING, ""):
        raise BackupError(f"Redis holds half of a restore, so {path} was not written")
    replaces, target = await asyncio.to_thread(lambda: (path.exists(), path.resolve()))
    try:
        with replacing(target) as output:
            writer = Writer(output)
            async for entry in dump(store):
                writer.add(entry)
            writer.finish()
            if not writer.count and replaces:
                raise BackupError(f"There is no data here, so {path} was left as it is")
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}") from None
    return writer.count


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
    for kind in _kinds():
        if not kind.incidental:
            async for keys in store.shards.scan(store.keys.pattern(kind.name)):
                if keys:
                    return True
    return False


async def clear(store: Store) -> None:
    for name in {*KINDS, DUE} - {RESTORING.name}:
        async for keys in store.shards.scan(store.keys.pattern(name)):
            await store.shards.call_each([("DEL", key) for key in keys])


async def restore(store: Store, entries: Iterator[Record]) -> None:
    while batch := list(islice(entries, _AT_ONCE)):
        await store.shards.call_each([c for entry in batch for c in _restoring(store.keys, entry)])
    for kind in KINDS.values():
        if isinstance(kind, Index):
            await kind.rebuild(store)


def _kinds() -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.backup]


def _format() -> int:
    """The file's format is its kinds' latest, so that an older server refuses it at once."""
    return max(kind.format for kind in _kinds())


def _check_header(path: Path, line: bytes) -> None:
    try:
        version = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=_Header).wordrace_backup
    except (msgspec.DecodeError, UnicodeError):
        raise BackupError(f"{path} is not a Wordrace backup") from None
    if version > _format():
        raise BackupError(f"{path} has format {version}, which needs a newer Wordrace")


def _decode(path: Path, number: int, line: bytes) -> Record:
    try:
        entry = msgspec.json.decode(line, type=Record)
        kind = KINDS.get(entry.kind)
        if kind is None or not kind.backup or entry.format > kind.format:
            raise BackupError(
                f"{path} has a record in line {number} that is damaged or needs a newer Wordrace:"
                f" {entry.kind!r} in format {entry.format}"
            )
        kind.imported(entry.value, entry.format)
    except (ValueError, LookupError, TypeError) as error:  # an upgrade may trip over damage too
        raise BackupError(f"{path} is damaged in line {number}: {error}") from None
    return entry


def _restoring(keys: Keys, entry: Record) -> Iterator[Command]:
    """Plain commands: nothing else is writing, and fakeredis takes a millisecond over a script."""
    kind = KINDS[entry.kind]
    key = kind.key(keys, entry.id)
    yield from kind.restoring(keys, entry.id, kind.imported(entry.value, entry.format))
    yield ("PEXPIREAT", key, entry.expires_at) if entry.expires_at else ("PERSIST", key)
