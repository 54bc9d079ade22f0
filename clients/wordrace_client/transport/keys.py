"""The `Idempotency-Key` of each request that creates something."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wordrace.refusals import RateLimited, Refusal, Unavailable

#: After this long, the same request is a new wish and not another try.
_KEPT_SECONDS = 600


class Keys:
    """A request that went unanswered leaves its key for the next one that is just like it.

    With a `folder`, that may be another client's, as when a command is run again.
    """

    def __init__(self, server: str, folder: Path | None) -> None:
        self._server = server
        self._folder = folder
        self._left: dict[str, tuple[str, float]] = {}

    @contextmanager
    def of(self, *request: object) -> Iterator[str]:
        name = hashlib.sha256(ascii((self._server, request)).encode()).hexdigest()
        key = self._take(name) or secrets.token_urlsafe()
        try:
            yield key
        except BaseException as error:
            # A rate limit may have met a repeat, so it says nothing of the first try.
            if isinstance(error, Unavailable | RateLimited) or not isinstance(error, Refusal):
                self._leave(name, key)
            raise

    def _take(self, name: str) -> str | None:
        """Only one request gets it, so two that are sent together still make two things."""
        if self._folder:
            with suppress(OSError):
                file = self._folder / name
                key, left_at = file.read_text("ascii", "ignore"), file.stat().st_mtime
                file.unlink()
                return key if _recent(left_at) else None
        key, left_at = self._left.pop(name, ("", 0))
        return key if _recent(left_at) else None

    def _leave(self, name: str, key: str) -> None:
        if self._folder:
            with suppress(OSError):
                # A new player's key can be traded for their token.
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                for file in self._folder.iterdir():
                    if not _recent(file.stat().st_mtime):
                        file.unlink()
                (self._folder / name).write_text(key, "ascii")
                return
        self._left = {name: left for name, left in self._left.items() if _recent(left[1])}
        self._left[name] = key, time.time()


def _recent(moment: float) -> bool:
    return time.time() - moment < _KEPT_SECONDS
