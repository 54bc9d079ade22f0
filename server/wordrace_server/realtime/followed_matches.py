"""The matches that one socket follows, each with its current round and the one before."""

from wordrace import protocol
from wordrace.protocol import AboutMatch, MatchCommand, Ok
from wordrace_server.node import Node
from wordrace_server.realtime.followed_games import FollowedGames
from wordrace_server.realtime.hub import Record
from wordrace_server.realtime.outbox import Outbox, Subscription
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import read_code
from wordrace_server.services.matches.live_match import LiveMatch

#: A crowd's pushes are delayed, so a round's last one can be due after the next round has begun.
_ROUNDS_FOLLOWED = 2


class FollowedMatches:
    __slots__ = ("_caller", "_games", "_node", "_outbox", "_rounds")

    def __init__(self, node: Node, outbox: Outbox, caller: Caller, games: FollowedGames) -> None:
        self._node = node
        self._outbox = outbox
        self._caller = caller
        self._games = games
        self._rounds: dict[str, list[str]] = {}

    async def run(self, command: AboutMatch) -> None:
        node, caller = self._node, self._caller
        if isinstance(command, protocol.UnwatchMatch):
            if id := read_code(command.match):
                self._outbox.drop(node.live_matches.get(id))
                for game in self._rounds.pop(id, ()):
                    self._games.unwatch(game)
            return self._outbox.message(Ok(ref=command.ref))
        if isinstance(command, protocol.CreateMatch):
            self._games.make_room()
            live = await node.matches.create(caller, command.match)
            return await self._answer(live, protocol.WatchMatch(live.id, ref=command.ref))
        return await self._answer(await node.matches.find(caller, command.match), command)

    async def _answer(self, live: LiveMatch, command: MatchCommand) -> None:
        outbox = self._outbox
        followed = live in outbox.subscriptions
        with outbox.answering(live, command.ref):
            if not followed:
                self._games.make_room()
                await outbox.follow(live, Subscription(self._caller.id, self._follow_round))
            await self._node.matches.act(self._caller, live, command, followed)
        self._follow_round(live)

    def _follow_round(self, live: Record) -> None:
        if live.value is None or live not in self._outbox.subscriptions:
            return
        rounds, game = self._rounds.setdefault(live.id, []), live.state.game
        if game and game not in rounds:
            rounds.append(game)
            self._outbox.attach(self._node.live_games.get(game), Subscription(self._caller.id))
            if len(rounds) > _ROUNDS_FOLLOWED:
                self._games.unwatch(rounds.pop(0))
