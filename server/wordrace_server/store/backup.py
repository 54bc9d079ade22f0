"""Backups: JSON lines of logical records with absolute expiry times, which any Redis can take.

The first line names the format and the last counts the records, so a cut-off file is noticed.
It holds one moment of every kind that is declared to last. Timers and indexes are made afresh.
"""

from codecs import BOM_UTF8
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import aclosing, suppress
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec

from wordrace.files import replacing
from wordrace_server.process.logs import log
from wordrace_server.store.collections import Index
from wordrace_server.store.commits import Store
from wordrace_server.store.continuity import lacks_a_part
from wordrace_server.store.keys import DUE, Keys
from wordrace_server.store.kinds import KINDS, Command, Document, Kind
from wordrace_server.store.records import CALENDAR, IDENTITY, MARKER, PLAYER, RESTORING
from wordrace_server.store.snapshot import SnapshotLost, snapshot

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


async def dump(store: Store, say: Callable[[str], None] = log.warning) -> AsyncGenerator[Record]:
    try:
        async with snapshot(store, say) as moment:
            async for entries in moment.entries():
                for entry in entries:
                    if found := record(store.keys, *entry):
                        yield found
    except SnapshotLost as cause:
        raise BackupError(f"{cause}. Try again") from None


class Writer:
    """Writes records as they come, so that a backup never has to fit in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.count = 0
        file.write(line(_Header(_format())))

    def add(self, entry: Record) -> None:
        self._file.write(line(entry))
        self.count += 1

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
        commands = kind.restoring(self._keys, entry.id, value)
        if isinstance(kind, Document):  # its SET comes first, and can say when it expires
            yield next(commands) + (("PXAT", max(1, expires_at)) if expires_at else ())
            yield from commands
        else:
            yield from commands
            key = kind.key(self._keys, entry.id)
            yield ("PEXPIREAT", key, expires_at) if expires_at else ("PERSIST", key)

    def indexing(self) -> Iterator[Command]:
        """These follow the last record's."""
        for index in self._indexes:
            for id, scores in index.build(*(self._sources[kind] for kind in index.sources)).items():
                yield from index.restoring(self._keys, id, scores)


async def write(store: Store, file: IO[bytes], say: Callable[[str], None] = log.warning) -> int:
    """Write a backup, and count its records."""
    await _check_whole(store)
    writer = Writer(file)
    async with aclosing(dump(store, say)) as records:
        async for entry in records:
            writer.add(entry)
    writer.finish()
    file.flush()
    return writer.count


async def save(store: Store, path: Path, say: Callable[[str], None] = log.warning) -> int:
    """`write` to a file. A failure leaves the file as it was."""
    try:
        with replacing(path) as file:
            return await write(store, file, say)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}") from None


async def check_replaceable(store: Store, file: IO[bytes], name: str) -> None:
    """Refuse to put a backup of this store in the place of a file that it would not make up for."""
    await _check_whole(store)
    advice = "Name another file, or add --force to replace it"
    if (header := file.readline(1000)) and _version(header) is None:
        raise BackupError(f"{name} already exists, and is not a Wordrace backup. {advice}")
    if (same := await is_of_same_data(store, file)) is False:
        raise BackupError(
            f"{name} is a backup of other data than is here now, so it was left as it is. If Redis"
            f" has lost its data, restore this backup. Otherwise {advice.lower()}"
        )
    if not same and not await holds_data(store):
        raise BackupError(f"There is no data here, so {name} was left as it is")


async def is_of_same_data(store: Store, lines: Iterable[bytes]) -> bool | None:
    """Whether a backup's lines come from the data that is here. None if they hold nothing of note.

    Backups from version 0.1.0 have no identity, so the same player or the same secret of a daily
    counts too, since both are random. That says nothing of a Redis which has lost some of its data.
    """
    here, partial = await store.read(IDENTITY, ""), await lacks_a_part(store)
    ids = {here.id, *here.earlier} if here and not partial else set()
    whole = not (partial or (here and here.lost_at))
    entries, verdict = _legible(lines), None
    while batch := list(islice(entries, _AT_ONCE)):
        players = [entry.id for entry in batch if entry.kind == PLAYER.name]
        if whole and await store.existing(PLAYER, players):
            return True
        for entry in batch:
            if entry.kind == IDENTITY.name and _field(entry, "id") in ids:
                return True
            if whole and entry.kind == CALENDAR.name:
                calendar = await store.read(CALENDAR, entry.id)
                if calendar and calendar.secret == _field(entry, "secret"):
                    return True
            if not (entry.kind in KINDS and KINDS[entry.kind].incidental):
                verdict = False
    return verdict


def check(path: Path) -> int:
    """Count the records. Call it first, so that a bad file is refused before any write."""
    return sum(1 for _ in read(path))


def read(path: Path) -> Iterator[Record]:
    return (entry for entry, _ in read_values(path))


def read_values(path: Path) -> Iterator[tuple[Record, Any]]:
    """Each record with its value, in the latest format."""
    try:
        with path.open("rb", buffering=1 << 20) as file:
            _check_header(path, file.readline(1000))
            count, last = 0, b""
            for text in filterfalse(bytes.isspace, file):
                if last:
                    count += 1
                    yield _decode(path, count + 1, last)
                last = text
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}") from None
    with suppress(msgspec.DecodeError, UnicodeError):
        if msgspec.json.decode(last, type=_Footer).records == count:
            return
    raise BackupError(f"{path} is incomplete: it was cut off, or has lost lines")


async def holds_data(store: Store) -> bool:
    names = {kind.name for kind in _kinds() if not kind.incidental}
    async for found in store.scan():
        if any(name in names for name, _ in found):
            return True
    return False


async def clear(store: Store) -> None:
    """The markers stay, since this is no loss."""
    names = {*KINDS, DUE} - {RESTORING.name, MARKER.name}
    async for found in store.scan():
        await store.shards.call_each([("DEL", key) for name, key in found if name in names])


async def restore(store: Store, entries: Iterator[tuple[Record, Any]]) -> None:
    restorer = Restorer(store.keys, store.now())
    while batch := list(islice(entries, _AT_ONCE)):
        await store.shards.call_each([c for entry in batch for c in restorer.storing(*entry)])
    indexing = restorer.indexing()
    while commands := list(islice(indexing, _AT_ONCE)):
        await store.shards.call_each(commands)


def _kinds() -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.backup]


def _format() -> int:
    """The file's format is its kinds' latest, so that an older server refuses it at once."""
    return max(kind.format for kind in _kinds())


async def _check_whole(store: Store) -> None:
    if await store.read(RESTORING, ""):
        raise BackupError("Redis holds half of a restore, so no backup was written")


def _version(header: bytes) -> int | None:
    try:
        return msgspec.json.decode(header.removeprefix(BOM_UTF8), type=_Header).wordrace_backup
    except (msgspec.DecodeError, UnicodeError):
        return None


def _check_header(path: Path, text: bytes) -> None:
    if (version := _version(text)) is None:
        raise BackupError(f"{path} is not a Wordrace backup")
    if version > _format():
        raise BackupError(f"{path} has format {version}, which needs a newer Wordrace")


def _legible(lines: Iterable[bytes]) -> Iterator[Record]:
    """A damaged or newer backup is still somebody's, and is known by the records that it has."""
    for text in lines:
        with suppress(msgspec.DecodeError, UnicodeError):
            yield _decode_record(text)


def _field(entry: Record, name: str) -> str | None:
    value = msgspec.json.decode(entry.value)
    return str(value.get(name)) if isinstance(value, dict) else None


def _decode(path: Path, number: int, text: bytes) -> tuple[Record, Any]:
    try:
        entry = _decode_record(text)
        kind = KINDS.get(entry.kind)
        if kind is None or not kind.backup or entry.format > kind.format:
            raise BackupError(
                f"{path} has a record in line {number} that is damaged or needs a newer Wordrace:"
                f" {entry.kind!r} in format {entry.format}"
            )
        return entry, kind.imported(entry.value, entry.format)
    except (ValueError, LookupError, TypeError) as error:  # an upgrade may trip over damage too
        raise BackupError(f"{path} is damaged in line {number}: {error}") from None
