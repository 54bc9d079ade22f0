"""Games that follow one another under one link: a race and its rematches, or a match's rounds.

Each gives its `games`, says after one whether it `goes_on`, and is then told to `close`.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence

from wordrace.english import ordinal
from wordrace.protocol import MatchView, View
from wordrace_client.game import Game
from wordrace_client.match import Match

ALONE_SECONDS = 10.0
"""How long to wait for a rematch once everybody else is offline. A reload takes less."""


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
    """The bot is ready for every round, and watches once it is out."""

    def __init__(self, match: Match, say: Callable[[str], None]) -> None:
        self.seat = match
        self._say = say
        self._round = 0

    @property
    def among_bots(self) -> bool:
        return all(row.bot or row.away or row.out for row in self.seat.view.standings)

    async def games(self) -> AsyncIterator[Game]:
        self._say(f"Joined the match {self.seat.id}.")
        async for game in self.seat.rounds(ready=True):
            self._round = game.view.round
            if game.view.me:
                yield game
            else:
                self._say(f"Watching round {self._round}.")

    async def goes_on(self) -> bool:
        view = await self.seat.wait_for(lambda v: v.round > self._round or v.status != "playing")
        if view.over or view.kicked:
            return False
        self._say(f"After round {self._round}, {_place(view)}")
        return True

    async def close(self) -> None:
        """A bot that stops before the end leaves the match, and keeps its points."""
        view = self.seat.view
        if view.kicked:
            self._say("The host has removed this bot from the match.")
        elif view.status == "cancelled":
            self._say("The match was cancelled.")
        elif view.over:
            self._say(f"The match is over, and {_place(view)}")
        else:
            await self.seat.resign()
        await self.seat.leave()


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


async def _change(game: Game, seen: View) -> None:
    await game.wait_for(lambda view: view is not seen)


def _has_company(view: View) -> bool:
    """A house bot is always online, and a host without a seat never shows."""
    seated_host = any(player.id == view.host for player in view.players)
    others = (rival for rival in view.rivals if not rival.id.startswith("house-"))
    return not seated_host or any(rival.online for rival in others)
