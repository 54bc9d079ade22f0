"""One sitting at the terminal, in either mode: what is on the table, and what can be done."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple, Self

from wordrace.protocol import ServerInfo, View
from wordrace.rules import printable, share_text
from wordrace_client import (
    AlreadyStarted,
    Client,
    ClientError,
    Closed,
    Forbidden,
    Game,
    GameFull,
    Invitation,
    Link,
    Match,
    Refusal,
    Ticket,
)
from wordrace_client.links import invitation
from wordrace_client.terminal import match_wording
from wordrace_client.terminal.daily import Daily
from wordrace_client.terminal.locating import locate
from wordrace_client.terminal.wording import outcome

FAILURES = (Refusal, ClientError)

_NOTICE_SECONDS = 10
_GLANCE_SECONDS = 2
_REMOVED = "The host removed you from the race."


class Notice(NamedTuple):
    """It goes when the `situation` in which it was said has changed, unless that is None."""

    text: str
    refusal: bool
    situation: object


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
        self.previous: Game | None = None
        self.following: View | None = None
        """The rematch that somebody has asked for."""
        self.missed = False
        """Whether the game went on without this player, who had gone."""
        self.list_report = ""
        """What was read from the host's list of words, and what was skipped."""
        self.layout = "both"
        """Whether a match's screens show its `table`, its `boards` or `both`."""
        self._match: Match | None = None
        self._game: Game | None = None
        self._keys_hash: str | None = None
        self._ticket: Ticket | None = None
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

    @property
    def game(self) -> Game:
        assert self._game, "there is no game in the queue, or in a match's lobby"
        return self._game

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def in_match(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        assert self._match, "this is a single game"
        return self._match

    @property
    def phase(self) -> str:
        """`queue`, `lobby`, `play` while one's own board is open, or else `result`.

        A match has `gathering` before its first round, and `round` in place of `result`.
        """
        if self._match:
            return "play" if self.may("resign") else "round" if self._game else "gathering"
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

    def match_offers(self, action: str) -> bool:
        return self._match is not None and action in self._match.view.actions

    def invitation(self) -> Invitation:
        if self._match:
            return invitation(self.client.server, self.info, "match", self._match.id)
        return invitation(self.client.server, self.info, "game", self.view.id)

    def link_advice(self) -> str:
        """Who can open the link. The server that this game is on must stop before a wider one."""
        link, command = self.invitation(), "match" if self._match else "race"
        host = (self._match or self.game).view.host
        if link.reach == "computer" and self.client.player_id == host:
            return f"{link.advice} Quit first; `wordrace {command}` then brings you back."
        return link.advice

    def match_share_text(self) -> str:
        return match_wording.share_text(self.match.view, self.invitation().url)

    def share_text(self, view: View) -> str:
        rows = view.me.rows if view.me else []
        return "\n".join(
            map(printable, share_text(view.settings, rows, self.high_contrast).split("\n"))
        )

    def tell(self, text: str, refusal: bool = False, lasting: bool = False) -> None:
        """A refusal stays until it is out of date. Anything else also goes after a while."""
        notice = Notice(printable(text), refusal, None if lasting else self._situation())

        def expire() -> None:
            if self.notice is notice:
                self.notice = None
                self.on_change()

        self.notice = notice
        if not refusal:
            asyncio.get_running_loop().call_later(_NOTICE_SECONDS, expire)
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
        view = game.view
        if view.me and self._keys_hash != view.dictionary_hash:
            rows = (await self.client.alphabet(view)).keyboard
            self.keys = [list(map(printable, row)) for row in rows]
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
        if game.view.rematch and (latest := await locate(self.client, Link(game.id))).id != game.id:
            await game.leave()
            game = await self.client.watch(latest)
        await self.sit(game)
        if not (game.view.me or game.view.over or game.view.host == self.client.player_id):
            await self._claim_seat(game)
        if self.may("ready"):
            await game.ready()

    async def leave(self) -> None:
        self._seated = False
        await (self._match or self.game).resign()
        self._end(f"You left the {'match' if self._match else 'race'}.")

    def _situation(self) -> object:
        view = self._game and self.view
        game = view and (view.id, view.status, view.actions, view.player_count, view.rematch)
        return game, self._match and (self._match.view.status, self._match.view.actions)

    def _changed(self) -> None:
        if self.notice and self.notice.situation not in (None, self._situation()):
            self.notice = None
        self.on_change()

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
        async for state in self.client.states():
            self._was_cut_off |= state == "reconnecting"
            self.on_change()

    async def _await_match(self, ticket: Ticket) -> None:
        if await ticket.offered():
            self.on_change()
        await self.sit(await ticket.match())

    async def _follow_match(self) -> None:
        async for view in self.match.views():
            await self._sit_in_round()
            if view.status == "cancelled":
                self._end("The match was ended before its first round.")
            self._changed()

    async def _sit_in_round(self) -> None:
        """Not by `Match.round`, which lets go of the round before, maybe ahead of its last view."""
        if (id := self.match.view.game) and id != self.stage[1]:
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
            looks = self._glances(id) if game.view.me else (await self.client.watch(id)).views()
            async for view in looks:
                if game is not self._game:
                    return
                self.following = view
                self.on_change()
                if view.status != "lobby":
                    break
            if view.status != "cancelled" and (view.me or not game.view.me):
                await self.sit(await self.client.watch(id))

    async def _glances(self, id: str) -> AsyncIterator[View]:
        """A player's socket would count as having come, and the rematch would wait for ever."""
        while True:
            yield await self.client.rest.view(id)
            await asyncio.sleep(_GLANCE_SECONDS)
