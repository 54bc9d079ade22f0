"""Backups: JSON lines of logical records with absolute expiry times, which any Redis can take.

The first line names the format and the last counts the records, so a cut-off file is noticed.
Due times and ladders are left out, and rebuilt from the records.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import IO, Any

import msgspec

from wordrace.protocol import BOT_NAMES
from wordrace.rules import due_at, house_seat
from wordrace_server.store import records
from wordrace_server.store.commits import Commit, Store
from wordrace_server.store.documents import ABSENT, FORMAT, Kind, encode, next_stamp, payload
from wordrace_server.store.keys import Keys
from wordrace_server.store.schedule import set_due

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


def write(file: IO[bytes], entries: Iterable[Record]) -> int:
    file.write(msgspec.json.encode(_Header(FORMAT)) + b"\n")
    count = 0
    for entry in entries:
        file.write(msgspec.json.encode(entry) + b"\n")
        count += 1
    file.write(msgspec.json.encode(_Footer(count)) + b"\n")
    return count


def read(path: Path) -> list[Record]:
    """Every record, checked, so that a bad file is refused before anything is written."""
    try:
        header, *lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").strip().split(b"\n")
        version = msgspec.json.decode(header, type=_Header).wordrace_backup
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}") from None
    except (msgspec.DecodeError, UnicodeError):
        raise BackupError(f"{path} is not a Wordrace backup") from None
    if version > FORMAT:
        raise BackupError(f"{path} has format {version}, which needs a newer Wordrace")
    try:
        complete = msgspec.json.decode(lines.pop(), type=_Footer).records == len(lines)
    except (IndexError, msgspec.DecodeError, UnicodeError):
        complete = False
    if not complete:
        raise BackupError(f"{path} is incomplete: it was cut off, or has lost lines")
    entries = []
    for number, line in enumerate(lines, 2):
        try:
            entries.append(entry := msgspec.json.decode(line, type=Record))
            _value(entry)
        except (msgspec.DecodeError, UnicodeError, BackupError) as error:
            raise BackupError(f"{path} is damaged in line {number}: {error}") from None
    return entries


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


async def restore(store: Store, entries: list[Record]) -> None:
    bots = {house_seat(name, 0).id: True for name in BOT_NAMES}
    bots |= {e.id: _value(e).bot for e in entries if e.kind == records.PLAYER.name}
    for at in range(0, len(entries), _AT_ONCE):
        commits = [_restoring(store.keys, entry, bots) for entry in entries[at : at + _AT_ONCE]]
        await asyncio.gather(*map(store.commit, commits))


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


def _restoring(keys: Keys, entry: Record, bots: dict[str, bool]) -> Commit:
    commit, key, value = Commit(), keys.of(entry.kind, entry.id), _value(entry)
    if entry.kind == records.GAME.name:
        value = msgspec.structs.replace(value, online={})
        set_due(commit, keys, entry.kind, entry.id, due_at(value.game))
    elif entry.kind == records.JOB.name:
        set_due(commit, keys, entry.kind, entry.id, 0)
    elif entry.kind == records.RATING.name and entry.id in bots:
        ladder = keys.of(records.LADDER, "bots" if bots[entry.id] else "people")
        commit.run("ZADD", ladder, value.mu, entry.id)

    if entry.kind in _DOCUMENTS:
        commit.run("SET", key, encode(next_stamp(ABSENT), value))
    elif entry.kind == records.DAYS:
        for number, day in value.items():
            commit.run("HSET", key, number, msgspec.json.encode(day))
    else:
        for member, score in value.items():
            commit.run("ZADD", key, score, member)
    commit.run(*(("PEXPIREAT", key, entry.expires_at) if entry.expires_at else ("PERSIST", key)))
    return commit
