"""A node's copy of one document: a cache that it may lose, and never trusts without a check."""

# The annotations of a nested function would be worked out again on every guess.
from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar, Generic, TypeVar

from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Stale, Store
from wordrace_server.store.kinds import Document
from wordrace_server.store.stamps import ABSENT, STAMP_BYTES, is_later

T = TypeVar("T")
R = TypeVar("R")


class Mirror(Generic[T]):
    """Puts pushes, reads and its own commits, which arrive in any order, in commit order."""

    __slots__ = (
        *("__weakref__", "_put_stamp", "_put_value", "_store"),
        *("committed_here", "id", "key", "kind", "stamp", "value"),
    )

    #: How often the feed compares it with Redis, in case a push was silently lost.
    sweep_seconds: ClassVar[int] = 8

    def __init__(self, store: Store, kind: Document[T], id: str) -> None:
        self._store = store
        #: What was last put in a change, which may or may not have been committed.
        self._put_stamp = ABSENT
        self._put_value: T | None = None
        self.kind = kind
        self.id = id
        self.key = kind.key(store.keys, id)
        self.stamp = ABSENT
        self.committed_here = False
        self.value: T | None = None

    def changed(self) -> None:
        """Called whenever `value` has been replaced."""

    def published(self, raw: bytes) -> None:
        """Take in a message from pub/sub. The echo of its own commit need not be decoded."""
        stamp = raw[:STAMP_BYTES]
        if raw and stamp == self._put_stamp:
            self._committed(stamp, self._put_value)
        elif not raw or is_later(stamp, self.stamp):
            self._take(raw)

    async def refresh(self) -> None:
        """Check the copy against Redis."""
        before, call = self.stamp, self._store.shards.call
        if before and before == await call("GETRANGE", self.key, 0, STAMP_BYTES - 1):
            return
        raw = await call("GET", self.key) or ABSENT
        stamp = raw[:STAMP_BYTES]
        # Redis is right even if its count went back, unless a later push overtook this read.
        if stamp != self.stamp and (self.stamp == before or is_later(stamp, self.stamp)):
            self._take(raw)

    def update(self, decide: Callable[[Change, T | None], Awaitable[R]]) -> Awaitable[R]:
        """`Store.update`, with the copy in place of a read. Call it one at a time.

        An outcome that commits nothing stands only once the copy has been checked against Redis.
        """

        async def attempt(change: Change) -> R:
            if checked := change.is_retry or self.value is None:
                await self.refresh()
                change.now = self._store.now()
            change.assume(self.key, stamp := self.stamp, self.value)
            result = await decide(change, self.value)
            if change.empty and not checked:
                await self.refresh()
                if self.stamp != stamp:
                    raise Stale
            return result

        return self._store.update(attempt)

    def put(self, change: Change, value: T) -> None:
        """Put the document in a change. The copy follows as soon as that is committed."""
        stamp = change.put_at(self.key, self.kind, self.id, value)
        self._put_stamp, self._put_value = stamp, value
        change.afterwards.insert(0, partial(self._committed, stamp, value))

    def _committed(self, stamp: bytes, value: T | None) -> None:
        if is_later(stamp, self.stamp):
            self.stamp, self.value, self.committed_here = stamp, value, True
            self.changed()

    def _take(self, raw: bytes) -> None:
        self.value = self.kind.decode(raw) if raw else None
        self.stamp, self.committed_here = raw[:STAMP_BYTES], False
        self._put_stamp, self._put_value = ABSENT, None
        self.changed()
