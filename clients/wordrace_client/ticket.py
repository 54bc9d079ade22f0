"""A place in the quick-match queue, kept across reconnects."""

import asyncio
from contextlib import suppress
from typing import cast

from wordrace.protocol import (
    BotName,
    GameMessage,
    Message,
    Offer,
    Ping,
    Queue,
    Unqueue,
    Unwatch,
    Watch,
)
from wordrace.refusals import NotFound, RateLimited, Refusal, Unavailable
from wordrace_client.errors import Closed
from wordrace_client.following import Following
from wordrace_client.game import Game
from wordrace_client.latest import Latest
from wordrace_client.patience import Patience
from wordrace_client.wire import Dropped, Wire


class Ticket:
    """Made by `Client.queue`. It leads to one match at most."""

    def __init__(self, following: Following, wire: Wire, wish: Queue) -> None:
        self.offer: str | None = None
        """The house bot that the server offers, once the wait has been long."""
        self.game: Game | None = None
        """The match, once it is made."""
        self._following = following
        self._wish = wish
        self._granted: Queue | None = None
        self._older_games = {*wire.welcome.games, *following.games}
        self._news = Latest(None)
        following.on_news = self._heard
        self._holding = asyncio.create_task(self._hold(wire))

    @property
    def waiting(self) -> bool:
        return self._news.ended is None

    async def match(self) -> Game:
        """Wait for the race, which arrives counting down."""
        await self._news.when(lambda _: self.game)
        assert self.game
        return self.game

    async def offered(self) -> str | None:
        """Wait for the offer of a house bot. None if a match comes first."""
        await self._news.when(lambda _: self.game or self.offer)
        return None if self.game else self.offer

    async def accept(self, bot: BotName | None = None) -> Game:
        """End the wait with this house bot, or the offered one, unless a match has just come."""
        bot = bot or cast("BotName | None", await self.offered())
        self._wish = Queue(bots=self._wish.bots, house_bot=bot)
        self._news.set(None)
        return await self.match()

    async def cancel(self) -> Game | None:
        """Leave the queue. Returns the match if it was already made."""
        if self.waiting:
            self._holding.cancel()
            connection = self._following.connection
            try:
                if connection.wire and connection.state.value == "connected":
                    with suppress(Dropped, Refusal):
                        await _unqueue(connection.wire)
            finally:
                self._end(Closed("You have left the queue"))
        return self.game

    async def _placed(self) -> None:
        await self._news.when(lambda _: self.game or self._granted)

    def _heard(self, message: Message) -> None:
        if isinstance(message, Offer):
            self.offer = message.bot
            self._news.set(None)
        elif isinstance(message, GameMessage) and self.waiting:
            view = message.game
            if view.quick and view.you and self._is_new(view.id):
                self.game = self._following.adopt(view)
                self._end(Closed("The match is made"))

    def _is_new(self, id: str) -> bool:
        following = self._following
        return not (id in self._older_games or id in following.games or id in following.left)

    def _end(self, why: Exception) -> None:
        if self.waiting:
            self._following.on_news = None
            self._news.end(why)

    async def _hold(self, wire: Wire) -> None:
        connection = self._following.connection
        patience = Patience(connection.patience)
        try:
            while self.waiting:
                try:
                    await self._queue_on(wire)
                except Dropped:
                    self._granted = None
                    wire = await connection.ready()
                except (RateLimited, Unavailable) as refusal:
                    if not await patience.pause(refusal.retry_after):
                        raise
                else:
                    await self._until_news(wire)
                    patience = Patience(connection.patience)
        except Exception as error:
            self._end(error)

    async def _queue_on(self, wire: Wire) -> None:
        if wire.lost:
            raise Dropped
        # A match made while the last socket was dying is among the games that greet this one.
        for id in filter(self._is_new, wire.welcome.games):
            with suppress(NotFound):
                await wire.ask(Watch(id), self._heard)
            if not self.waiting:
                return
            self._older_games.add(id)
            await wire.ask(Unwatch(id))
        wish = self._wish
        if self.waiting and self._granted not in (None, wish):
            # A second `queue` that crossed a match on its way would lead to another.
            await _unqueue(wire)
            self._granted = None
        if self.waiting and wish != self._granted:
            await wire.ask(wish)
            self._granted = wish
            self._news.set(None)

    async def _until_news(self, wire: Wire) -> None:
        """Returns when the socket is lost, the wish has changed or the wait is over."""

        def wake(_: object) -> None:
            self._news.set(None)

        wire.reading.add_done_callback(wake)
        try:
            await self._news.when(
                lambda _: wire.lost or self._wish != self._granted or not self.waiting
            )
        finally:
            wire.reading.remove_done_callback(wake)


async def _unqueue(wire: Wire) -> None:
    """The news of a match that was just made may follow the `ok`, but comes before the `pong`."""
    await wire.ask(Unqueue())
    await wire.ask(Ping())
