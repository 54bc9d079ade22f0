"""A data directory: locked while in use, and for ever of the kind that it began with."""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from wordrace.files import replacing
from wordrace_server.settings import ServerSettings, StartupError

REDIS, EMBEDDED = "redis", "embedded"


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
            if self._choose_kind(program, workers) == REDIS:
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

                source = embedded_redis(self.path / "data.jsonl", key_prefix)
                description = f"embedded Redis (fakeredis), saved in {self.path}"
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
        if kind not in (REDIS, EMBEDDED):
            raise StartupError(f"{self._kind} names a kind of data that needs a newer Wordrace")
        if kind == EMBEDDED and workers > 1:
            raise StartupError(
                "Embedded Redis takes one worker. Drop --workers, or give --redis-url"
            )
        if not self.exists:
            with replacing(self._kind) as file:
                file.write(f"{kind}\n".encode())
        return kind
