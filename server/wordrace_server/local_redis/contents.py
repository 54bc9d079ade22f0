"""fakeredis's database, which is filled from a backup and keeps one ready to be written.

fakeredis is slow over each command, so a file is loaded without any. Each record's line is
kept, so a save encodes only what has changed and hardly holds up play.
"""

import time
from pathlib import Path
from typing import Any

from fakeredis import FakeServer
from fakeredis._core import Database, Item
from fakeredis.model import Hash, ZSet

from wordrace_server.store import backup
from wordrace_server.store.keys import Keys
from wordrace_server.store.kinds import KINDS, Command


class Contents(Database):
    def __init__(self, server: FakeServer, keys: Keys) -> None:
        super().__init__(server.lock)
        server.dbs[0] = self
        self._keys = keys
        self._lines: dict[bytes, bytes] = {}
        self._touched: set[bytes] = set()

    def load(self, file: Path) -> None:
        """Raises `BackupError`."""
        restorer = backup.Restorer(self._keys, round(time.time() * 1000))
        for line, entry, value in backup.read_lines(file):
            for command in restorer.storing(entry, value):
                self._run(command)
            key = KINDS[entry.kind].key(self._keys, entry.id)
            self._lines[key.encode()] = line
        for command in restorer.indexing():
            self._run(command)

    def notify_watch(self, key: bytes) -> None:
        """fakeredis calls this whenever a command changes a key."""
        self._touched.add(key)
        super().notify_watch(key)

    def catch_up(self) -> bool:
        """Bring the lines up to date, and say whether any lasting record has changed."""
        lines = {key: self._line(key) for key in self._touched}
        self._touched.clear()
        changed = any(line != self._lines.get(key) for key, line in lines.items())
        for key, line in lines.items():
            if line:
                self._lines[key] = line
            else:
                self._lines.pop(key, None)
        return changed

    def lines(self) -> list[bytes]:
        """Those of the last `catch_up`, without the records that have expired."""
        self._remove_expired()
        for key in self._lines.keys() - self._dict.keys():
            del self._lines[key]
        return list(self._lines.values())

    def _line(self, key: bytes) -> bytes | None:
        if (item := self.get(key)) is None:
            return None
        value = item.value if isinstance(item.value, bytes) else item.value.items()
        expires_at = item.expireat and round(item.expireat * 1000)
        entry = backup.record(self._keys, key.decode(), value, expires_at)
        return backup.line(entry) if entry else None

    def _run(self, command: Command) -> None:
        name, key, rest = command[0], command[1].encode(), command[2:]
        match name:
            case "SET":
                self._dict[key] = Item(rest[0])
            case "PEXPIREAT" | "PERSIST":
                if item := self._dict.get(key):
                    item.expireat = rest[0] / 1000 if rest else None
                    self.schedule_expiry(key, item.expireat)
            case "HSET":
                table = self._collection(key, Hash)
                for field, value in zip(rest[::2], rest[1::2], strict=True):
                    table[str(field)] = value
            case "ZADD":
                members = self._collection(key, ZSet)
                for score, member in zip(rest[::2], rest[1::2], strict=True):
                    members.add(member.encode(), float(score))
            case _:
                raise NotImplementedError(f"The embedded store cannot be loaded with {name}")

    def _collection(self, key: bytes, type: type[Hash | ZSet]) -> Any:
        if key not in self._dict:
            self._dict[key] = Item(type())
        return self._dict[key].value
