"""Tells this node's sockets when a live record, of any kind, has changed."""

import asyncio
from contextlib import suppress
from typing import Any

from wordrace_server.live.presence import Follower
from wordrace_server.live.record import Encoder, LiveRecord, NoSuchRecord
from wordrace_server.process.background import Background
from wordrace_server.realtime.pacing import Pace
from wordrace_server.store.clock import Clock
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.redis.feed import Feed

#: A record with more sockets than this has its pushes paced.
CROWD = 16
#: A view's `now` sets a client's clock, so one is shared for no longer than this.
_SHARED_MS = 100

Record = LiveRecord[Any, Any]


class _Audience:
    """What a followed record has been encoded as, and when it is next pushed to a crowd."""

    __slots__ = ("due", "made_at", "pace", "timer", "views")

    def __init__(self) -> None:
        self.views: Encoder | None = None
        self.made_at = 0
        self.pace: Pace | None = None
        self.timer: asyncio.Handle | None = None
        self.due = 0.0


class Hub:
    def __init__(
        self, feed: Feed, clock: Clock, heartbeat: Heartbeat, background: Background
    ) -> None:
        self._feed = feed
        self._clock = clock
        self._background = background
        self._audiences: dict[Record, _Audience] = {}
        self._correcting: set[Record] = set()
        heartbeat.on_change.append(self._nodes_changed)

    async def follow(self, record: Record, follower: Follower) -> None:
        """Call this before reading the record."""
        if self._add(record, follower):
            await self._subscribe(record)

    def attach(self, record: Record, follower: Follower) -> None:
        """Follow without waiting. A crowd that does so together costs one read and one commit."""
        if self._add(record, follower):
            self._background.start(self._load(record))
        elif record.value:
            follower.push(record)
            self._correct_presence(record)

    def unfollow(self, record: Record, follower: Follower) -> None:
        record.presence.remove(follower)
        if not record.presence.followers and record in self._audiences:
            del self._audiences[record]
            record.on_change = None
            self._feed.unfollow(record)
        self._correct_presence(record)

    def frame(self, record: Record, viewer: str | None, knows_word: bool, ref: int | None) -> bytes:
        """A message with the record's latest view, named after its kind."""
        audience, now = self._audiences[record], self._clock.now()
        if (views := audience.views) is None or now - audience.made_at > _SHARED_MS:
            views = record.views()
            if len(record.presence.followers) > 1:
                audience.views, audience.made_at = views, now
        kind, view = record.kind.name.encode(), views.encoded(viewer, knows_word)
        if ref is None:
            return b'{"type":"%b","%b":%b}' % (kind, kind, view)
        return b'{"type":"%b","ref":%d,"%b":%b}' % (kind, ref, kind, view)

    def _changed(self, record: Record) -> None:
        audience = self._audiences[record]
        audience.views = None
        if record.vanished:
            for follower in list(record.presence.followers):
                follower.vanished()
        elif len(record.presence.followers) <= CROWD:
            self._push(record)
        elif record.value:
            self._schedule(record, audience)

    def _push(self, record: Record) -> None:
        if record.value:
            for follower in record.presence.followers:
                follower.push(record)
            if not record.committed_here:
                self._correct_presence(record)

    def _schedule(self, record: Record, audience: _Audience) -> None:
        loop, stage = asyncio.get_running_loop(), record.stage(record.state)
        pace = audience.pace = audience.pace or Pace()

        def push() -> None:
            audience.timer = None
            pace.pushed(loop.time(), stage)
            self._push(record)

        due = pace.due(loop.time(), stage)
        if audience.timer:
            if audience.due <= due:
                return
            audience.timer.cancel()
        audience.timer, audience.due = loop.call_at(due, push), due

    def _add(self, record: Record, follower: Follower) -> bool:
        """Whether this is the record's first follower here."""
        record.presence.add(follower)
        if record in self._audiences:
            return False
        self._audiences[record], record.on_change = _Audience(), self._changed
        return True

    async def _subscribe(self, record: Record) -> None:
        await self._feed.follow(record)
        record.set_alarm()

    async def _load(self, record: Record) -> None:
        if record in self._audiences:
            await self._subscribe(record)
            await self._commit(record)
            self._push(record)

    def _correct_presence(self, record: Record) -> None:
        if record not in self._correcting and record.presence_is_stale():
            self._correcting.add(record)
            self._background.start(self._commit_presence(record))

    async def _commit_presence(self, record: Record) -> None:
        try:
            while record.presence_is_stale():
                await self._commit(record)
        finally:
            self._correcting.discard(record)

    async def _commit(self, record: Record) -> None:
        """It must get through in the end: nobody else will say that a player here has left."""
        with suppress(NoSuchRecord):
            await self._background.persist(record.change)

    def _nodes_changed(self, nodes: set[str]) -> None:
        """A dead node cannot say that its players have gone, so those who hear of it do."""
        for record in self._audiences:
            if record.value and not nodes.isdisjoint(record.value.online):
                record.changed()
                self._background.start(self._commit(record))
