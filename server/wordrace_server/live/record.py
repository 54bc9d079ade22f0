"""A record that changes while sockets follow it. A subclass says what is particular to its kind."""

# The annotations of a nested function would be worked out again on every guess.
from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar

from wordrace.refusals import Refusal, Unavailable
from wordrace.rules.roster import Roster
from wordrace_server.live.audience import Audience, Online, everywhere
from wordrace_server.live.pacing import Follower, Pace
from wordrace_server.live.timers import Timers
from wordrace_server.process.background import Background
from wordrace_server.process.turn import Turn
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Stale, Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.kinds import Document
from wordrace_server.store.mirror import Mirror, Pushes

#: A record has a crowd if it has more sockets here than this, or more members than that. Pushes
#: grow with the square of the members, since each of them changes it and each is told.
CROWD, FEW = 16, 4
#: A crowd leaves a finished record together. Those who go in this many seconds share a commit.
_LEAVING = 0.25
#: A view's `now` sets a client's clock, so one is shared for no longer than this.
_SHARED_MS = 100


class Stored(Protocol):
    @property
    def online(self) -> Online: ...


class State(Protocol):
    @property
    def roster(self) -> Roster[Any]: ...
    @property
    def over(self) -> bool: ...
    @property
    def status(self) -> str: ...
    @property
    def round(self) -> int: ...


class Encoder(Protocol):
    def encoded(self, viewer: str | None, knows_word: bool, /) -> bytes: ...


class Home(Protocol):
    """What the records of one kind share on a node."""

    kind: Document[Any]
    store: Store
    feed: Pushes
    heartbeat: Heartbeat
    timers: Timers
    background: Background
    followed: dict[str, Any]


#: The stored document, and the state inside it that the rules work on.
T = TypeVar("T", bound=Stored)
S = TypeVar("S", bound=State)


class NoSuchRecord(Exception):
    pass


class LiveRecord(Mirror[T], ABC, Generic[T, S]):
    """This node's copy of a record, the one way to change it, and who follows it here."""

    __slots__ = (
        *("_alarm", "_alarm_for", "_home", "_state", "_turn", "_views", "_views_at"),
        *("audience", "edition", "online"),
    )

    #: The state in a stored document.
    state_of: Callable[[T], S]
    #: Applies every deadline that has passed. With none, it returns the state that it was given.
    advance: Callable[[S, int], S]
    #: The players whose sockets follow the record have changed from the first to the second.
    attend: Callable[[S, Collection[str], Collection[str], int], S]
    #: What each follower is pushed, from the state, the time and who is online.
    views: Callable[[S, int, Collection[str]], Encoder]

    def __init__(self, home: Home, id: str) -> None:
        super().__init__(home.store, home.kind, id)
        self._home = home
        self._turn = Turn()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_for: int | None = None
        self._state: S | None = None
        self._views: Encoder | None = None
        self._views_at = 0
        self.audience = Audience(home.heartbeat)
        #: Rises whenever a view would differ: with each commit, and when a node comes or goes.
        self.edition = 0
        #: The players whose sockets follow it, on any node.
        self.online: Collection[str] = ()

    @abstractmethod
    def save(self, change: Change, stored: T, state: S, online: Online) -> None:
        """`put` the successor of `stored`, with whatever must be written together with it."""

    async def follow_up(self, change: Change, before: S, state: S) -> S:
        """The last step of every change: whatever follows from it, in this record or beside it."""
        return state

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
        return self._state is None or self._state.over

    async def change(self, decide: Callable[[S, Change], Awaitable[S]] | None = None) -> S:
        """Advance the clock, decide, and commit. `decide` may add other writes to the change.

        The copy stands in for a read. An outcome that commits nothing stands only once the copy has
        been checked against Redis. What the clock did, and who has come or gone, is committed even
        if `decide` refuses.
        """
        stamp = None

        async def attempt(change: Change) -> tuple[S, Refusal | None]:
            nonlocal stamp
            # After a conflict, the rival's commit has often been pushed here already.
            if checked := self.stamp == stamp or self.value is None:
                await self.refresh(doubted=True)
                change.now = self._store.now()
            stamp, stored, before, refusal = self.stamp, self.value, self._state, None
            if stored is None or before is None:
                raise NoSuchRecord
            change.assume(self.key, stamp, stored, self.due)
            is_due = self.due is not None and self.due <= change.now
            state, online = self.advance(before, change.now) if is_due else before, stored.online
            try:
                state = await decide(state, change) if decide else state
            except Unavailable:
                raise
            except Refusal as error:
                refusal = error
                change.discard()
            if online is not self.audience.listed:
                online = self.audience.corrected(online, state.roster)
            if online is not stored.online:
                were, are = (dict.fromkeys(chain(*by.values())) for by in (stored.online, online))
                state = self.attend(state, were, are, change.now)
            state = await self.follow_up(change, before, state)
            if state is not before or online is not stored.online:
                self.save(change, stored, state, online)
            elif change.empty and not checked:
                await self.refresh()
                if self.stamp != stamp:
                    raise Stale
            return state, refusal

        waiting, finish = self._turn.take()
        try:
            if waiting:
                await waiting
            state, refusal = await self._store.update(attempt)
        finally:
            finish()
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

    def changed(self) -> None:
        """Push the new views. The alarm and the presence are looked at only if they have moved."""
        stored, before, audience = self.value, self._state, self.audience
        self._state = state = None if stored is None else self.state_of(stored)
        self._views = None
        self.edition += 1
        if self.due != self._alarm_for:
            self.set_alarm()
        if stored is None:
            # One that is over has merely expired.
            for follower in list(audience.followers) if before and not before.over else ():
                follower.vanished()
            return
        if stored.online is audience.listed or stored.online == audience.listed:
            audience.listed = stored.online
        else:
            self.online, audience.listed = everywhere(stored.online, self._home.heartbeat), None
            if audience.followers:
                self._mend_presence()
        assert state
        if len(audience.followers) <= CROWD and len(state.roster.members) <= FEW:
            for follower in audience.followers:
                follower.push(self)
        elif audience.followers:
            audience.pace = audience.pace or Pace(audience.followers)
            audience.pace.changed(self, (state.status, state.round), _concerned(before, state))

    def shared_views(self) -> Encoder:
        """Those that the next frames will be made from."""
        if self._views is None:
            self._views_at = self._store.now()
            self._views = self.views(self.state, self._views_at, self.online)
        return self._views

    def frame(self, viewer: str | None, knows_word: bool, ref: int | None) -> bytes:
        """A socket's message with the latest view, named after the record's kind."""
        now, views = self._store.now(), self._views
        if views is None or now - self._views_at > _SHARED_MS:
            assert self._state
            views = self.views(self._state, now, self.online)
            if len(self.audience.followers) > 1:
                self._views, self._views_at = views, now
        kind, view = self.kind.name.encode(), views.encoded(viewer, knows_word)
        if ref is None:
            return b'{"type":"%b","%b":%b}' % (kind, kind, view)
        return b'{"type":"%b","ref":%d,"%b":%b}' % (kind, ref, kind, view)

    async def follow(self, follower: Follower) -> None:
        """Call this before reading the record."""
        if self._add(follower):
            await self._subscribe()

    def attach(self, follower: Follower) -> None:
        """Follow without waiting. A crowd that does so together costs one read and one commit."""
        if self._add(follower):
            self._home.background.start(self._load())
        elif self.value:
            follower.push(self)
            self._mend_presence()

    def unfollow(self, follower: Follower) -> None:
        self.audience.remove(follower)
        if not self.audience.followers and self._home.followed.pop(self.id, None):
            self._home.feed.unfollow(self)
        self._mend_presence()

    def nodes_changed(self, nodes: set[str]) -> None:
        """A dead node cannot say that its players have gone, so those who hear of it do."""
        if self.value and not nodes.isdisjoint(self.value.online):
            self.audience.listed = None
            self.changed()
            self._home.background.start(self._commit_presence())

    def set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm_for = self.due
        self._alarm = self._home.timers.alarm(self, followed=bool(self.audience.followers))

    def _push(self) -> None:
        if self.value:
            for follower in self.audience.followers:
                follower.push(self)

    def _add(self, follower: Follower) -> bool:
        """Whether this is the record's first follower here."""
        self.audience.add(follower)
        first = self.id not in self._home.followed
        self._home.followed[self.id] = self
        return first

    async def _subscribe(self) -> None:
        await self._home.feed.follow(self)
        if not self._alarm:
            self.set_alarm()

    async def _load(self) -> None:
        if self.audience.followers:
            await self._subscribe()
            await self._commit_presence()
            self._push()

    async def _commit_presence(self) -> None:
        """It must get through in the end: nobody else will say that a player here has left."""
        with suppress(NoSuchRecord):
            await self._home.background.persist(self.change)

    def _presence_is_wrong(self) -> bool:
        if (stored := self.value) is None:
            return False
        # Only this node's own entry, or two nodes could fight over whether one of them is alive.
        node = self._home.heartbeat.node
        corrected = self.audience.corrected(stored.online, self.state.roster)
        return corrected.get(node) != stored.online.get(node)

    def _mend_presence(self) -> None:
        async def mend() -> None:
            try:
                if self.over and self.audience.pace:
                    await asyncio.sleep(_LEAVING)
                while self._presence_is_wrong():
                    await self._commit_presence()
            finally:
                self.audience.mending = False

        if not self.audience.mending and self._presence_is_wrong():
            self.audience.mending = True
            self._home.background.start(mend())


def _concerned(before: State | None, state: State) -> set[str]:
    """The members whose own entry has come, changed or gone."""
    were = {member.id: member for member in before.roster.members} if before else {}
    changed = {member.id for member in state.roster.members if were.pop(member.id, None) != member}
    return changed | were.keys()
