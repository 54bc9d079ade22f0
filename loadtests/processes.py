"""Child processes that never outlive their `with` block, and what they cost."""

import os
import resource
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

ROOT = Path(__file__).resolve().parent.parent
REPORTS = ROOT / "reports"
LOOPBACK = "127.0.0.1"

_START_SECONDS = 60
_STOP_SECONDS = 8


class Failure(Exception):
    """The run cannot go on. The message says why."""


class Process:
    def __init__(
        self, command: Sequence[str], log: Path, variables: Mapping[str, str] | None = None
    ) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WORDRACE_")}
        self.log = log
        with log.open("wb") as output:
            self._child = subprocess.Popen(
                command,
                cwd=ROOT,
                env={**inherited, **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.pid = self._child.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._child.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_STOP_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            self._child.wait()

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not ready():
            self.check()
            if time.monotonic() > deadline:
                raise Failure(f"{self.log.stem} was not ready in {_START_SECONDS} s")
            time.sleep(0.01)

    def check(self) -> None:
        """Raises `Failure` if the process has stopped or has logged a traceback."""
        text = self.log.read_text(errors="replace")
        if self._child.poll() is not None:
            raise Failure(f"{self.log.stem} has stopped:\n{text[-2000:]}")
        if (at := text.find("Traceback")) >= 0:
            raise Failure(f"{self.log.stem} logged a fault:\n{text[max(0, at - 200) : at + 4000]}")

    def cpu_seconds(self) -> float:
        """User and system time of all its threads."""
        if sys.platform == "linux":
            # The id that clock_getcpuclockid(3) gives. It counts nanoseconds; /proc counts 10 ms.
            return time.clock_gettime((~self.pid << 3) | 2)
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    def resident_bytes(self) -> int:
        return int(psutil.Process(self.pid).memory_info().rss)

    def open_files(self) -> int:
        return psutil.Process(self.pid).num_fds()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def answers(port: int, request: bytes, expected: bytes) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=5) as probe:
        probe.sendall(request)
        return probe.recv(256).startswith(expected)
    return False


def prepare_to_supervise() -> None:
    """Make a request to stop unwind the `with` blocks, and allow as many sockets as the OS will."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2**16)), hard))
