"""Standard input, line by line, without holding up the event loop."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

_LONGEST_LINE = 4096
_TYPED_AHEAD_SECONDS = 0.1


class LineReader:
    def __init__(self) -> None:
        self.ended = False
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        self._wanted = threading.Semaphore(0)
        self._asked = False
        # A daemon, since nothing can interrupt a read from a terminal.
        threading.Thread(target=self._read, daemon=True).start()

    async def line(self) -> str | None:
        """None at the end of the input."""
        if self.ended:
            return None
        if not self._asked:
            self._asked = True
            self._wanted.release()
        line = await self._lines.get()
        self._asked, self.ended = False, line is None
        return line

    async def drop_waiting(self) -> None:
        """Forget the lines that have been typed and not yet read."""
        with suppress(TimeoutError):
            while not self.ended:
                await asyncio.wait_for(self.line(), _TYPED_AHEAD_SECONDS)

    def _read(self) -> None:
        # Unbuffered, since a buffer's lock held by a daemon thread aborts the interpreter's exit.
        with suppress(OSError, ValueError, AttributeError):
            encoding = sys.stdin.encoding
            with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
                while self._wanted.acquire() and (line := stream.readline(_LONGEST_LINE)):
                    self._deliver(line.decode(encoding, "replace").lstrip("\ufeff").strip())
        self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
