"""The games on a client's socket: each view goes to its game, and a new socket gets them all."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from wordrace.protocol import Command, GameMessage, Hello, Message, Unwatch, View, Watch
from wordrace.refusals import RateLimited, Refusal, Unavailable
from wordrace_client.clock import Clock
from wordrace_client.connection import Connection
from wordrace_client.errors import BadReply, Closed
from wordrace_client.game import Game
from wordrace_client.latest import Latest
from wordrace_client.patience import Patience
from wordrace_client.wire import Dropped, Wire

_LEFT_GAMES_KEPT = 1000


class Following:
    def __init__(self, server: str, hello: Hello, patience: float | None, timeout: float) -> None:
        self.clock = Clock()
        self.games: dict[str, Game] = {}
        self.left: deque[str] = deque(maxlen=_LEFT_GAMES_KEPT)
        """So that a late push is not taken for a new match."""
        self.on_news: Callable[[Message], None] | None = None
        """Hears the pushes that are about no followed game."""
        self._views: dict[str, Latest[View]] = {}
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
        self.clock.saw(view.now)
        if view.id in self._views:
            self._views[view.id].set(view)
        else:
            self._views[view.id] = Latest(view)
            self.games[view.id] = Game(self, self._views[view.id])
        return self.games[view.id]

    async def leave(self, id: str) -> None:
        self._drop(id, Closed("You have left this game"))
        wire = self.connection.wire
        # Without a socket there is nothing to undo: the next one starts with no subscriptions.
        if wire and self.connection.state.value == "connected":
            patience = Patience(self.connection.patience)
            with suppress(Dropped, Refusal):
                await _insist(wire, Unwatch(id), patience, None)

    def _update(self, message: Message) -> None:
        if isinstance(message, GameMessage) and message.game.id in self.games:
            self.adopt(message.game)

    def _pushed(self, message: Message) -> None:
        if isinstance(message, GameMessage) and message.game.id in self.games:
            self.adopt(message.game)
        elif self.on_news:
            self.on_news(message)

    async def _restore(self, wire: Wire) -> None:
        self.clock.forget()
        patience = Patience(self.connection.patience)
        for id in list(self.games):
            try:
                await _insist(wire, Watch(id), patience, self._update)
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


async def _insist(
    wire: Wire, command: Command, patience: Patience, on_reply: Callable[[Message], None] | None
) -> None:
    """Wait out a rate limit on this socket. Starting over on another would only meet it again."""
    while True:
        try:
            await wire.ask(command, on_reply)
            return
        except RateLimited as refusal:
            if not await patience.pause(refusal.retry_after):
                raise
