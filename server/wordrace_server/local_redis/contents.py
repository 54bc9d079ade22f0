"""fakeredis's database, which knows how it differs from what was last saved."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import hiredis
from fakeredis import FakeServer
from fakeredis._core import Database, Item
from fakeredis._helpers import SimpleError
from fakeredis._socket import FakeSocket
from fakeredis.model import Hash, ZSet

from wordrace_server.local_redis.record_file import RecordFile, Stored
from wordrace_server.store import backup
from wordrace_server.store.collections import Index, pairs
from wordrace_server.store.keys import Keys
from wordrace_server.store.kinds import KINDS, Command, Document
from wordrace_server.store.upgrades import NewerFormat


class Session(FakeSocket):
    """Runs each command at once, and hands its reply, and any published message, to `hear`."""

    def __init__(self, server: FakeServer, hear: Callable[[Any], None]) -> None:
        super().__init__(server, 0, client_class=Session)
        self.put_response = hear  # type: ignore[assignment]

    def run(self, command: list[bytes]) -> None:
        """A backup or a report sends these two by the thousand, so they skip fakeredis's checks."""
        if len(command) == 2 and command[0] in (b"GET", b"PEXPIRETIME") and not self._pubsub:
            self._db.time = time.time()
            if (item := self._db.get(command[1])) and isinstance(item.value, bytes):
                expiry = int(item.expireat * 1000) if item.expireat else -1
                return self.put_response(item.value if command[0] == b"GET" else expiry)
        return self._process_command(command)

    def _decode_error(self, error: SimpleError) -> Any:
        return error


class _Items(dict[bytes, Item]):
    """fakeredis reports no expiry, so this notes whatever is removed."""

    def __init__(self) -> None:
        self.removed: set[bytes] = set()

    def __delitem__(self, key: bytes) -> None:
        super().__delitem__(key)
        self.removed.add(key)


class Contents(Database):
    _dict: _Items

    def __init__(self, file: RecordFile, keys: Keys) -> None:
        self.server = FakeServer(version=(7,))
        super().__init__(self.server.lock)
        self.server.dbs[0] = self
        self._file, self._keys = file, keys
        self._dict = _Items()
        #: Every key as it was at the last save. A failed save undoes passing state too.
        self._saved: dict[bytes, Stored] = {}
        self._touched: set[bytes] = set()

    def load(self) -> None:
        """Read the file, and make timers and indexes afresh, as a restore does."""
        restorer = backup.Restorer(self._keys, round(time.time() * 1000))
        indexed = {kind for i in KINDS.values() if isinstance(i, Index) for kind in i.sources}
        commands: list[Command] = []
        for name, stored in self._file.read():
            entry, value = self._checked(key := self._keys.prefix + name, stored)
            # fakeredis is slow over each command, so the record itself is put in without one.
            self._saved[raw := key.encode()] = stored
            self._put(raw, stored)
            kind = KINDS[entry.kind]
            if kind in indexed or (isinstance(kind, Document) and kind.due and kind.due(value)):
                commands += (c for c in restorer.storing(entry, value) if c[1] != key)
        session = Session(self.server, lambda _: None)
        for command in (*commands, *restorer.indexing()):
            session.sendall(hiredis.pack_command(command))
        session.kill()
        self.save()

    def notify_watch(self, key: bytes) -> None:
        """fakeredis calls this whenever a command changes a key."""
        self._touched.add(key)
        super().notify_watch(key)

    def save(self) -> None:
        """Write the lasting records that have changed. If that fails, every change is undone."""
        touched, self._touched = self._touched, set()
        now = {key: _stored(self._dict.get(key)) for key in touched}
        try:
            self._file.write(
                (name, self._saved.get(key), new)
                for key, new in now.items()
                if (name := self._name(key)) and new != self._saved.get(key)
            )
        except BaseException:
            for key in touched:
                self._put(key, self._saved.get(key))
            raise
        for key, new in now.items():
            if new:
                self._saved[key] = new
            else:
                self._saved.pop(key, None)

    def drop_expired(self) -> None:
        """`save` leaves these alone, so that a read never needs the disk."""
        self.time = time.time()
        self._remove_expired()
        self._touched |= self._dict.removed
        self._dict.removed.clear()
        self.save()

    def _checked(self, key: str, stored: Stored) -> tuple[backup.Record, Any]:
        """The record and its value, as a backup would have them. Raises `BackupError`."""
        value = stored.value if isinstance(stored.value, bytes) else stored.value.items()
        try:
            expires_at = round(stored.expires_at * 1000) if stored.expires_at else None
            if entry := backup.record(self._keys, key, value, expires_at):
                return entry, KINDS[entry.kind].imported(entry.value, entry.format)
        except NewerFormat:
            pass
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise backup.BackupError(f"{key}: {error}") from None
        raise backup.BackupError(f"{key} needs a newer Wordrace")

    def _name(self, key: bytes) -> str | None:
        """A lasting record's name in the file. It has no prefix, so any prefix finds the data."""
        text, prefix = key.decode(errors="replace"), self._keys.prefix
        if not text.startswith(prefix + "{"):
            return None
        kind = KINDS.get(self._keys.parse(text)[0])
        return text.removeprefix(prefix) if kind and kind.backup else None

    def _put(self, key: bytes, stored: Stored | None) -> None:
        if stored is None:
            self._dict.pop(key, None)
            return
        value: Any = stored.value
        if isinstance(value, dict) and float in map(type, value.values()):
            scores, value = value, ZSet()
            value._bylex.update(scores)
            value._byscore.update((score, member) for member, score in scores.items())
        elif isinstance(value, dict):
            fields, value = value, Hash()
            value.update(fields, clear_expiration=False)
        item = Item(value)
        item.expireat = stored.expires_at  # type: ignore[assignment]
        self[key] = item


def from_backup(file: Path) -> Iterator[tuple[str, Stored]]:
    """Each record by name, as a restore would store it. Raises `BackupError`."""
    keys = Keys("")
    for entry, value in backup.read_values(file):
        kind = KINDS[entry.kind]
        name = kind.key(keys, entry.id)
        document, entries = None, dict[bytes, Any]()
        for command, key, *rest in kind.restoring(keys, entry.id, value):
            match command:
                case _ if key != name:
                    pass  # a timer
                case "SET":
                    [document] = rest
                case "HSET":
                    entries |= {str(field).encode(): text for field, text in pairs(rest)}
                case "ZADD":
                    entries |= {member.encode(): float(score) for score, member in pairs(rest)}
                case _:
                    raise NotImplementedError(f"The embedded store cannot be made with {command}")
        if stored := document or entries:
            yield name, Stored(stored, entry.expires_at and entry.expires_at / 1000)


def _stored(item: Item | None) -> Stored | None:
    if item is None:
        return None
    value = item.value
    return Stored(value if isinstance(value, bytes) else dict(value.items()), item.expireat)
