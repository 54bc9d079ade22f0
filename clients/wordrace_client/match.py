"""A match that a client follows."""

from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from wordrace import protocol
from wordrace.protocol import MatchView, NewMatch
from wordrace.refusals import AlreadyStarted, NotFound, NotInGame
from wordrace.rules import Options
from wordrace_client.game import Game
from wordrace_client.transport.http import Http, segment
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.subscriptions import Followed, Subscriptions

B = TypeVar("B", bound=NewMatch)


def match_body(kind: type[B], fields: dict[str, Any]) -> B:
    """`settings` may be a plain mapping."""
    if isinstance(settings := fields.get("settings"), Mapping):
        fields = fields | {"settings": Options(**settings)}
    return kind(**fields)


class Match(Followed[MatchView]):
    """Keeps its `view` current, across reconnects. A command returns the view after it.

    A command that names a round names the one in your view, so it never acts on a later one.
    """

    _watch, _unwatch = protocol.WatchMatch, protocol.UnwatchMatch
    _http: Http

    def __init__(self, subscriptions: Subscriptions, view: Observable[MatchView]) -> None:
        super().__init__(subscriptions, view)
        self._round: Game | None = None

    @staticmethod
    def _view_in(message: protocol.Message, subscriptions: Subscriptions) -> MatchView | None:
        if not isinstance(message, protocol.MatchMessage):
            return None
        subscriptions.clock.saw(message.match.now)
        return message.match

    def __repr__(self) -> str:
        return f"<Match {self.id} {self.view.status}, round {self.view.round}>"

    @property
    def next_in(self) -> float | None:
        """Seconds until the next round begins by itself. None if it is not going to."""
        return self._seconds_until(self.view.next_at)

    async def finished(self) -> MatchView:
        """Wait until the match is finished or cancelled."""
        return await self.wait_for(lambda view: view.over)

    async def round(self) -> Game | None:
        """The game of the current round, or of the last while the server keeps it.

        The one before is no longer followed.
        """
        if (id := self.view.game) is None:
            return None
        try:
            game = await self._subscriptions.follow(Game, protocol.Watch(id))
        except NotFound:
            return None
        before, self._round = self._round, game
        if before and before is not game:
            # The server lets go of old rounds by itself, which spares each round a round trip.
            self._subscriptions.drop(before)
        return game

    async def rounds(self, *, ready: bool = False) -> AsyncIterator[Game]:
        """Each round as it begins, and first any that is being played, until the match is over.

        With `ready`, say that you are ready whenever the match waits for you, and stop if kicked.
        """
        seen = self.view.round - (self.view.status == "playing")
        async for view in self.views():
            if view.round > seen and (game := await self.round()):
                seen = game.view.round
                yield game
                # If the round was over before it was seen, no other view need follow this one.
                if self.view is not view or self._view.ended:
                    continue
            if view.over or (ready and view.kicked):
                return
            if ready and "ready" in view.actions:
                await self._unless_over(protocol.ReadyForRound(self.id, view.round + 1))

    async def join(self, *, name: str | None = None) -> MatchView:
        """Enter a match that you have been watching, or come back after `resign`."""
        return await self._do(protocol.JoinMatch(self.id, name))

    async def resign(self) -> MatchView:
        """Give up your board and your seat. Your points stay, and you go on watching."""
        return await self._do(protocol.LeaveMatch(self.id))

    async def ready(self, ready: bool = True) -> MatchView:
        return await self._do(protocol.ReadyForRound(self.id, self.view.round + 1, ready))

    async def next(self) -> MatchView:
        """Begin the next round."""
        return await self._do(protocol.NextRound(self.id, self.view.round + 1))

    async def end_round(self) -> MatchView:
        """Fail the open boards of the round that is being played."""
        return await self._do(protocol.EndRound(self.id, max(1, self.view.round)))

    async def end(self) -> MatchView:
        """A round that is being played is dropped. To have it count, `end_round` first."""
        return await self._do(protocol.EndMatch(self.id))

    async def kick(self, player: str) -> MatchView:
        """Remove the player with this id, who stays out until you `readmit` them."""
        return await self._do(protocol.KickFromMatch(self.id, player))

    async def readmit(self, player: str) -> MatchView:
        """Lift a kick. The player has a seat again once they `join`."""
        return await self._do(protocol.ReadmitToMatch(self.id, player))

    async def rename(self, player: str, name: str) -> MatchView:
        """Set a member's name in this match. They cannot change it back."""
        return await self._do(protocol.RenameInMatch(self.id, player, name))

    async def hand_over(self, player: str) -> MatchView:
        """Make this member the host for good."""
        return await self._do(protocol.HandOver(self.id, player))

    async def pick_team(self, team: int, player: str | None = None) -> MatchView:
        """Teams count from 1. The host may move another `player`."""
        return await self._do(protocol.PickTeam(self.id, team, player))

    async def again(self) -> "Match":
        """The one next match, with you in it. This one is followed too, until you `leave` it."""
        self._view.check()
        match = await self._subscriptions.follow(Match, protocol.PlayAgain(self.id))
        match._http = self._http
        return match

    async def add_bot(self, bot: str) -> MatchView:
        """Add the bot with this id from `Client.bots`, or the house bot with this name."""
        return await self._do(protocol.AddMatchBot(self.id, bot))

    async def change(self, **fields: Any) -> MatchView:
        """Takes the fields of `Client.create_match`, and `locked`. The others stay as they are."""
        # A list of words can be too long for a socket's message.
        body = match_body(protocol.MatchChanges, fields)
        await self._http.fetch("PATCH", f"/v1/matches/{segment(self.id)}", body)
        return await self._do(protocol.WatchMatch(self.id))

    async def leave(self) -> None:
        """Stop following it and its round. You stay a member, and will be away."""
        await super().leave()
        if self._round:
            await self._round.leave()

    async def _unless_over(self, command: protocol.MatchCommand) -> None:
        """The host may have ended the match, or removed you, while this was on its way."""
        with suppress(AlreadyStarted, NotInGame):
            await self._do(command)
