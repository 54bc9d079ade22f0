"""The games that one socket follows, and the commands that it sends to them."""

from wordrace import protocol
from wordrace.protocol import GameCommand
from wordrace_server.node import Node
from wordrace_server.realtime.hub import Record
from wordrace_server.realtime.outbox import Outbox, Subscription
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import read_code
from wordrace_server.services.games.live_game import LiveGame

#: A client that never unwatches follows no more finished games than this.
_FINISHED_KEPT = 32


class FollowedGames:
    __slots__ = ("_caller", "_node", "_outbox")

    def __init__(self, node: Node, outbox: Outbox, caller: Caller) -> None:
        self._node = node
        self._outbox = outbox
        self._caller = caller

    async def run(self, command: GameCommand, known: bool = False) -> None:
        """Follow the game, carry out the command, and reply with the view."""
        node, outbox, caller = self._node, self._outbox, self._caller
        live = node.live_games.held(command.game) or await node.games.find(caller, command.game)
        subscription = outbox.subscriptions.get(live)
        followed = subscription is not None
        if type(command) is protocol.Rematch:
            following = await node.games.act(caller, live, command, followed)
            return await self.show(following, command.ref)
        with outbox.answering(live, command.ref):
            if subscription is None:
                self.make_room(refusing=not known)
                await outbox.follow(live, subscription := Subscription(caller.id))
            await node.games.act(caller, live, command, known or followed)
            if live.state.shared_word:
                subscription.knows_word = await node.spoilers.knows_word(caller.id, live.state)
                subscription.pushed = self._ask_again

    async def show(self, live: LiveGame, ref: int | None) -> None:
        """Follow a game that is the caller's own, whatever the limits."""
        await self.run(protocol.Watch(live.id, ref=ref), known=True)

    def unwatch(self, typed: str) -> None:
        if id := read_code(typed):
            self._outbox.drop(self._node.live_games.get(id))

    def make_room(self, refusing: bool = True) -> None:
        """Drop the oldest finished games, and refuse a socket that follows too many others."""
        over = [record for record in self._outbox.subscriptions if record.over]
        unfinished = len(self._outbox.subscriptions) - len(over)
        for record in over[:-_FINISHED_KEPT]:
            self._outbox.drop(record)
        if refusing:
            self._node.limits.watched_games(unfinished)

    def _ask_again(self, live: Record) -> None:
        """A watcher may have finished the same puzzle since they began to watch."""
        subscription = self._outbox.subscriptions[live]

        async def ask() -> None:
            if await self._node.spoilers.knows_word(self._caller.id, live.state):
                subscription.knows_word = True
                self._outbox.view(live, None)

        if live.over and not subscription.knows_word:
            self._node.background.start(ask())
