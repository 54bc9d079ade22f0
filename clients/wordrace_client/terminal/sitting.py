"""One sitting at the terminal, in either mode: the game on the table, and what can be done."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple, Self

from wordrace.protocol import ServerInfo, View
from wordrace.rules import printable, share_text
from wordrace_client import Client, ClientError, Closed, Game, Invitation, Refusal, Ticket
from wordrace_client.links import invitation
from wordrace_client.terminal.daily import Daily
from wordrace_client.terminal.wording import outcome

FAILURES = (Refusal, ClientError)


class Notice(NamedTuple):
    text: str
    refusal: bool = False


def explain(failure: Exception) -> str:
    return printable(str(failure))


class Sitting:
    """Calls `on_change` whenever there may be something new to show. Use it with `async with`.

    It is over once `ended` says why. If that is a fault, leaving the block raises it.
    """

    info: ServerInfo

    def __init__(self, client: Client, high_contrast: bool = False) -> None:
        self.client = client
        self.high_contrast = high_contrast
        self.on_change: Callable[[], None] = lambda: None
        self.notice: Notice | None = None
        self.ended: str | None = None
        self.keys: list[list[str]] = []
        self.daily: Daily | None = None
        self.meets_bots = False
        self.last_result: View | None = None
        self._game: Game | None = None
        self._ticket: Ticket | None = None
        self._fault: Exception | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._seated = False

    async def __aenter__(self) -> Self:
        self.info = await self.client.info()
        self._spawn(self._follow_connection())
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._fault:
            raise self._fault

    @property
    def game(self) -> Game:
        assert self._game, "there is no game while in the queue"
        return self._game

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def phase(self) -> str:
        """`queue`, `lobby`, `play` while one's own board is open, or else `result`."""
        if self._game is None:
            return "queue"
        if self.view.status == "lobby":
            return "lobby"
        return "play" if self.may("resign") else "result"

    @property
    def stage(self) -> tuple[str, str | None]:
        return self.phase, self._game.id if self._game else None

    @property
    def connected(self) -> bool:
        return self.client.state == "connected"

    @property
    def offer(self) -> str | None:
        return self._ticket.offer if self._ticket and self._ticket.waiting else None

    def may(self, action: str) -> bool:
        """Whether the view offers it."""
        return self._game is not None and action in self.view.actions

    def invitation(self) -> Invitation:
        return invitation(self.client.server, self.info, "game", self.view.id)

    def link_advice(self) -> str:
        """Who can open the link. The server that this game is on must stop before a wider one."""
        link = self.invitation()
        if link.reach == "computer" and self.client.player_id == self.view.host:
            return f"{link.advice} Quit first; `wordrace race` then brings you back."
        return link.advice

    def share_text(self, view: View) -> str:
        rows = view.me.rows if view.me else []
        return "\n".join(
            map(printable, share_text(view.settings, rows, self.high_contrast).split("\n"))
        )

    def tell(self, text: str, refusal: bool = False) -> None:
        self.notice = Notice(printable(text), refusal)
        self.on_change()

    async def attempt(self, command: Awaitable[object]) -> bool:
        """Whether it succeeded. A refusal becomes the notice."""
        self.notice = None
        try:
            await command
        except FAILURES as failure:
            if not isinstance(failure, Closed):
                self.tell(explain(failure), refusal=True)
            return False
        self.on_change()
        return True

    async def sit(self, game: Game) -> None:
        """Make this the game on the table."""
        old, view = self._game, game.view
        if old is game:
            return
        if view.me and (old is None or old.view.dictionary_hash != view.dictionary_hash):
            self.keys = [
                list(map(printable, row)) for row in (await self.client.alphabet(view)).keyboard
            ]
        if view.settings.mode == "daily" and view.me:
            self.daily = Daily(self.client, self.info.today)
            await self.daily.load(view)
        self._game, self._seated, self.notice = game, view.me is not None, None
        self._spawn(self._follow(game))
        self.on_change()
        if old:
            self._spawn(self._see_out(old))

    async def queue(self, bots: bool) -> None:
        if self._ticket and await self._ticket.cancel():
            return
        self.meets_bots = bots
        self._ticket = await self.client.queue(bots=bots)
        self._spawn(self._await_match(self._ticket))

    async def accept_offer(self) -> None:
        if self._ticket:
            await self._ticket.accept()

    async def rematch(self) -> None:
        """Whoever asks for a rematch is ready for it."""
        game = await self.game.rematch()
        await self.sit(game)
        if self.may("ready"):
            await game.ready()

    async def leave(self) -> None:
        self._seated = False
        await self.game.resign()
        self._end("You left the race.")

    def _end(self, why: str) -> None:
        self.ended = self.ended or why
        self.on_change()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            fault = None if task.cancelled() else task.exception()
            if isinstance(fault, Exception) and not isinstance(fault, Closed):
                self._fault = self._fault or fault
                self._end(explain(fault))

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)

    async def _follow_connection(self) -> None:
        async for _ in self.client.states():
            self.on_change()

    async def _await_match(self, ticket: Ticket) -> None:
        if await ticket.offered():
            self.on_change()
        await self.sit(await ticket.match())

    async def _follow(self, game: Game) -> None:
        following_on, status = False, game.view.status
        async for view in game.views():
            if game is not self._game:
                return
            if view.status != status:
                self.notice, status = None, view.status
            if self.may("share"):
                self.last_result = view
            if self._seated and view.me is None:
                self._end("The host removed you from the race.")
            if view.rematch and view.over and not (following_on or self.may("rematch")):
                following_on = True
                self._spawn(self._follow_rematch(view.rematch))
            self.on_change()
            if self.daily and view.over:
                await self.daily.recount()
                self.on_change()

    async def _see_out(self, game: Game) -> None:
        """Somebody who went on to the rematch early still hears how this race ended."""
        if not game.view.over:
            self.last_result = await game.finished()
            self.tell(f"Last round: {outcome(self.last_result)}")
        await game.leave()

    async def _follow_rematch(self, id: str) -> None:
        """A spectator keeps the result in sight until the next race has begun."""
        with suppress(Refusal):
            game = await self.client.watch(id)
            if (await game.wait_for(lambda view: view.status != "lobby")).status != "cancelled":
                await self.sit(game)
