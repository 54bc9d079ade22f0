"""One socket's place in the quick-match queue, and the news that comes of it."""

from contextlib import suppress
from functools import partial

from wordrace.protocol import Company, Offer, Queue, Rest
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.node import Node
from wordrace_server.process.turn import Turn
from wordrace_server.realtime.following import Following
from wordrace_server.realtime.outbox import Outbox
from wordrace_server.services.caller import Caller


class QueuePlace:
    """A push may go to a dead socket, so a match counts as seen only once it has arrived.

    Even that is not enough if the client had asked to leave by then, or has promised to `confirm`.
    """

    __slots__ = ("_caller", "_ended", "_following", "_node", "_outbox", "_trusting", "_turn")

    def __init__(
        self, node: Node, outbox: Outbox, caller: Caller, following: Following, turn: Turn
    ) -> None:
        self._node = node
        self._outbox = outbox
        self._caller = caller
        self._following = following
        # News is handled between the socket's commands, never during one.
        self._turn = turn
        self._trusting = self._ended = False

    async def enter(self, command: Queue) -> None:
        self._trusting = not command.confirm
        await self._node.quick_match.enter(self._caller, self, command)

    async def leave(self) -> None:
        self._trusting = False
        await self._node.quick_match.leave(self)

    def end(self) -> None:
        self._ended = True
        self._node.quick_match.forget(self)

    def matched(self, game: str) -> None:
        live, background = self._node.live_games.get(game), self._node.background

        async def announce() -> None:
            async with self._turn.held():
                if not self._ended:
                    self._following.make_room(refusing=False)
                    with suppress(NoSuchRecord):
                        await self._outbox.answer(live, None, live.change, received)

        def received() -> None:
            background.start(self._received(game))

        background.start(background.persist(announce))

    def offered(self, bot: str) -> None:
        self._outbox.message(Offer(bot))

    def accompanied(self, company: Company) -> None:
        self._outbox.message(company)

    def rests(self, seconds: int) -> None:
        self._outbox.message(Rest(seconds))

    def withdrawn(self) -> None:
        """Its dictionary is gone. A client that reconnects asks again, and the refusal says why."""
        self._outbox.vanished()

    async def _received(self, game: str) -> None:
        async with self._turn.held():
            if not self._trusting:
                return
        await self._node.background.persist(
            partial(self._node.games.received, self._caller.id, game)
        )
