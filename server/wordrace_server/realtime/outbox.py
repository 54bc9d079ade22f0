"""What a socket is sent. A slow one delays nobody, and is owed one push per game at most."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from wordrace.protocol import Message
from wordrace_server.realtime.hub import Hub
from wordrace_server.realtime.protocol import SocketProtocol
from wordrace_server.services.games.live_game import Room

_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Subscription:
    room: Room
    knows_word: bool = False
    #: The edition of the room that the socket was last sent.
    sent: int = -1


class Outbox:
    """A view is encoded at the moment it is written, so views never go backwards.

    A reply is always written. The session reads no further while the socket is congested.
    """

    __slots__ = ("_hub", "_line", "_on_hidden", "_owed", "games", "held", "player")

    def __init__(
        self, line: SocketProtocol, hub: Hub, on_hidden: Callable[[Subscription], None]
    ) -> None:
        self._line = line
        self._hub = hub
        self._on_hidden = on_hidden
        self._owed: dict[Room, None] = {}
        self.player: str | None = None
        #: By game id, oldest first.
        self.games: dict[str, Subscription] = {}
        #: The game of the command under way. Its reply will say all that a push would.
        self.held: Room | None = None
        line.on_drain = self.release

    def push(self, room: Room) -> None:
        if room is self.held or self._line.congested:
            self._owed[room] = None
        elif (subscription := self.games[room.id]).sent != room.edition:
            self.view(room, None)
            if room.value and room.value.game.over and not subscription.knows_word:
                self._on_hidden(subscription)

    def release(self) -> None:
        if self._owed:
            owed, self._owed = self._owed, {}
            for room in owed:
                self.push(room)

    async def follow(self, room: Room) -> None:
        self.games[room.id] = Subscription(room)
        await self._hub.follow(room, self)

    def drop(self, game: str) -> None:
        if subscription := self.games.pop(game, None):
            self._owed.pop(subscription.room, None)
            self._hub.unfollow(subscription.room, self)

    def view(self, room: Room, ref: int | None) -> None:
        if room.value and (subscription := self.games.get(room.id)):
            self._owed.pop(room, None)
            subscription.sent = room.edition
            self._line.write(self._hub.frame(room, self.player, subscription.knows_word, ref))

    def message(self, message: Message) -> None:
        self._line.write(_encode(message))

    def close(self) -> None:
        self._line.on_drain = None
        for game in list(self.games):
            self.drop(game)
