"""Ending a bot's process, with all that it has started."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import Process
from contextlib import suppress

_SECONDS_TO_DRAIN = 1.0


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
