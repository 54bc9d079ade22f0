"""A record that changes while sockets follow it. A subclass says what is particular to its kind."""

# The annotations of a nested function would be worked out again on every guess.
from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from wordrace.refusals import Refusal, Unavailable
from wordrace_server.live.presence import Online, Presence, everywhere
from wordrace_server.live.timers import Alarm, Timers
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.kinds import Document
from wordrace_server.store.mirror import Mirror

_UNFOLLOWED_KEPT = 1000


class Stored(Protocol):
    @property
    def online(self) -> Online: ...


class Encoder(Protocol):
    def encoded(self, viewer: str | None, knows_word: bool, /) -> bytes: ...


#: The stored document, and the state inside it that the rules work on.
T = TypeVar("T", bound=Stored)
S = TypeVar("S")
L = TypeVar("L", bound="LiveRecord[Any, Any]")


class NoSuchRecord(Exception):
    pass


class LiveRecord(Mirror[T], ABC, Generic[T, S]):
    """This node's copy of a record, the one way to change it, and who follows it here."""

    __slots__ = (
        "_alarm",
        "_heartbeat",
        "_lock",
        "_state",
        "edition",
        "on_change",
        "presence",
        "vanished",
    )

    def __init__(self, records: LiveRecords[Any], id: str) -> None:
        super().__init__(records.store, records.kind, id)
        self._lock = asyncio.Lock()
        self._alarm = Alarm(records.timers)
        self._heartbeat = records.heartbeat
        self.presence = Presence(records.heartbeat)
        self.on_change: Callable[[Any], None] | None = None
        #: Rises whenever a view would differ: with each commit, and when a node comes or goes.
        self.edition = 0
        #: Whether Redis has just lost it before its end. One that is over merely expires.
        self.vanished = False
        self._state: S | None = None

    @abstractmethod
    def state_of(self, stored: T) -> S: ...

    @abstractmethod
    def advance(self, state: S, now: int) -> S:
        """Apply every deadline that has passed. With none, return the state that was given."""

    @abstractmethod
    def players(self, state: S) -> tuple[str, ...]:
        """Those whose presence the record shows."""

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def save(self, change: Change, stored: T, state: S, online: Online) -> None:
        """`put` the successor of `stored`, with whatever must be written together with it."""

    @abstractmethod
    def views(self) -> Encoder:
        """What each follower is pushed."""

    def attend(self, state: S, were: Collection[str], are: Collection[str], now: int) -> S:
        """The players whose sockets follow the record have changed from `were` to `are`."""
        return state

    async def follow_up(self, change: Change, before: S, state: S) -> S:
        """The last step of every change: whatever follows from it, in this record or beside it."""
        return state

    def stage(self, state: S) -> object:
        """Even a crowd is pushed a view without delay when this has changed."""
        return self.is_over(state)

    def edition_for(self, viewer: str | None) -> object:
        """A follower is pushed a view only when this has changed."""
        return self.edition

    @property
    def state(self) -> S:
        if self._state is None:
            raise NoSuchRecord
        return self._state

    @property
    def over(self) -> bool:
        return self.value is None or self.is_over(self.state)

    def online(self) -> list[str]:
        return everywhere(self.value.online, self._heartbeat) if self.value else []

    def presence_is_stale(self) -> bool:
        if (stored := self.value) is None:
            return False
        return not self.presence.is_right(stored.online, self.players(self.state))

    def changed(self) -> None:
        self.edition += 1
        before, self._state = self._state, None if self.value is None else self.state_of(self.value)
        self.vanished = self._state is None and before is not None and not self.is_over(before)
        if self.on_change:
            self.on_change(self)
        self.set_alarm()

    def set_alarm(self) -> None:
        self._alarm.set(self, bool(self.presence.followers))

    async def change(self, decide: Callable[[S, Change], Awaitable[S]] | None = None) -> S:
        """Advance the clock, decide, and commit. `decide` may add other writes to the change.

        What the clock did, and who has come or gone, is committed even if `decide` refuses.
        """

        async def attempt(change: Change, stored: T | None) -> tuple[S, Refusal | None]:
            if stored is None:
                raise NoSuchRecord
            before, refusal = self.state_of(stored), None
            state = self.advance(before, change.now)
            try:
                state = await decide(state, change) if decide else state
            except Unavailable:
                raise
            except Refusal as error:
                refusal = error
                change.discard()
            online = self.presence.corrected(stored.online, self.players(state))
            if online is not stored.online:
                were, are = (
                    dict.fromkeys(chain(*each.values())) for each in (stored.online, online)
                )
                state = self.attend(state, were, are, change.now)
            state = await self.follow_up(change, before, state)
            if state is not before or online is not stored.online:
                self.save(change, stored, state, online)
            return state, refusal

        async with self._lock:
            state, refusal = await self.update(attempt)
        if refusal:
            raise refusal
        return state

    async def change_within(self, change: Change, rule: Callable[[S], S]) -> S:
        """Apply a rule as a part of the change of another record in the same partition."""
        if (stored := await change.read(self.kind, self.id)) is None:
            raise NoSuchRecord
        if (state := rule(before := self.state_of(stored))) is not before:
            self.save(change, stored, state, stored.online)
        return state


class LiveRecords(Generic[L]):
    """One live record per id for as long as anything holds it, so its commands take turns."""

    def __init__(
        self,
        kind: Document[Any],
        make: Callable[[LiveRecords[Any], str], L],
        store: Store,
        heartbeat: Heartbeat,
        timers: Timers,
    ) -> None:
        self.kind, self.store, self.heartbeat, self.timers = kind, store, heartbeat, timers
        self._make = make
        self._held: WeakValueDictionary[str, L] = WeakValueDictionary()
        self._recent: LRUCache[str, L] = LRUCache(_UNFOLLOWED_KEPT)
        #: Told of a record whose timer has run out, once its clock has been advanced.
        self.on_due: list[Callable[[L], None]] = []
        timers.handle(kind, lambda id: partial(self._catch_up, self.get(id)))

    def get(self, id: str) -> L:
        record = self._held.get(id)
        if record is None:
            record = self._held[id] = self._make(self, id)
        return record

    def held(self, id: str) -> L | None:
        return self._held.get(id)

    def keep(self, record: L) -> None:
        """Spare the next REST command of an unfinished record its read."""
        if record.presence.followers or record.over:
            self._recent.pop(record.id, None)
        else:
            self._recent[record.id] = record

    async def _catch_up(self, record: L) -> None:
        async def clear_timer(change: Change) -> None:
            if await change.read(self.kind, record.id) is None:
                change.delete(self.kind, record.id)

        try:
            await record.change()
        except NoSuchRecord:
            return await self.store.update(clear_timer)
        for notify in self.on_due:
            notify(record)
        record.set_alarm()
