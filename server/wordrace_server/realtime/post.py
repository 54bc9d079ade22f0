"""One socket's service as a resident bot: it is sent whatever a host adds it to."""

from contextlib import suppress

from wordrace.protocol import Serve, WatchMatch
from wordrace.refusals import NotFound
from wordrace_server.node import Node
from wordrace_server.process.turn import Turn
from wordrace_server.realtime.following import Following
from wordrace_server.services.caller import Caller
from wordrace_server.store.records import MATCH


class Post:
    __slots__ = ("_caller", "_ended", "_following", "_node", "_sent", "_turn")

    def __init__(self, node: Node, caller: Caller, following: Following, turn: Turn) -> None:
        self._node = node
        self._caller = caller
        self._following = following
        # News is handled between the socket's commands, never during one.
        self._turn = turn
        self._sent: dict[str, str] = {}
        self._ended = False

    async def serve(self, command: Serve) -> None:
        await self._node.residents.serve(self._caller, self, command.parallel)
        if self._ended:
            self.end()

    def end(self) -> None:
        self._ended = True
        if self._caller.id:
            self._node.residents.withdraw(self._caller.id, self)

    def engaged(self, engagements: dict[str, str]) -> None:
        if engagements != self._sent:
            self._node.background.start(self._send(engagements))

    async def _send(self, engagements: dict[str, str]) -> None:
        async with self._turn.held():
            for id in self._sent.keys() - engagements.keys():
                if self._following.forget_if_left(id):
                    del self._sent[id]
            for id, kind in engagements.items():
                if id not in self._sent and not self._ended:
                    with suppress(NotFound):
                        await self._follow(id, kind)
                    self._sent[id] = kind

    async def _follow(self, id: str, kind: str) -> None:
        if kind == MATCH.name:
            await self._following.match(WatchMatch(id))
        else:
            await self._following.own_game(self._node.live_games.get(id), None)
