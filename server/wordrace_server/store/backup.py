"""Backups: JSON lines of logical records with absolute expiry times, which any Redis can take.

The first line names the format and the last counts the records, so a cut-off file is noticed.
What it holds follows from the declaration of each kind. Timers and indexes are made afresh.
"""

import asyncio
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse, islice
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
#: A thread may wait 5 ms for its turn after each write, so it makes few.
_LINES_AT_ONCE = 2000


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


_decode_record = msgspec.json.Decoder(Record).decode


def line(value: Record | _Header | _Footer) -> bytes:
    return msgspec.json.encode(value) + b"\n"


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
        file.write(line(_Header(_format())))

    def add(self, entry: Record) -> None:
        self.add_lines([line(entry)])

    def add_lines(self, lines: Sequence[bytes]) -> None:
        for at in range(0, len(lines), _LINES_AT_ONCE):
            self._file.write(b"".join(lines[at : at + _LINES_AT_ONCE]))
        self.count += len(lines)

    def finish(self) -> None:
        self._file.write(line(_Footer(self.count)))


class Restorer:
    """The commands that store records. They are plain ones, since nothing else is writing."""

    def __init__(self, keys: Keys, now: int) -> None:
        self._keys, self._now = keys, now
        self._indexes = [kind for kind in KINDS.values() if isinstance(kind, Index)]
        self._sources: dict[Kind, dict[str, Any]] = {
            kind: {} for index in self._indexes for kind in index.sources
        }

    def storing(self, entry: Record, value: Any) -> Iterator[Command]:
        kind, expires_at = KINDS[entry.kind], entry.expires_at
        if kind in self._sources and (not expires_at or expires_at > self._now):
            self._sources[kind][entry.id] = value
        yield from kind.restoring(self._keys, entry.id, value)
        key = kind.key(self._keys, entry.id)
        yield ("PEXPIREAT", key, expires_at) if expires_at else ("PERSIST", key)

    def indexing(self) -> Iterator[Command]:
        """These follow the last record's."""
        for index in self._indexes:
            for id, scores in index.build(*(self._sources[kind] for kind in index.sources)).items():
                yield from index.restoring(self._keys, id, scores)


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
    return (entry for _, entry, _ in read_lines(path))


def read_lines(path: Path) -> Iterator[tuple[bytes, Record, Any]]:
    """Each record's line, the record, and its value in the latest format."""
    try:
        with path.open("rb", buffering=1 << 20) as file:
            _check_header(path, file.readline(1000))
            count, last = 0, b""
            for text in filterfalse(bytes.isspace, file):
                if last:
                    count += 1
                    yield last, *_decode(path, count + 1, last)
                last = text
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
    restorer = Restorer(store.keys, store.now())
    while batch := list(islice(entries, _AT_ONCE)):
        await store.shards.call_each([c for e in batch for c in restorer.storing(e, _value(e))])
    indexing = restorer.indexing()
    while commands := list(islice(indexing, _AT_ONCE)):
        await store.shards.call_each(commands)


def _kinds() -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.backup]


def _format() -> int:
    """The file's format is its kinds' latest, so that an older server refuses it at once."""
    return max(kind.format for kind in _kinds())


def _check_header(path: Path, text: bytes) -> None:
    try:
        version = msgspec.json.decode(text.removeprefix(BOM_UTF8), type=_Header).wordrace_backup
    except (msgspec.DecodeError, UnicodeError):
        raise BackupError(f"{path} is not a Wordrace backup") from None
    if version > _format():
        raise BackupError(f"{path} has format {version}, which needs a newer Wordrace")


def _decode(path: Path, number: int, text: bytes) -> tuple[Record, Any]:
    try:
        entry = _decode_record(text)
        kind = KINDS.get(entry.kind)
        if kind is None or not kind.backup or entry.format > kind.format:
            raise BackupError(
                f"{path} has a record in line {number} that is damaged or needs a newer Wordrace:"
                f" {entry.kind!r} in format {entry.format}"
            )
        return entry, _value(entry)
    except (ValueError, LookupError, TypeError) as error:  # an upgrade may trip over damage too
        raise BackupError(f"{path} is damaged in line {number}: {error}") from None


def _value(entry: Record) -> Any:
    return KINDS[entry.kind].imported(entry.value, entry.format)
