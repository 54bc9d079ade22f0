"""Tells this node's sockets when a game has changed."""

import asyncio
from contextlib import suppress

from wordrace.protocol.viewing import Views
from wordrace_server.services.context import Context
from wordrace_server.services.rooms import Follower, NoSuchGame, Room
from wordrace_server.services.timers import Timers

#: A game with more sockets than this pushes at most once per interval, the first push at once.
CROWD = 16
CROWD_INTERVAL = 0.1
#: A view's `now` sets a client's clock, so one is shared for no longer than this.
_SHARED_MS = 100


class Audience:
    """What a followed game has been encoded as, and when it may next be pushed."""

    __slots__ = ("made_at", "next_push", "scheduled", "spectators", "views")

    def __init__(self) -> None:
        self.views: Views | None = None
        self.made_at = 0
        self.spectators: dict[bool, str] = {}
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
        room.followers[follower] = None
        if room not in self._audiences:
            self._audiences[room] = Audience()
            await self._context.feed.follow(room)
            self._timers.arm(room)

    def unfollow(self, room: Room, follower: Follower) -> None:
        room.followers.pop(follower, None)
        if not room.followers and room in self._audiences:
            del self._audiences[room]
            self._context.feed.unfollow(room)
        if room.value and room.value.game.find(follower.player):
            self._correct_presence(room)

    def changed(self, room: Room) -> None:
        self._timers.arm(room)
        if audience := self._audiences.get(room):
            audience.views = None
            if not audience.scheduled:
                audience.scheduled = True
                loop = asyncio.get_running_loop()
                if len(room.followers) > CROWD and audience.next_push > loop.time():
                    loop.call_at(audience.next_push, self._push, room, audience)
                else:
                    loop.call_soon(self._push, room, audience)

    def frame(self, room: Room, viewer: str | None, knows_word: bool, ref: int | None) -> str:
        """A `game` message with the room's latest state."""
        audience, now = self._audiences[room], self._context.now()
        if audience.views is None or now - audience.made_at > _SHARED_MS:
            audience.views, audience.made_at = room.views(leaders_only=True), now
            audience.spectators.clear()
        views = audience.views
        if ref is not None:
            return (
                f'{{"type":"game","ref":{ref},"game":{views.encoded(viewer, knows_word).decode()}}}'
            )
        spectator = viewer is None or room.game.find(viewer) is None
        if spectator and (frame := audience.spectators.get(knows_word)):
            return frame
        frame = f'{{"type":"game","game":{views.encoded(viewer, knows_word).decode()}}}'
        if spectator:
            audience.spectators[knows_word] = frame
        return frame

    def _push(self, room: Room, audience: Audience) -> None:
        audience.scheduled = False
        if len(room.followers) > CROWD:
            audience.next_push = asyncio.get_running_loop().time() + CROWD_INTERVAL
        if room.value:
            for follower in room.followers:
                follower.push(room)
            if not room.committed_here:
                self._correct_presence(room)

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
