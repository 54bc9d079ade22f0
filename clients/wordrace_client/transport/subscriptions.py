"""The games on a client's socket: each view goes to its game, and a new socket gets them all."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from wordrace.protocol import Command, GameMessage, Hello, Message, Unwatch, View, Watch, completed
from wordrace.refusals import RateLimited, Refusal, Unavailable
from wordrace_client.errors import BadReply, Closed
from wordrace_client.transport.backoff import Backoff
from wordrace_client.transport.clock import Clock
from wordrace_client.transport.connection import Connection
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.socket import Dropped, Socket

Game = TypeVar("Game")

_LEFT_GAMES_KEPT = 1000


class Subscriptions(Generic[Game]):
    """`make_game` makes the one object that stands for a game while it is followed."""

    def __init__(
        self,
        server: str,
        hello: Hello,
        patience: float | None,
        timeout: float,
        make_game: Callable[["Subscriptions[Game]", Observable[View]], Game],
    ) -> None:
        self._make_game = make_game
        self.clock = Clock()
        self.games: dict[str, Game] = {}
        self.left: deque[str] = deque(maxlen=_LEFT_GAMES_KEPT)
        """So that a late push is not taken for a new match."""
        self.on_news: Callable[[Message], None] | None = None
        """Hears the pushes that are about no followed game."""
        self._views: dict[str, Observable[View]] = {}
        self.connection = Connection(
            server,
            hello,
            patience=patience,
            timeout=timeout,
            on_push=self._pushed,
            restore=self._restore,
            on_end=self._end,
        )

    async def ask(self, command: Command) -> Game:
        """Send a command and follow the game that answers it."""
        found: list[Game] = []

        def adopt(reply: Message) -> None:
            if isinstance(reply, GameMessage):
                found.append(self.adopt(reply.game))

        await self.connection.ask(command, adopt)
        if not found:
            raise BadReply("The server did not answer with a game")
        return found[-1]

    async def tell(self, command: Command) -> None:
        """Send a command about a game that is already followed."""
        await self.connection.ask(command, self._update)

    def adopt(self, view: View) -> Game:
        player = self.connection.current().welcome.player
        view = completed(view, player.id if player else None)
        self.clock.saw(view.now)
        if view.id in self._views:
            self._views[view.id].set(view)
        else:
            self._views[view.id] = Observable(view)
            self.games[view.id] = self._make_game(self, self._views[view.id])
        return self.games[view.id]

    async def leave(self, id: str) -> None:
        self._drop(id, Closed("You have left this game"))
        # Without a socket there is nothing to undo: the next one starts with no subscriptions.
        if socket := self.connection.usable:
            with suppress(Dropped, Refusal):
                await Backoff(self.connection.patience).retry(partial(socket.ask, Unwatch(id)))

    def _update(self, message: Message) -> None:
        if isinstance(message, GameMessage) and message.game.id in self.games:
            self.adopt(message.game)

    def _pushed(self, message: Message) -> None:
        if isinstance(message, GameMessage) and message.game.id in self.games:
            self.adopt(message.game)
        elif self.on_news:
            self.on_news(message)

    async def _restore(self, socket: Socket) -> None:
        self.clock.forget()
        backoff = Backoff(self.connection.patience)
        for id in list(self.games):
            try:
                # A rate limit is waited out here: another socket would only meet it again.
                await backoff.retry(partial(socket.ask, Watch(id), self._update))
            except (RateLimited, Unavailable):
                raise
            except Refusal as refusal:
                self._drop(id, refusal)

    def _drop(self, id: str, why: Exception) -> None:
        if self.games.pop(id, None):
            self._views.pop(id).end(why)
            self.left.append(id)

    def _end(self, why: Exception) -> None:
        for id in list(self.games):
            self._drop(id, why)
