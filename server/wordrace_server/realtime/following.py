"""The games and matches that one socket follows, and the commands that it sends to them."""

from collections.abc import Awaitable
from functools import partial

from wordrace import protocol
from wordrace.protocol import GameCommand, MatchCommand
from wordrace_server.node import Node
from wordrace_server.realtime.outbox import Outbox, Record
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import read_code
from wordrace_server.services.games.live_game import LiveGame

#: A client that never unwatches follows no more finished games than this.
_FINISHED_KEPT = 32
#: A crowd's pushes are delayed, so a round's last one can be due after the next round has begun.
_ROUNDS_FOLLOWED = 2


class Following:
    __slots__ = ("_caller", "_node", "_outbox", "_rounds")

    def __init__(self, node: Node, outbox: Outbox, caller: Caller) -> None:
        self._node = node
        self._outbox = outbox
        self._caller = caller
        self._rounds: dict[str, list[str]] = {}

    def game(self, command: GameCommand) -> Awaitable[None]:
        """Follow the game, carry out the command, and reply with the view."""
        live = self._node.live_games.followed.get(command.game)
        if not live or live not in self._outbox.subscriptions or type(command) is protocol.Watch:
            return self._look_up(command)
        act = partial(self._node.games.act, self._caller, live, command, True)
        return self._outbox.answer(live, command.ref, act)

    async def own_game(self, live: LiveGame, ref: int | None) -> None:
        """Follow a game that is the caller's own, whatever the limits."""
        self.make_room(refusing=False)
        act = partial(self._node.games.act, self._caller, live, protocol.Watch(live.id), True)
        await self._outbox.answer(live, ref, act)

    async def rematch(self, command: protocol.Rematch) -> None:
        games, caller = self._node.games, self._caller
        live = await games.find(caller, command.game)
        following = await games.act(caller, live, command, live in self._outbox.subscriptions)
        await self.own_game(following, command.ref)

    async def match(self, command: MatchCommand) -> None:
        """Like `game`. The socket also follows the current round, and the one before."""
        matches, outbox = self._node.matches, self._outbox
        live = await matches.find(self._caller, command.match)
        if type(command) is protocol.PlayAgain:
            self.make_room()
            live = await matches.act(self._caller, live, command, live in outbox.subscriptions)
            command = protocol.WatchMatch(live.id, ref=command.ref)
        if not (followed := live in outbox.subscriptions):
            self.make_room()

        async def act() -> None:
            await matches.act(self._caller, live, command, followed)
            if subscription := outbox.subscriptions.get(live):
                subscription.shown = self._follow_round

        await outbox.answer(live, command.ref, act)

    def unwatch_game(self, typed: str) -> None:
        if live := self._node.live_games.followed.get(read_code(typed) or ""):
            self._outbox.drop(live)

    def unwatch_match(self, typed: str) -> None:
        if live := self._node.live_matches.followed.get(read_code(typed) or ""):
            self._outbox.drop(live)
            for game in self._rounds.pop(live.id, ()):
                self.unwatch_game(game)

    def forget_if_left(self, id: str) -> bool:
        """Stop following what goes on without the caller. Whether they are done with it."""
        live = self._node.live_games.followed.get(id) or self._node.live_matches.followed.get(id)
        if live is None or live.over:
            return True
        if left := not live.state.roster.includes(self._caller.id):
            self.unwatch_game(id)
            self.unwatch_match(id)
        return left

    def make_room(self, refusing: bool = True) -> None:
        """Drop the oldest finished games, and refuse a socket that follows too many others."""
        over = [record for record in self._outbox.subscriptions if record.over]
        unfinished = len(self._outbox.subscriptions) - len(over)
        for record in over[:-_FINISHED_KEPT]:
            self._outbox.drop(record)
        if refusing:
            self._node.limits.watched_games(unfinished)

    async def _look_up(self, command: GameCommand) -> None:
        """Find a game by its code as typed, and whether a watcher may see its word."""
        node, outbox, caller = self._node, self._outbox, self._caller
        live = await node.games.find(caller, command.game)
        if not (followed := live in outbox.subscriptions):
            self.make_room()

        async def act() -> None:
            await node.games.act(caller, live, command, followed)
            if live.state.shared_word and not live.state.find(caller.id):
                knows_word = await node.spoilers.knows_word(caller.id, live.state)
                if subscription := outbox.subscriptions.get(live):
                    subscription.knows_word, subscription.shown = knows_word, self._ask_again

        await outbox.answer(live, command.ref, act)

    def _ask_again(self, live: Record) -> None:
        """A watcher may have finished the same puzzle since they began to watch."""
        subscription = self._outbox.subscriptions[live]

        async def ask() -> None:
            if await self._node.spoilers.knows_word(self._caller.id, live.state):
                subscription.knows_word = True
                self._outbox.push(live, wanted=True)

        if live.over and not subscription.knows_word:
            self._node.background.start(ask())

    def _follow_round(self, live: Record) -> None:
        rounds, game = self._rounds.setdefault(live.id, []), live.state.game
        if game and game not in rounds:
            rounds.append(game)
            self._outbox.attach(self._node.live_games.get(game))
            if len(rounds) > _ROUNDS_FOLLOWED:
                self.unwatch_game(rounds.pop(0))
