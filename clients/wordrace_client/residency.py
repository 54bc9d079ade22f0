"""A bot's stay on a server, where any host can add it, kept across reconnects."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from wordrace.protocol import GameMessage, LeaveMatch, MatchMessage, Message, Resign, Serve
from wordrace.refusals import Refusal
from wordrace_client.errors import Closed
from wordrace_client.game import Game
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.socket import Socket
from wordrace_client.transport.subscriptions import Subscriptions


class Residency:
    """Made by `Client.serve`. It lasts until the client closes."""

    def __init__(self, subscriptions: Subscriptions, wish: Serve) -> None:
        self._subscriptions = subscriptions
        self._wish = wish
        self._new: deque[Game] = deque()
        #: By id, the command that gives up each race and match that the bot has still to play.
        self._seats: Observable[dict[str, Resign | LeaveMatch]] = Observable({})
        self._games: dict[str, Game] = {}

    @property
    def engagements(self) -> list[str]:
        """The ids of the races and matches in which the bot has still to play."""
        return list(self._seats.value)

    async def __aiter__(self) -> AsyncIterator[Game]:
        """Each race that the bot is added to, and each round of its matches."""
        with suppress(Closed):
            while True:
                await self._seats.when(lambda _: self._new)
                yield self._new.popleft()

    async def wait_for(self, condition: Callable[[list[str]], object]) -> None:
        """Wait until `condition` is true of the `engagements`."""
        await self._seats.when(lambda _: condition(self.engagements))

    async def resign(self) -> None:
        """Give up every seat. Hosts can still add the bot until the client closes."""

        async def give_up(command: Resign | LeaveMatch) -> None:
            with suppress(Refusal):
                await self._subscriptions.connection.ask(command, self._subscriptions.update)

        await asyncio.gather(*map(give_up, self._seats.value.values()))

    def _heard(self, message: Message) -> None:
        if isinstance(message, MatchMessage):
            match, me = message.match, message.match.me
            seated = me and not (me.out or me.left or match.over)
            self._note(match.id, LeaveMatch(match.id) if seated else None)
        elif isinstance(message, GameMessage) and not message.game.quick:
            self._heard_of_game(message)

    def _heard_of_game(self, message: GameMessage) -> None:
        view, subscriptions = message.game, self._subscriptions
        if view.me and view.me.status == "playing" and not view.over:
            if not (subscriptions.follows(Game, view.id) or view.id in subscriptions.left):
                new = subscriptions.adopt(Game, message)
                assert new
                self._games[view.id] = new
                self._new.append(new)
            if view.id in self._games:
                self._note(view.id, None if view.match else Resign(view.id))
        elif game := self._games.pop(view.id, None):
            self._note(view.id, None)
            if not view.me:
                # The host may add it again, and only a socket that still watches would hear.
                subscriptions.forget(game, Closed("This bot has no seat in the game any more"))

    def _note(self, id: str, farewell: Resign | LeaveMatch | None) -> None:
        others = {other: command for other, command in self._seats.value.items() if other != id}
        self._seats.set(others | {id: farewell} if farewell else others)

    async def _restore(self, socket: Socket) -> None:
        """The server tells a new socket of every seat that still holds."""
        self._games = {id: game for id, game in self._games.items() if not game._view.ended}
        self._seats.set({})
        await socket.ask(self._wish)

    def _end(self, why: Exception) -> None:
        self._seats.end(why)
