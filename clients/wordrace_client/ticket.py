"""A place in the quick-match queue, kept across reconnects."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from wordrace.protocol import (
    BotName,
    Company,
    GameMessage,
    Message,
    Offer,
    Ping,
    Queue,
    Rest,
    Unqueue,
    Watch,
)
from wordrace.refusals import Refusal
from wordrace_client.errors import Closed
from wordrace_client.game import Game
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.socket import Dropped, Socket
from wordrace_client.transport.subscriptions import Subscriptions


class Ticket:
    """Made by `Client.queue`. It leads to one match at most."""

    def __init__(self, following: Subscriptions, bots: bool, dictionary: str | None = None) -> None:
        self.offer: str | None = None
        """The house bot that the server offers, once the wait has been long."""
        self.company: Company | None = None
        """Whether others are in the queue, once the server has said. A bot is not told."""
        self.refusal: Refusal | None = None
        """Why the server gives you no place for now. The ticket goes on asking."""
        self.rest: int | None = None
        """The seconds for which the ladder has last said that it holds this bot back."""
        self.game: Game | None = None
        """The match, once it is made."""
        self._subscriptions = following
        self._wish = Queue(bots=bots, ticket=secrets.token_hex(16), dictionary=dictionary)
        self._granted: Queue | None = None
        self._news = Observable(None)
        following.on_news = self._heard
        self._holding = asyncio.create_task(self._hold())

    @property
    def waiting(self) -> bool:
        return self._news.ended is None

    async def match(self) -> Game:
        """Wait for the race, which arrives counting down."""
        await self._news.when(lambda _: self.game)
        assert self.game
        # The rival is unnamed until the server has heard that this push arrived.
        await self.game.wait_for(lambda view: view.version or view.over)
        return self.game

    async def changes(self) -> AsyncIterator["Ticket"]:
        """This ticket now, and whenever it has news, until the wait is over."""
        with suppress(Closed):
            async for _ in self._news.follow():
                yield self

    async def offered(self) -> str | None:
        """Wait for the offer of a house bot. None if a match comes first."""
        await self._news.when(lambda _: self.game or self.offer)
        return None if self.game else self.offer

    async def accept(self, bot: BotName | None = None) -> Game:
        """End the wait with this house bot, or the offered one, unless a match has just come."""
        bot = bot or cast("BotName | None", await self.offered())
        self._wish = replace(self._wish, house_bot=bot)
        self._news.set(None)
        return await self.match()

    async def cancel(self) -> Game | None:
        """Leave the queue. Returns the match if it was already made."""
        waited = self.waiting
        await self._withdraw()
        if waited and self.game:
            await self.game._do(Watch(self.game.id))
        return self.game

    async def _withdraw(self) -> None:
        """A match that crosses this is void, unless a command for it follows."""
        if self.waiting:
            self._holding.cancel()
            try:
                if socket := self._subscriptions.connection.usable:
                    with suppress(Dropped, Refusal):
                        # The news of a new match may follow the `ok`, but comes before the `pong`.
                        await socket.ask(Unqueue())
                        await socket.ask(Ping())
            finally:
                self._end(Closed("You have left the queue"))

    async def _placed(self, or_refused: bool) -> None:
        await self._news.when(lambda _: self.game or self._granted or (or_refused and self.refusal))

    def _refused(self, refusal: Refusal) -> None:
        self.refusal = refusal
        self._news.set(None)

    def _heard(self, message: Message) -> None:
        if isinstance(message, Offer):
            self.offer = message.bot
            self._news.set(None)
        elif isinstance(message, Company):
            self.company = message
            self._news.set(None)
        elif isinstance(message, Rest):
            self.rest = message.seconds
            self._news.set(None)
        elif isinstance(message, GameMessage) and self.waiting:
            view = message.game
            if not (view.quick and view.you) or view.id in self._subscriptions.left:
                return
            if view.status == "cancelled":
                # It was made and called off while the line was down, so the wait goes on.
                self._subscriptions.left.append(view.id)
                self._wish = replace(self._wish, ticket=secrets.token_hex(16))
                self._news.set(None)
            else:
                self.game = self._subscriptions.adopt(Game, message)
                self._end(Closed("The match is made"))

    def _end(self, why: Exception) -> None:
        if self.waiting:
            self._subscriptions.on_news = None
            self._news.end(why)
            if self._holding is not asyncio.current_task():
                self._holding.cancel()  # it may still be retrying after `unavailable`

    async def _hold(self) -> None:
        """Ask again on each new socket. The ticket in the wish makes that safe."""
        connection = self._subscriptions.connection
        try:
            while self.waiting:
                await connection.ask(wish := self._wish, on_refusal=self._refused)
                self._granted, self.refusal = wish, None
                self._news.set(None)
                await self._until_news(connection.current())
        except Exception as error:
            self._end(error)

    async def _until_news(self, socket: Socket) -> None:
        """Returns when the socket is lost, the wish has changed or the wait is over."""

        def wake(_: object) -> None:
            self._news.set(None)

        socket.reading.add_done_callback(wake)
        try:
            await self._news.when(
                lambda _: socket.lost or self._wish != self._granted or not self.waiting
            )
        finally:
            socket.reading.remove_done_callback(wake)
