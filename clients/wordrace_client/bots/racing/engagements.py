"""Games that follow one another under one link: a race and its rematches, or a match's rounds.

Each gives its `games`, says after one whether it `goes_on`, and is then told to `close`.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress

from wordrace.english import ordinal
from wordrace.protocol import MatchView, View
from wordrace.refusals import AlreadyStarted, Forbidden, GameFull, NotInGame
from wordrace_client.game import Game
from wordrace_client.match import Match

ALONE_SECONDS = 10.0
"""How long to wait for a rematch once everybody else is offline. A reload takes less."""
STAY_SECONDS = 120.0
"""The longest wait for people to play again, or for the host to undo a kick."""
_NO_SEAT = (AlreadyStarted, Forbidden, GameFull, NotInGame)


class Rematches:
    """For as long as there is company. Unless the bot `asks` for each, it waits to be asked."""

    among_bots = False

    def __init__(self, game: Game, say: Callable[[str], None], asks: bool) -> None:
        self.seat = game
        self._say = say
        self._asks = asks

    async def games(self) -> AsyncIterator[Game]:
        yield self.seat
        while await self._rematch():
            yield self.seat
        self._say("Everybody else has left.")

    async def goes_on(self) -> bool:
        view = self.seat.view
        return "rematch" in view.actions and bool(view.me and view.rivals)

    async def close(self) -> None:
        if self.seat.view.status == "lobby" and self.seat.view.me:
            await self.seat.resign()

    async def _rematch(self) -> bool:
        """Move on to the next game, and wait until it begins."""
        game = self.seat
        if not self._asks:
            self._say("Waiting for a rematch. Ctrl-C stops the bot.")
            if not await _in_company([game], lambda: game.view.rematch):
                return False
        self.seat = new = await game.rematch()
        if "ready" in new.view.actions:
            await new.ready()
        begun = await _in_company(
            [game, new], lambda: new.view.status != "lobby" or not new.view.me
        )
        await game.leave()
        return begun


class Rounds:
    """The bot is ready for every round, and watches once it is out.

    It follows people who play again, and never asks first.
    """

    def __init__(self, match: Match, say: Callable[[str], None]) -> None:
        self.seat = match
        self._say = say
        self._round = 0
        self._ended: Match | None = None

    @property
    def among_bots(self) -> bool:
        return all(row.bot or row.away or row.out for row in self.seat.view.standings)

    async def games(self) -> AsyncIterator[Game]:
        self._say(f"Joined the match {self.seat.id}.")
        while True:
            async for game in self.seat.rounds(ready=True):
                self._round = game.view.round
                if game.view.me:
                    yield game
                else:
                    self._say(f"Watching round {self._round}.")
                if not await self._keeps_its_seat():
                    return
            if not await (self._follow() if self.seat.view.over else self._keeps_its_seat()):
                return

    async def goes_on(self) -> bool:
        view = await self.seat.wait_for(
            lambda v: v.round > self._round or v.status != "playing" or not v.me
        )
        if view.me and not view.over:
            self._say(f"After round {self._round}, {_place(view)}")
        return True

    async def close(self) -> None:
        """A bot that stops before the end leaves the match, and keeps its points."""
        if self.seat.view.over:
            self._tell_the_end()
        elif self.seat.view.me:
            await self.seat.resign()
        await self.seat.leave()

    async def _keeps_its_seat(self) -> bool:
        return self.seat.view.me is not None or await readmitted(self.seat, self._say)

    def _tell_the_end(self) -> None:
        if self._ended is not self.seat:
            self._ended, view = self.seat, self.seat.view
            over = f"The match is over, and {_place(view)}"
            self._say("The match was cancelled." if view.status == "cancelled" else over)

    async def _follow(self) -> bool:
        """Move on to the next match if somebody soon asks for it, and wait until it begins."""
        last = self.seat
        self._tell_the_end()
        if not last.view.me:
            return False
        if _has_people(last.view) and not last.view.again:
            self._say("Waiting a little, in case they play again. Ctrl-C stops the bot.")
        with suppress(TimeoutError):
            async with asyncio.timeout(STAY_SECONDS):
                while not last.view.again:
                    patience = None if _has_people(last.view) else ALONE_SECONDS
                    if not await _changes_within(patience, last):
                        break
        if not last.view.again:
            return False
        try:
            self.seat, self._round = await last.again(), 0
        except _NO_SEAT as refusal:
            self._say(f"They play again without this bot. {refusal.detail}.")
            return False
        await last.leave()
        self._say(f"They play again. Joined the match {self.seat.id}.")
        return await self._begins()

    async def _begins(self) -> bool:
        """The bot is ready only while a person is there, or bots could play on for ever."""
        match = self.seat
        while match.view.status == "lobby" and match.view.me:
            company = _has_people(match.view)
            if ("ready" if company else "unready") in match.view.actions:
                with suppress(*_NO_SEAT):
                    await match.ready(company)
                    continue
            if not await _changes_within(None if company else STAY_SECONDS, match):
                self._say("Everybody else has left.")
                return False
        return True


async def readmitted(seat: Game | Match, say: Callable[[str], None]) -> bool:
    """Wait a while for the host to undo a kick, and then take the seat again."""

    def settled(view: View | MatchView) -> bool:
        return view.over or not view.kicked or (isinstance(view, View) and view.status != "lobby")

    if not settled(seat.view):
        say("The host has removed this bot. It waits a little, in case that was a slip.")
        with suppress(TimeoutError):
            await asyncio.wait_for(seat.wait_for(settled), STAY_SECONDS)
    if "join" in seat.view.actions:
        with suppress(*_NO_SEAT):
            await seat.join()
            say("The host has let this bot back in.")
    return seat.view.me is not None


def _place(view: MatchView) -> str:
    if (me := view.me) is None:
        return "this bot has left it."
    joint = "joint " * (sum(row.place == me.place for row in view.standings) > 1)
    place = f"{joint}{ordinal(me.place)} of {len(view.standings)}"
    if view.scoring == "knockout":
        return f"this bot is {'out, in ' * me.out}{place}."
    return f"this bot is {place} with {me.points:,} point{'s' * (me.points != 1)}."


async def _in_company(games: Sequence[Game], condition: Callable[[], object]) -> bool:
    """Wait for `condition`. False once nobody else has been at any of `games` for a while."""
    while not condition():
        alone = not any(_has_company(game.view) for game in games)
        changes = [asyncio.create_task(_change(game, game.view)) for game in games]
        try:
            done, _ = await asyncio.wait(
                changes,
                timeout=ALONE_SECONDS if alone else None,
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            for change in changes:
                change.cancel()
        if not done:
            return False
        await asyncio.gather(*done)
    return True


async def _change(seat: Game | Match, seen: View | MatchView) -> None:
    await seat.wait_for(lambda view: view is not seen)


async def _changes_within(seconds: float | None, match: Match) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(_change(match, match.view), seconds)
        return True
    return False


def _has_people(view: MatchView) -> bool:
    return any(row.online and not row.bot for row in view.standings)


def _has_company(view: View) -> bool:
    """A house bot is always online, and a host without a seat never shows."""
    seated_host = any(player.id == view.host for player in view.players)
    others = (rival for rival in view.rivals if not rival.id.startswith("house-"))
    return not seated_host or any(rival.online for rival in others)
