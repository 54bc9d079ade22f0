"""The embedded store's SQLite file, which holds records as Redis would.

A hash or a sorted set has a row for each entry, so adding to a long history writes one entry.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

_FORMAT = 1
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    CREATE TABLE records (name TEXT PRIMARY KEY, expires_at REAL, document BLOB);
    CREATE TABLE entries (name TEXT, field BLOB, value, PRIMARY KEY (name, field)) WITHOUT ROWID;
    PRAGMA user_version = {_FORMAT};
"""
# With an exclusive lock SQLite needs no shared-memory file, so it can read on a full disk.
# A short log is soon written over in place, which takes half as long to sync as growing it.
_SETTINGS = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 100;
"""
_ROOM_BYTES = 256 * 1024


class Stored(NamedTuple):
    """A document's bytes, a hash's bytes by field, or a sorted set's scores by member."""

    value: bytes | dict[bytes, Any]
    expires_at: float | None


class RecordFile:
    """Any method may raise `sqlite3.Error`. Use it on one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, check_same_thread=False)

    def create(self) -> None:
        self._db.executescript(_SETTINGS + _SCHEMA)

    def read(self) -> Iterator[tuple[str, Stored]]:
        """Every record, by name. This comes before any write."""
        self._db.executescript(_SETTINGS)
        if (format := self._db.execute("PRAGMA user_version").fetchone()[0]) != _FORMAT:
            raise sqlite3.DatabaseError("it needs a newer Wordrace" if format else "it is empty")
        if (found := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(found.splitlines()[-1])
        entries: defaultdict[str, dict[bytes, Any]] = defaultdict(dict)
        for name, field, value in self._db.execute("SELECT * FROM entries"):
            entries[name][field] = value
        for name, expires_at, document in self._db.execute("SELECT * FROM records"):
            yield name, Stored(entries[name] if document is None else document, expires_at)

    def write(self, changes: Iterable[tuple[str, Stored | None, Stored | None]]) -> None:
        """Put each named record's change, from old to new, on the disk: all of them or none."""
        with self._db as db:
            for name, old, new in changes:
                if new is None:
                    db.execute("DELETE FROM records WHERE name = ?", (name,))
                else:
                    db.execute(
                        "INSERT INTO records VALUES (?1, ?2, ?3)"
                        " ON CONFLICT (name) DO UPDATE SET expires_at = ?2, document = ?3",
                        (name, new.expires_at, new.value if isinstance(new.value, bytes) else None),
                    )
                before, after = _entries(old), _entries(new)
                for field in before.keys() - after.keys():
                    db.execute("DELETE FROM entries WHERE name = ? AND field = ?", (name, field))
                for field, value in after.items() - before.items():
                    db.execute("REPLACE INTO entries VALUES (?, ?, ?)", (name, field, value))

    def empty_log(self) -> None:
        """Until this is done, SQLite's log keeps copies of what was deleted."""
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def check_room(self) -> None:
        """Write more than an ordinary commit does, and keep none of it."""
        with self._db as db:
            db.execute("INSERT INTO records VALUES ('', NULL, zeroblob(?))", (_ROOM_BYTES,))
            db.execute("DELETE FROM records WHERE name = ''")

    def close(self) -> None:
        self._db.close()


def _entries(record: Stored | None) -> dict[bytes, Any]:
    return record.value if record and isinstance(record.value, dict) else {}
