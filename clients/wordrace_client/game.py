"""A game that a client follows."""

import asyncio
from collections.abc import AsyncIterator

from wordrace import protocol
from wordrace.protocol import View
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.subscriptions import Followed, Subscriptions


class Game(Followed[View]):
    """Keeps its `view` current, across reconnects. A command returns the view after it."""

    _watch, _unwatch = protocol.Watch, protocol.Unwatch

    def __init__(self, following: Subscriptions, latest: Observable[View]) -> None:
        super().__init__(following, latest)
        self._guessing = asyncio.Lock()

    @staticmethod
    def _view_in(message: protocol.Message, subscriptions: Subscriptions) -> View | None:
        if not isinstance(message, protocol.GameMessage):
            return None
        subscriptions.clock.saw(message.game.now)
        return message.game

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.view.status}>"

    @property
    def my_turn(self) -> bool:
        """Whether your board takes a guess now."""
        return "guess" in self.view.actions

    @property
    def starts_in(self) -> float | None:
        """Seconds of countdown left, by the server's clock. None in the lobby."""
        return self._seconds_until(self.view.starts_at)

    @property
    def time_left(self) -> float | None:
        """Seconds until the deadline, by the server's clock. None without one."""
        return self._seconds_until(self.view.ends_at)

    async def __aiter__(self) -> AsyncIterator[View]:
        """As `views`, but ends with the first view in which the game is over."""
        async for view in self.views():
            yield view
            if view.over:
                return

    async def started(self) -> View:
        """Wait out the lobby and the countdown. The race may have been cancelled instead."""
        return await self.wait_for(lambda view: view.status == "playing" or view.over)

    async def finished(self) -> View:
        """Wait until the game is finished or cancelled."""
        return await self.wait_for(lambda view: view.over)

    async def guess(self, word: str, row: int | None = None) -> View:
        """Play `word` in `row` (from 1), by default the next. It is never played twice."""
        async with self._guessing:
            if row is None:
                me = self.view.me
                row = len(me.rows) + 1 if me else 1
            return await self._do(protocol.Guess(self.id, word, row))

    async def join(self) -> View:
        """Take a seat in a race that you have been watching."""
        return await self._do(protocol.Join(self.id))

    async def ready(self) -> View:
        return await self._do(protocol.Ready(self.id))

    async def start(self) -> View:
        return await self._do(protocol.Start(self.id))

    async def resign(self) -> View:
        """Give up the board or, in the lobby, the seat."""
        return await self._do(protocol.Resign(self.id))

    async def kick(self, player: str) -> View:
        """Free the seat of the player with this id."""
        return await self._do(protocol.Kick(self.id, player))

    async def readmit(self, player: str) -> View:
        """Lift a kick in the lobby. The player has a seat again once they `join`."""
        return await self._do(protocol.Readmit(self.id, player))

    async def add_bot(self, bot: str) -> View:
        """Seat the bot with this id from `Client.bots`, or the house bot with this name."""
        return await self._do(protocol.AddBot(self.id, bot))

    async def rematch(self) -> "Game":
        """The one next game. This one is followed too, until you `leave` it."""
        self._view.check()
        return await self._subscriptions.follow(Game, protocol.Rematch(self.id))
