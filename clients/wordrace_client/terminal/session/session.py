"""Taking up a game or a match, and following it on the server."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Self

from wordrace.text import printable
from wordrace_client import (
    AlreadyStarted,
    BoardClosed,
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
from wordrace_client.terminal.session.daily import Daily
from wordrace_client.terminal.session.lookup import locate
from wordrace_client.terminal.session.queue import Queueing
from wordrace_client.terminal.session.state import State
from wordrace_client.terminal.text.wording import FAILURES, explain, outcome, signed_out

Opening = Callable[["Session"], Awaitable[None]]
"""Gives a session its first game, its match or its place in the queue."""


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
        """Make this the game in sight."""
        view = game.view
        if view.me and self._keys_hash != view.dictionary_hash:
            alphabet = await self.client.alphabet(view)
            self.keys = [list(map(printable, row)) for row in alphabet.keyboard]
            self.spelling = alphabet.spelling
            self._keys_hash = view.dictionary_hash
        if view.settings.mode == "daily" and view.me:
            self.daily = Daily(self.client, self.info.today)
            await self.daily.load(view)
        if view.word_count and view.me and view.challenge and not self.homework:
            self.homework = await self.client.challenge(view.challenge)
        if self._game is game:
            return
        self.previous, self._game, self.missed = self._game, game, False
        if self.notice and self.notice.situation is not None:
            self.notice = None
        self._spawn(self._follow(game))
        if not view.match:
            self._spawn(self._rejoin(game))
        self.on_change()
        if self.previous:
            self._spawn(self._see_out(self.previous))

    async def enter(self, match: Match) -> None:
        """Follow this match, with each of its rounds in sight in turn."""
        if (last := self._match) is match:
            return
        left = [seat for seat in (last, self._game) if seat]
        if last and last.view.status == "finished":
            self.earlier_matches.append(last.view)
        self._match, self._game, self.previous, self.notice = match, None, None, None
        await self._sit_in_round(match)
        self._spawn(self._follow_match(match))
        self._spawn(self._rejoin(match))
        for seat in left:
            self._spawn(seat.leave())

    async def play_again(self) -> None:
        """Somebody for whom the next match has no seat watches it, and is told why."""
        last = self.match
        try:
            match = await last.again()
        except (Forbidden, GameFull, AlreadyStarted):
            if not last.view.again:
                raise
            match = await self.client.watch_match(last.view.again)
        await self.enter(match)

    async def queue(self, bots: bool) -> None:
        if await self.queueing.begin(bots):
            self._spawn(self._await_match())

    async def new_rival(self) -> None:
        """From a quick match back to the queue."""
        last, self._game = self.game, None
        self._spawn(self._see_out(last))
        self.queueing.forget()
        if (name := last.view.settings.dictionary) != "en":  # the match may have been resumed
            self.queueing.dictionary = name
        await self.queue(self.queueing.meets_bots)

    async def rematch(self) -> None:
        """Whoever asks for a rematch is ready for it."""
        game = await self.game.rematch()
        # The others may have played on meanwhile.
        if game.view.rematch and (now := await locate(self.client, Link(game.id))).id != game.id:
            await game.leave()
            game = await self.client.watch(now)
        await self.sit(game)
        self.missed = not game.view.me and game.view.host != self.client.player_id
        if self.may("join"):
            await game.join()
        if self.may("ready"):
            await game.ready()

    async def next_word(self) -> None:
        """The server gives the last game again once the homework has closed."""
        last = self.game
        game = await self.client.play_challenge(last.view.challenge or "")
        if game is last:
            raise BoardClosed("This homework has closed, so no new word can begin")
        await self.sit(game)

    async def leave(self) -> None:
        await self.hosted.resign()
        self._end(f"You left the {self.lobby.kind}.")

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

    async def _follow_match(self, match: Match) -> None:
        """Whoever has no seat has nothing to decide, so goes on to the next match at once."""
        async for view in match.views():
            await self._sit_in_round(match)
            self._changed()
            if view.again and not view.you:
                with suppress(NotFound):
                    latest = await self.client.locate(Link(view.again))
                    return await self.enter(await self.client.watch_match(latest))
        return None

    async def _sit_in_round(self, match: Match) -> None:
        """Not by `Match.round`, which lets go of the round before, maybe ahead of its last view."""
        if (id := match.view.game) and id != self.stage[1]:
            with suppress(NotFound):  # a match outlasts its games
                game = await self.client.watch(Link(id))
                await (self.sit(game) if match is self._match else game.leave())

    async def _rejoin(self, seat: Game | Match) -> None:
        """The undoing of a kick only lifts the bar."""
        while True:
            await seat.wait_for(lambda view: view.kicked)
            await seat.wait_for(lambda view: not view.kicked)
            if "join" in seat.view.actions and await self.attempt(seat.join()):
                self.tell("The host has let you back in.", lasting=True)

    async def _follow(self, game: Game) -> None:
        seated = game.view.me is not None
        async for view in game.views():
            if game is not self._game:
                return
            if self.may("share") and not (self._match or self.homework):
                self.last_result = view
            self.missed |= seated and not view.me and self._was_cut_off
            seated = view.me is not None
            self._changed()
            if self.daily and view.over:
                await self.daily.recount()
                self.on_change()
            with suppress(*FAILURES):
                await self._follow_rematch(game)

    async def _see_out(self, game: Game) -> None:
        """Somebody who went on to the rematch early still hears how this race ended."""
        if not game.view.over:
            view = await game.finished()
            self.last_result = view if view.me and not view.match else self.last_result
            self.tell(f"Last round: {outcome(view)}", lasting=True)
        await game.leave()

    async def _follow_rematch(self, game: Game) -> None:
        """The result stays in sight until the next race has begun."""
        view = game.view
        moves_on = view.rematch_status == "begun" and (view.in_rematch or not view.me)
        # A player's socket there would count as having come, but a host without a seat needs one
        # to stay the host.
        if view.rematch and (moves_on or (not view.me and view.host == self.client.player_id)):
            rematch = await self.client.watch(view.rematch)
            if moves_on and game is self._game:
                await self.sit(rematch)
