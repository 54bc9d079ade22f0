"""A `redis-server` of our own, on a Unix socket that only this user can open."""

import os
import re
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from wordrace_server.process import logs
from wordrace_server.process.tether import tethered
from wordrace_server.settings import StartupError

_PREDECESSOR_SECONDS = 15
_POLL_SECONDS, _FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 0.1, 5.0


def is_new_enough(program: str) -> bool:
    if os.name != "posix":
        return False
    with suppress(OSError, subprocess.SubprocessError):
        output = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
        return bool((version := re.search(rb"v=(\d+)", output)) and int(version[1]) >= 7)
    return False


@contextmanager
def private_redis(program: str, folder: Path) -> Iterator[str]:
    folder.mkdir(exist_ok=True)
    folder.chmod(0o700)  # Redis lets anybody read its files, and the host may have made the parent
    log = folder / "redis.log"
    with (
        (folder / "lock").open("wb") as lock,
        tempfile.TemporaryDirectory(prefix="wordrace-", dir=_place_for_sockets()) as sockets,
    ):
        _wait_for_predecessor(lock)
        path = f"{sockets}/redis.sock"
        options = {"port": "0", "unixsocket": path, "dir": str(folder), "save": ""}
        options |= {"appendonly": "yes", "appendfsync": "always"}
        arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
        log.write_bytes(b"")
        redis = _Supervised(tethered(program, *arguments), log, lock)
        try:
            while not _answers(path):
                if redis.deaths:
                    raise StartupError(f"{Path(program).name} did not start. See why in {log}")
                time.sleep(0.02)
            redis.wanted = True
            yield f"unix://{quote(path)}"
        finally:
            redis.stop()


def _place_for_sockets() -> str:
    """Not the data directory, since a socket's path may have only about 100 bytes.

    A systemd service may have a /tmp of its own, in which `admin` and `backup` would find nothing.
    """
    runtime = os.environ.get("RUNTIME_DIRECTORY", "")  # or that of a service which began our shell
    return runtime if len(runtime) < 60 and os.access(runtime, os.W_OK) else "/tmp"


class _Supervised:
    """Once it is `wanted`, the process is started again whenever it dies."""

    def __init__(self, command: list[str], log: Path, lock: IO[bytes]) -> None:
        self.deaths = 0
        self.wanted = False
        self._command, self._log, self._lock = command, log, lock
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="private-redis", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _supervise(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            began, cause = time.monotonic(), self._run()
            self.deaths += 1
            if self._stopping.is_set() or not self.wanted:
                return
            # One that dies at once, as on a full disk, is tried less and less often.
            pause = (
                min(2 * pause, _LONGEST_PAUSE) if time.monotonic() - began < 30 else _FIRST_PAUSE
            )
            logs.log.error(
                "the private redis died, and will be started again", cause=cause, log=str(self._log)
            )
            if self._stopping.wait(pause):
                return

    def _run(self) -> str:
        """Until it dies or is to stop. Says why it ended."""
        try:
            with self._log.open("ab") as output:
                process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    pass_fds=[self._lock.fileno()],
                    start_new_session=True,  # Ctrl-C must stop the server first
                )
        except OSError as error:
            return str(error)
        with process:  # leaving closes its input, and waits
            while process.poll() is None and not self._stopping.wait(_POLL_SECONDS):
                pass
        return f"exit status {process.returncode}"


def _wait_for_predecessor(lock: IO[bytes]) -> None:
    """Redis inherits this lock, so two of them never write one append-only file."""
    import fcntl

    deadline = time.monotonic() + _PREDECESSOR_SECONDS
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.05)
    raise StartupError(f"An earlier redis-server still holds {lock.name}. Stop it, then try again")


def _answers(path: str) -> bool:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
        probe.connect(path)
        probe.sendall(b"PING\r\n")
        return probe.recv(5) == b"+PONG"
    return False
