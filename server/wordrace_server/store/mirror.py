"""A node's copy of one document: a cache that it may lose, and never trusts without a check."""

from typing import ClassVar, Generic, TypeVar

from wordrace_server.store.commits import Commit, Store
from wordrace_server.store.documents import ABSENT, COUNT_BYTES, STAMP_BYTES, Kind

T = TypeVar("T")


class Mirror(Generic[T]):
    """Puts pushes, reads and its own commits, which arrive in any order, in commit order."""

    __slots__ = (
        "__weakref__",
        "_committing",
        "_echo",
        "_kind",
        "_store",
        "committed_here",
        "key",
        "stamp",
        "value",
    )

    #: How often the feed compares it with Redis, in case a push was silently lost.
    sweep_seconds: ClassVar[int] = 8

    def __init__(self, store: Store, kind: Kind[T], id: str) -> None:
        self._store = store
        self._kind = kind
        self._committing = self._echo = ABSENT
        self.key = store.keys.of(kind.name, id)
        self.stamp = ABSENT
        self.committed_here = False
        self.value: T | None = None

    def changed(self) -> None:
        """Called whenever `value` has been replaced."""

    def published(self, raw: bytes) -> None:
        """Take in a message from pub/sub, unless it is late or the echo of a commit under way."""
        stamp = raw[:STAMP_BYTES]
        if raw and stamp == self._committing:
            self._echo = raw
        elif not raw or self._is_later(stamp):
            self._take(raw)

    async def refresh(self) -> None:
        """Check the copy against Redis."""
        before = self.stamp
        if before and before == await self._store.call("GETRANGE", self.key, 0, STAMP_BYTES - 1):
            return
        raw = await self._store.call("GET", self.key) or ABSENT
        stamp = raw[:STAMP_BYTES]
        # Redis is right even if its count went back, unless a later push overtook this read.
        if stamp != self.stamp and (self.stamp == before or self._is_later(stamp)):
            self._take(raw)

    async def commit(self, commit: Commit, stamp: bytes, value: T, expires_at: int | None) -> bool:
        """Replace the version that had `stamp`, together with the rest of `commit`."""
        new = self._committing = commit.put(self.key, stamp, value, expires_at)
        try:
            if not await self._store.commit(commit):
                return False
        except BaseException:
            if self._is_later(self._echo):  # the reply was lost, but the commit was not
                self._take(self._echo)
            raise
        finally:
            self._committing = self._echo = ABSENT
        if self._is_later(new):
            self.stamp, self.value, self.committed_here = new, value, True
            self.changed()
        return True

    def _is_later(self, stamp: bytes) -> bool:
        return stamp[:COUNT_BYTES] > self.stamp[:COUNT_BYTES]

    def _take(self, raw: bytes) -> None:
        self.value = self._kind.decode(raw) if raw else None
        self.stamp, self.committed_here = raw[:STAMP_BYTES], False
        self.changed()
