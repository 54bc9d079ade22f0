"""A node's copy of one document: a cache that it may lose, and never trusts without a check."""

from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from wordrace_server.store.changes import UNREAD, Change
from wordrace_server.store.commits import Store
from wordrace_server.store.kinds import Document
from wordrace_server.store.stamps import ABSENT, STAMP_BYTES, is_later

T = TypeVar("T")


class Mirror(Generic[T]):
    """Puts pushes, reads and its own commits, which arrive in any order, in commit order."""

    __slots__ = (
        *("__weakref__", "_put", "_store"),
        *("committed_here", "due", "id", "key", "kind", "stamp", "value"),
    )

    #: How often the feed compares it with Redis, in case a push was silently lost.
    sweep_seconds: ClassVar[int] = 8

    def __init__(self, store: Store, kind: Document[T], id: str) -> None:
        self._store = store
        #: What was last put in a change, which may or may not have been committed.
        self._put = UNREAD
        self.kind = kind
        self.id = id
        self.key = kind.key(store.keys, id)
        self.stamp = ABSENT
        self.committed_here = False
        self.value: T | None = None
        self.due: int | None = None

    def changed(self) -> None:
        """Called whenever `value` has been replaced."""

    def published(self, raw: bytes) -> None:
        """Take in a message from pub/sub. The echo of its own commit need not be decoded."""
        stamp = raw[:STAMP_BYTES]
        if raw and stamp == self._put[0]:
            self._committed(*self._put)
        elif not raw or is_later(stamp, self.stamp):
            self._take(raw)

    async def refresh(self, doubted: bool = False) -> None:
        """Check the copy against Redis. Unless it is `doubted`, its stamp is asked for first."""
        before, call = self.stamp, self._store.shards.call
        if (
            before
            and not doubted
            and before == await call("GETRANGE", self.key, 0, STAMP_BYTES - 1)
        ):
            return
        raw = await call("GET", self.key) or ABSENT
        stamp = raw[:STAMP_BYTES]
        # Redis is right even if its count went back, unless a later push overtook this read.
        if stamp != self.stamp and (self.stamp == before or is_later(stamp, self.stamp)):
            self._take(raw)

    def put(self, change: Change, value: T) -> None:
        """Put the document in a change. The copy follows as soon as that is committed."""
        self._put = change.put(self.kind, self.id, value, self.key)
        change.afterwards.insert(0, partial(self._committed, *self._put))

    def _committed(self, stamp: bytes, value: T | None, due: int | None) -> None:
        """Both the reply and the echo say so, in either order."""
        if stamp != self.stamp and is_later(stamp, self.stamp):
            self.stamp, self.value, self.due, self.committed_here = stamp, value, due, True
            self.changed()

    def _take(self, raw: bytes) -> None:
        self.value = value = self.kind.decode(raw) if raw else None
        self.due = self.kind.due(value) if value is not None and self.kind.due else None
        self.stamp, self.committed_here, self._put = raw[:STAMP_BYTES], False, UNREAD
        self.changed()


class Pushes(Protocol):
    """What keeps mirrors up to date: the feed."""

    async def follow(self, mirror: Mirror[Any]) -> None: ...
    def unfollow(self, mirror: Mirror[Any]) -> None: ...
