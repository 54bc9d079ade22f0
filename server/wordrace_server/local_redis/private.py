"""A `redis-server` of our own, on a Unix socket that only this user can open."""

import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from wordrace_server.settings import StartupError

# Redis stops when its standard input closes, so it never outlives a server that is killed.
_TETHER = 'exec 3<&0; (read _ <&3; kill $$ 2>/dev/null) & exec "$@" 3<&- </dev/null'
_PREDECESSOR_SECONDS = 15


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
    log = folder / "redis.log"
    # A socket's path may have only about 100 bytes, so it cannot lie in the data directory.
    with (
        (folder / "lock").open("wb") as lock,
        tempfile.TemporaryDirectory(prefix="wordrace-", dir="/tmp") as sockets,
    ):
        _wait_for_predecessor(lock)
        path = f"{sockets}/redis.sock"
        options = {"port": "0", "unixsocket": path, "dir": str(folder), "save": ""}
        options |= {"appendonly": "yes", "appendfsync": "always"}
        arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
        with log.open("wb") as output:
            process = subprocess.Popen(
                ["sh", "-c", _TETHER, "sh", program, *arguments],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C must stop the server first
            )
        with process:  # leaving closes its input, and waits
            while not _answers(path):
                if process.poll() is not None:
                    raise StartupError(f"{Path(program).name} did not start. See why in {log}")
                time.sleep(0.02)
            yield f"unix://{quote(path)}"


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
