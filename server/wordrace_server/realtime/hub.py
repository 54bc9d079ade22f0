"""Tells this node's sockets when a game has changed."""

import asyncio
from contextlib import suppress

from wordrace.protocol.viewing import Views
from wordrace_server.live.timers import Timers
from wordrace_server.services.context import Context
from wordrace_server.services.games.live_game import Follower, NoSuchGame, Room

#: A game with more sockets than this pushes at most once per interval, the first push at once.
CROWD = 16
CROWD_INTERVAL = 0.1
#: A view's `now` sets a client's clock, so one is shared for no longer than this.
_SHARED_MS = 100


class Audience:
    """What a followed game has been encoded as, and when it may next be pushed."""

    __slots__ = ("made_at", "next_push", "scheduled", "views")

    def __init__(self) -> None:
        self.views: Views | None = None
        self.made_at = 0
        self.scheduled = False
        self.next_push = 0.0


class Hub:
    def __init__(self, context: Context, timers: Timers) -> None:
        self._context = context
        self._timers = timers
        self._audiences: dict[Room, Audience] = {}
        self.sockets = 0
        context.heartbeat.on_change.append(self._nodes_changed)

    async def follow(self, room: Room, follower: Follower) -> None:
        room.add(follower)
        if room not in self._audiences:
            self._audiences[room] = Audience()
            await self._context.feed.follow(room)
            self._timers.arm(room)

    def unfollow(self, room: Room, follower: Follower) -> None:
        room.remove(follower)
        if not room.followers and room in self._audiences:
            del self._audiences[room]
            self._context.feed.unfollow(room)
        if room.value and room.value.game.find(follower.player):
            self._correct_presence(room)

    def changed(self, room: Room) -> None:
        if audience := self._audiences.get(room):
            audience.views = None
            if len(room.followers) <= CROWD:
                self._push(room)
            elif not audience.scheduled:
                audience.scheduled = True
                loop = asyncio.get_running_loop()
                loop.call_at(audience.next_push, self._push_to_crowd, room, audience)
        self._timers.arm(room)

    def frame(self, room: Room, viewer: str | None, knows_word: bool, ref: int | None) -> bytes:
        """A `game` message with the room's latest state."""
        audience, now = self._audiences[room], self._context.now()
        if (views := audience.views) is None or now - audience.made_at > _SHARED_MS:
            views = Views(room.game, now, room.online(), leaders_only=True)
            if len(room.followers) > 1:
                audience.views, audience.made_at = views, now
        if ref is None:
            return b'{"type":"game","game":%b}' % views.encoded(viewer, knows_word)
        return b'{"type":"game","ref":%d,"game":%b}' % (ref, views.encoded(viewer, knows_word))

    def _push(self, room: Room) -> None:
        if room.value:
            for follower in room.followers:
                follower.push(room)
            if not room.committed_here:
                self._correct_presence(room)

    def _push_to_crowd(self, room: Room, audience: Audience) -> None:
        audience.scheduled = False
        audience.next_push = asyncio.get_running_loop().time() + CROWD_INTERVAL
        self._push(room)

    def _correct_presence(self, room: Room) -> None:
        stored = room.value
        if stored and room.presence(stored, stored.game) is not stored.online:
            self._context.background.start(self._commit_presence(room))

    async def _commit_presence(self, room: Room) -> None:
        """It must get through in the end: nobody else will say that a player here has left."""
        with suppress(NoSuchGame):
            await self._context.background.persist(room.change)

    def _nodes_changed(self, nodes: set[str]) -> None:
        for room in self._audiences:
            if room.value and not nodes.isdisjoint(room.value.online):
                room.changed()
