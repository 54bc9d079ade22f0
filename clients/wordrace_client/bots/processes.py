"""Waiting for a bot's process, and ending it with all that it has started."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import Process
from contextlib import suppress

_SECONDS_TO_DRAIN = 1.0


class TimeLimit:
    """Gives an `asyncio.timeout` for one wait after another.

    They share a timer, since setting and clearing one costs as much as a quick bot's whole turn.
    The `grace` begins once the time is seen to be up. So if this process is held up, as by Ctrl-Z,
    it still reads an answer that came meanwhile.
    """

    def __init__(self, seconds: float | None, grace: float = 0.01) -> None:
        self._seconds = seconds
        self._grace = grace
        self._timer: asyncio.TimerHandle | None = None
        self._latest: tuple[asyncio.Timeout, float]

    def __call__(self) -> asyncio.Timeout:
        timeout, loop = asyncio.timeout(None), asyncio.get_running_loop()
        if self._seconds is not None:
            self._latest = timeout, loop.time() + self._seconds
            self._timer = self._timer or loop.call_later(self._seconds, self._check)
        return timeout

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _check(self) -> None:
        (timeout, due), loop = self._latest, asyncio.get_running_loop()
        self._timer = loop.call_at(due, self._check) if loop.time() < due else None
        if not self._timer:
            with suppress(RuntimeError):  # That wait is over, and no other has begun.
                timeout.reschedule(loop.time() + self._grace)


async def end_process(process: Process, grace: float) -> None:
    """It has `grace` seconds to end by itself. It must have been started in a new session."""
    assert process.stdin
    try:
        process.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), grace)
    finally:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                # The whole group, since the command may be a wrapper such as `go run`.
                os.killpg(process.pid, signal.SIGKILL)
    # Unread output would keep the pipe, and with it `wait`, from ever finishing.
    with suppress(TimeoutError):
        await asyncio.wait_for(process.communicate(), _SECONDS_TO_DRAIN)
