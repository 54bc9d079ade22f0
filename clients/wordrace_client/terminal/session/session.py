"""Taking up a game or a match, and following it on the server."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Self

from wordrace.rules import printable
from wordrace_client import (
    AlreadyStarted,
    Client,
    Closed,
    Forbidden,
    Game,
    GameFull,
    Link,
    Match,
    NotFound,
    Unauthorized,
)
from wordrace_client.terminal.session import rematches
from wordrace_client.terminal.session.daily import Daily
from wordrace_client.terminal.session.queue import Queueing
from wordrace_client.terminal.session.state import State
from wordrace_client.terminal.text.wording import FAILURES, explain, outcome, signed_out

_REMOVED = "The host removed you from the race."

Opening = Callable[["Session"], Awaitable[None]]
"""Puts the first game, the match or the place in the queue on the table."""


class Session(State):
    """Calls `on_change` whenever there may be something new to show. Use it with `async with`.

    It is over once `ended` says why. If that is a fault, leaving the block raises it.
    """

    def __init__(
        self, client: Client, high_contrast: bool = False, from_home: bool = False
    ) -> None:
        super().__init__(client, high_contrast, from_home)
        self.queueing = Queueing(client)
        self._keys_hash: str | None = None
        self._fault: Exception | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._seated = False
        self._was_cut_off = False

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

    async def sit(self, game: Game) -> None:
        """Make this the game on the table."""
        view = game.view
        if view.me and self._keys_hash != view.dictionary_hash:
            alphabet = await self.client.alphabet(view)
            self.keys = [list(map(printable, row)) for row in alphabet.keyboard]
            self.spelling = alphabet.spelling
            self._keys_hash = view.dictionary_hash
        if view.settings.mode == "daily" and view.me:
            self.daily = Daily(self.client, self.info.today)
            await self.daily.load(view)
        if self._game is game:
            return
        self.previous, self._game, self._seated = self._game, game, view.me is not None
        self.notice, self.following, self.missed = None, None, False
        self._spawn(self._follow(game))
        self.on_change()
        if self.previous:
            self._spawn(self._see_out(self.previous))

    async def enter(self, match: Match) -> None:
        """Make this the match on the table, and each of its rounds the game in turn."""
        self._match = match
        await self._sit_in_round()
        self._spawn(self._follow_match())

    async def queue(self, bots: bool) -> None:
        if await self.queueing.begin(bots):
            self._spawn(self._await_match())

    async def new_rival(self) -> None:
        """From a quick match back to the queue."""
        last, self._game, self.following = self.game, None, None
        self._spawn(self._see_out(last))
        self.queueing.forget()
        if (name := last.view.settings.dictionary) != "en":  # the match may have been resumed
            self.queueing.dictionary = name
        await self.queue(self.queueing.meets_bots)

    async def rematch(self) -> None:
        """Whoever asks for a rematch is ready for it."""
        game = await rematches.latest(self.client, self.game)
        await self.sit(game)
        if not (game.view.me or game.view.over or game.view.host == self.client.player_id):
            await self._claim_seat(game)
        if self.may("ready"):
            await game.ready()

    async def leave(self) -> None:
        self._seated = False
        await (self._match or self.game).resign()
        self._end(f"You left the {'match' if self._match else 'race'}.")

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            fault = None if task.cancelled() else task.exception()
            if isinstance(fault, Unauthorized):
                fault = Unauthorized(signed_out(self.client.server))
            if isinstance(fault, Exception) and not isinstance(fault, Closed):
                self._fault = self._fault or fault
                self._end(explain(fault))

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)

    async def _follow_connection(self) -> None:
        async for state in self.client.states():
            self._was_cut_off |= state == "reconnecting"
            self.on_change()

    async def _await_match(self) -> None:
        await self.sit(await self.queueing.match(self._changed))

    async def _follow_match(self) -> None:
        async for view in self.match.views():
            await self._sit_in_round()
            if view.status == "cancelled":
                self._end("The match was ended before any round was finished.")
            self._changed()

    async def _sit_in_round(self) -> None:
        """Not by `Match.round`, which lets go of the round before, maybe ahead of its last view."""
        if (id := self.match.view.game) and id != self.stage[1]:
            with suppress(NotFound):  # a match outlasts its games
                await self.sit(await self.client.watch(Link(id)))

    async def _follow(self, game: Game) -> None:
        rematch = None
        async for view in game.views():
            if game is not self._game:
                return
            if self.may("share") and not self._match:
                self.last_result = view
            unseated, self._seated = self._seated and not view.me, view.me is not None
            if unseated and self._was_cut_off:
                await self._claim_seat(game)
            elif unseated:
                self._end(_REMOVED)
            if view.rematch and view.rematch != rematch:
                rematch = view.rematch
                self._spawn(self._follow_rematch(game, rematch))
            self._changed()
            if self.daily and view.over:
                await self.daily.recount()
                self.on_change()

    async def _claim_seat(self, game: Game) -> None:
        """A view does not say whether a seat was lost by a kick or by absence. The refusal does."""
        try:
            await self.client.join(Link(game.id, "game"))
        except Forbidden:
            self._end(_REMOVED)
        except (GameFull, AlreadyStarted):
            self.missed = True

    async def _see_out(self, game: Game) -> None:
        """Somebody who went on to the rematch early still hears how this race ended."""
        if not game.view.over:
            view = await game.finished()
            self.last_result = view if view.me and not view.match else self.last_result
            self.tell(f"Last round: {outcome(view)}", lasting=True)
        await game.leave()

    async def _follow_rematch(self, game: Game, id: str) -> None:
        """The result stays in sight until the next race has begun."""
        with suppress(*FAILURES):
            if game.view.me:
                looks = rematches.glances(self.client, id)
            else:
                looks = (await self.client.watch(id)).views()
            async for view in looks:
                if game is not self._game:
                    return
                self.following = view
                self.on_change()
                if view.status != "lobby":
                    break
            if view.status != "cancelled" and (view.me or not game.view.me):
                await self.sit(await self.client.watch(id))
