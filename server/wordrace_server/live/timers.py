"""Acts on the due times in Redis. A local timer is only a fast path."""

import asyncio

from wordrace import rules
from wordrace_server.live.jobs import Jobs
from wordrace_server.process import metrics
from wordrace_server.services.analysis.house_bots import HouseBots
from wordrace_server.services.context import Context
from wordrace_server.services.games.live_game import NoSuchGame, Room, Rooms
from wordrace_server.store.commits import Commit
from wordrace_server.store.documents import ABSENT
from wordrace_server.store.keys import PARTITIONS
from wordrace_server.store.records import GAME
from wordrace_server.store.schedule import set_due

POLL_SECONDS = 1.0
#: What is only just due is left to the node that has a local timer for it.
_POLL_GRACE_MS = 300
_PER_PARTITION = 20
#: A node sets a local timer for what is this near: where sockets wait, and where none do.
_FOLLOWED_HORIZON_MS, _HORIZON_MS = 3700_000, 31_000
#: The node that made the last commit goes first, which spares the others a conflict.
_GIVE_WAY_MS = 150


class Timers:
    def __init__(self, context: Context, rooms: Rooms, house_bots: HouseBots, jobs: Jobs) -> None:
        self._context = context
        self._rooms = rooms
        self._house_bots = house_bots
        self._jobs = jobs
        self._due_keys = [context.keys.due(number) for number in range(PARTITIONS)]
        self._attending: set[str] = set()

    def arm(self, room: Room) -> None:
        """Set or clear the room's local timer to match its game."""
        due = rules.due_at(room.value.game) if room.value else None
        if due == room.due and room.timer:
            return
        if room.timer:
            room.timer.cancel()
        room.due, room.timer = due, None
        if due is None:
            return
        wait = due - self._context.now() + (1 if room.committed_here else _GIVE_WAY_MS)
        if wait <= 0 and room.id in self._attending:
            return  # a house bot is thinking; its move, or the poll, comes next
        if wait < (_FOLLOWED_HORIZON_MS if room.followers else _HORIZON_MS):
            room.timer = asyncio.get_running_loop().call_later(wait / 1000, self._ring, room)

    async def poll(self) -> None:
        until = self._context.now() - _POLL_GRACE_MS
        commands = [
            ("ZRANGEBYSCORE", key, 0, until, "LIMIT", 0, _PER_PARTITION) for key in self._due_keys
        ]
        for members in await self._context.store.shards.call_each(commands):
            for member in members:
                kind, _, id = member.decode().partition(":")
                if kind == GAME.name:
                    self._attend(self._rooms.get(id))
                else:
                    self._jobs.start(id)

    async def count(self) -> None:
        sizes = await self._context.store.shards.call_each([("ZCARD", k) for k in self._due_keys])
        metrics.OPEN_GAMES.set(sum(sizes))

    def _ring(self, room: Room) -> None:
        room.timer = None
        self._attend(room)

    def _attend(self, room: Room) -> None:
        if room.id not in self._attending:
            self._attending.add(room.id)
            self._context.background.start(self._catch_up(room))

    async def _catch_up(self, room: Room) -> None:
        try:
            await room.change()
            self._house_bots.wake(room)
            self.arm(room)
        except NoSuchGame:
            commit = Commit()
            commit.check(room.key, ABSENT)
            set_due(commit, self._context.keys, GAME.name, room.id, None)
            await self._context.store.commit(commit)
        finally:
            self._attending.discard(room.id)
