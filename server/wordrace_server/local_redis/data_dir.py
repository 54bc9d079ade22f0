"""A data directory: locked while in use, and for ever of the kind that it began with."""

import json
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from wordrace.files import replacing
from wordrace_server.settings import ServerSettings, StartupError

#: What the `kind` file may say. `embedded` becomes `sqlite` once its store is made, so that a
#: release which kept that store in `data.jsonl` refuses the directory.
REDIS, EMBEDDED, SQLITE = "redis", "embedded", "sqlite"


class Source(NamedTuple):
    url: str
    description: str


class Running(NamedTuple):
    """How tools on this computer reach the server that holds the directory, and its Redis."""

    url: str
    host: str
    public_url: str
    redis_url: str
    key_prefix: str
    temporary: bool


class DataDir:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self._lock = FileLock(self.path / "lock")
        self._announcement = self.path / "server.json"
        self._kind = self.path / "kind"

    @property
    def exists(self) -> bool:
        return self._kind.exists()

    def running(self) -> Running | None:
        try:
            announced = json.loads(self._announcement.read_bytes())
            with self._lock.acquire(blocking=False):
                return None
        except Timeout:
            return Running(*(announced[field] for field in Running._fields))
        except (OSError, ValueError):
            return None

    def wait_for_temporary_server(self) -> None:
        """One that was started for a game stops a few seconds after its last client."""
        deadline = time.monotonic() + 12
        while (old := self.running()) and old.temporary and time.monotonic() < deadline:
            time.sleep(0.1)

    def announce(self, url: str, settings: ServerSettings) -> None:
        running = Running(
            url,
            settings.host,
            (settings.public_url or "").rstrip("/"),
            settings.redis_url or "",
            settings.key_prefix,
            settings.exit_when_idle,
        )
        with replacing(self._announcement) as file:
            file.write(json.dumps(running._asdict()).encode())

    @contextmanager
    def open(self, key_prefix: str, workers: int = 1) -> Iterator[Source]:
        """Lock the directory and run its Redis."""
        self._acquire()
        try:
            self._announcement.unlink(missing_ok=True)
            program = shutil.which("redis-server") or shutil.which("valkey-server")
            if (kind := self._choose_kind(program, workers)) == REDIS:
                from wordrace_server.local_redis.private import private_redis

                if program is None:
                    raise StartupError(
                        f"The data in {self.path} needs redis-server or valkey-server on PATH."
                        " Install one, or choose another --data-dir"
                    )
                source = private_redis(program, self.path / "redis")
                description = f"a private {Path(program).name} in {self.path}"
            else:
                from wordrace_server.local_redis.embedded import embedded_redis

                source = embedded_redis(self._embedded_folder(kind), key_prefix)
                description = f"the embedded store, in {self.path}"
            with source as url:
                try:
                    yield Source(url, description)
                finally:
                    self._announcement.unlink(missing_ok=True)
        finally:
            self._lock.release()

    def _acquire(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=1)
        except Timeout:
            where = f" by the server at {running.url}" if (running := self.running()) else ""
            raise StartupError(
                f"{self.path} is in use{where}. Stop that, or close its games if it was started"
                " for them, or choose another --data-dir"
            ) from None
        except OSError as error:
            raise StartupError(
                f"Cannot keep data in {self.path} ({error.strerror}). Choose another --data-dir"
            ) from None

    def _choose_kind(self, program: str | None, workers: int) -> str:
        from wordrace_server.local_redis.private import is_new_enough

        if self.exists:
            kind = self._kind.read_text(errors="replace").strip()
        else:
            kind = REDIS if program and is_new_enough(program) else EMBEDDED
        if kind not in (REDIS, EMBEDDED, SQLITE):
            raise StartupError(f"{self._kind} names a kind of data that needs a newer Wordrace")
        if kind != REDIS and workers > 1:
            raise StartupError(
                "The embedded store takes one worker. Drop --workers, or give --redis-url"
            )
        if not self.exists:
            self._set_kind(kind)
        return kind

    def _set_kind(self, kind: str) -> None:
        with replacing(self._kind) as file:
            file.write(f"{kind}\n".encode())
        self._sync()

    def _embedded_folder(self, kind: str) -> Path:
        """Made on first use, from `data.jsonl` if there is one. This may be killed at any point.

        The data is in the old file until the kind changes, and by then the draft is complete.
        """
        from wordrace_server.local_redis import embedded
        from wordrace_server.store.backup import BackupError

        folder, draft, old = (self.path / name for name in (SQLITE, "sqlite.new", "data.jsonl"))
        try:
            if kind == EMBEDDED:
                if not folder.exists():
                    shutil.rmtree(draft, ignore_errors=True)
                    embedded.create(draft, old if old.exists() else None)
                    self._sync()
                elif old.exists():
                    raise StartupError(f"Both {old} and {folder} hold data. Move one of them away")
                self._set_kind(SQLITE)
            if draft.exists() and not folder.exists():
                for file in (old, *self.path.glob(f".{old.name}.*")):  # saves that were cut off
                    file.unlink(missing_ok=True)
                draft.rename(folder)
                self._sync()
        except BackupError as error:
            raise StartupError(f"{error}. Move it away, or restore a backup") from None
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise StartupError(
                f"Cannot make the embedded store in {self.path} ({cause}). Nothing was lost"
            ) from None
        return folder

    def _sync(self) -> None:
        """Keeps the steps above in order through a power cut. Not every system can do it."""
        with suppress(OSError):
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
