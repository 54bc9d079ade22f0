"""The server's time, so that a device's wrong clock cannot spoil a countdown."""

import time


class Clock:
    def __init__(self) -> None:
        self._offset = 1000 * (time.time() - time.monotonic())
        self._measured = False

    def now(self) -> int:
        return round(1000 * time.monotonic() + self._offset)

    def saw(self, server_now: int) -> None:
        """Delay only ever makes a reading too early, so the latest-looking one is the best."""
        offset = server_now - 1000 * time.monotonic()
        self._offset = max(offset, self._offset) if self._measured else offset
        self._measured = True

    def forget(self) -> None:
        """Let the next reading count even if it is earlier: it may come from another node."""
        self._measured = False
