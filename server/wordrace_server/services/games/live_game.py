"""A game on this node: its cached state, the one way to change it, and who follows it here."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Protocol
from weakref import WeakValueDictionary

from wordrace import rules
from wordrace.protocol import View, view
from wordrace.refusals import Refusal, Unavailable
from wordrace.rules import Game
from wordrace_server.process import metrics
from wordrace_server.services.context import Context
from wordrace_server.store.commits import Commit, back_off
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import GAME, ApplyResult, StoredGame
from wordrace_server.store.schedule import add_job, set_due

#: Given the game and the time, return the next game. It may add writes to the commit.
Decide = Callable[[Game, int, Commit], Awaitable[Game]]

_UNFOLLOWED_KEPT = 1000


class NoSuchGame(Exception):
    pass


class Follower(Protocol):
    player: str | None

    def push(self, room: "Room") -> None: ...


class Room(Mirror[StoredGame]):
    __slots__ = (
        "_context",
        "_lock",
        "_rooms",
        "_seated",
        "due",
        "edition",
        "followers",
        "id",
        "timer",
    )

    def __init__(self, rooms: "Rooms", context: Context, id: str) -> None:
        super().__init__(context.store, GAME, id)
        self._rooms = rooms
        self._context = context
        self._lock = asyncio.Lock()
        self._seated: tuple[str, ...] | None = None
        self.id = id
        self.followers: dict[Follower, None] = {}
        self.due: int | None = None
        self.timer: asyncio.TimerHandle | None = None
        #: Rises whenever a view would differ: with each commit, and when a node comes or goes.
        self.edition = 0

    @property
    def game(self) -> Game:
        if self.value is None:
            raise NoSuchGame
        return self.value.game

    def changed(self) -> None:
        self.edition += 1
        self._rooms.on_change(self)

    async def change(self, decide: Decide | None = None) -> Game:
        """Advance the clock, decide, and commit; on a conflict, decide again on the new state.

        What the clock did is committed even if `decide` refuses. An outcome that commits nothing
        stands only once the cached game has been checked against Redis.
        """
        async with self._lock:
            checked = False
            conflicts = 0
            while True:
                if self.value is None and not checked:
                    await self.refresh()
                    checked = True
                stored, stamp = self.value, self.stamp
                if stored is None:
                    raise NoSuchGame
                now, commit, refusal = self._context.now(), Commit(), None
                game = rules.advance(stored.game, now)
                try:
                    game = await decide(game, now, commit) if decide else game
                except Unavailable:
                    raise
                except Refusal as error:
                    refusal, commit = error, Commit()
                online = self.presence(stored, game)
                if game is not stored.game or online is not stored.online:
                    if not await self._save(commit, stamp, stored, game, online, now):
                        metrics.CONFLICTS.inc()
                        await back_off(conflicts := conflicts + 1)
                        await self.refresh()
                        checked = True
                        continue
                elif not checked:
                    await self.refresh()
                    checked = True
                    if self.stamp != stamp:
                        continue
                if refusal:
                    raise refusal
                return game

    def presence(self, stored: StoredGame, game: Game) -> dict[str, tuple[str, ...]]:
        """`stored.online` itself if it is right about this node, or else what it should be."""
        heartbeat, seated = self._context.heartbeat, self._seated
        if seated is None or stored.game.status == "lobby":
            here = {follower.player for follower in self.followers}
            seated = tuple(seat.id for seat in game.seats if seat.id in here)
            if stored.game.status != "lobby":  # seats no longer change
                self._seated = seated
        if stored.online.get(heartbeat.node, ()) == seated:
            return stored.online
        online = stored.online | {heartbeat.node: seated}
        return {node: ids for node, ids in online.items() if ids and heartbeat.alive(node)}

    def add(self, follower: Follower) -> None:
        self.followers[follower] = None
        self._seated = None

    def remove(self, follower: Follower) -> None:
        self.followers.pop(follower, None)
        self._seated = None

    def online(self) -> list[str]:
        online: list[str] = []
        for node, players in self.value.online.items() if self.value else ():
            if self._context.heartbeat.alive(node):
                online += players
        return online

    def view(self, viewer: str | None, knows_word: bool) -> View:
        return view(self.game, viewer, self._context.now(), self.online(), knows_word)

    async def _save(
        self,
        commit: Commit,
        stamp: bytes,
        stored: StoredGame,
        game: Game,
        online: dict[str, tuple[str, ...]],
        now: int,
    ) -> bool:
        keys, expires_at = self._context.keys, stored.expires_at
        ended = game.over and not stored.game.over
        if ended:
            expires_at = now + self._context.settings.game_ms
            add_job(commit, keys, game.id, ApplyResult(game), now)
        if game is not stored.game and (due := rules.due_at(game)) != rules.due_at(stored.game):
            set_due(commit, keys, GAME.name, game.id, due)
        if not await self.commit(commit, stamp, StoredGame(game, online, expires_at), expires_at):
            return False
        if game.last_ms != stored.game.last_ms:
            metrics.GUESSES.inc()
        if ended:
            metrics.GAMES_ENDED.labels(game.status).inc()
            self._rooms.on_end(game)
        return True


class Rooms:
    """One `Room` per game for as long as anything holds it, so its commands run one at a time."""

    on_change: Callable[[Room], None]
    on_end: Callable[[Game], None]

    def __init__(self, context: Context) -> None:
        self._context = context
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._recent: OrderedDict[str, Room] = OrderedDict()

    def get(self, id: str) -> Room:
        room = self._rooms.get(id)
        if room is None:
            room = self._rooms[id] = Room(self, self._context, id)
        return room

    def keep(self, room: Room) -> None:
        """Spare the next REST command of an unfinished game its read."""
        if room.followers or room.game.over:
            self._recent.pop(room.id, None)
            return
        self._recent[room.id] = room
        self._recent.move_to_end(room.id)
        if len(self._recent) > _UNFOLLOWED_KEPT:
            self._recent.popitem(last=False)
