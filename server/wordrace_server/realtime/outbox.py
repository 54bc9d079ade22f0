"""What a socket has yet to be sent. A slow one delays nobody, and holds one push per game."""

import asyncio
from contextlib import suppress

import msgspec
from litestar.types import Send

from wordrace.protocol import Close, Message
from wordrace_server.background import Background
from wordrace_server.realtime.hub import Hub
from wordrace_server.services.rooms import Room

_encode = msgspec.json.Encoder().encode


class Outbox:
    """A view is encoded only when its turn to be sent comes, so views never go backwards.

    The session waits for each reply to be sent before it reads on, so no reply is dropped.
    """

    __slots__ = (
        "_background",
        "_draining",
        "_hub",
        "_send",
        "_sent",
        "_stale",
        "_turn",
        "games",
        "held",
        "player",
    )

    def __init__(self, send: Send, hub: Hub, background: Background) -> None:
        self._send = send
        self._hub = hub
        self._background = background
        self._turn = asyncio.Lock()
        self._stale: dict[Room, None] = {}
        self._sent: dict[Room, int] = {}
        self._draining = False
        self.player: str | None = None
        #: The games followed, oldest first, and for each whether the player knows its word.
        self.games: dict[Room, bool] = {}
        #: The game of the command under way. Its reply will say all that a push would.
        self.held: Room | None = None

    def push(self, room: Room) -> None:
        if self._sent.get(room) != room.edition:
            self._stale[room] = None
            if room is not self.held:
                self.release()

    def release(self) -> None:
        if self._stale and not self._draining:
            self._draining = True
            self._background.start(self._drain())

    def drop(self, room: Room) -> None:
        self.games.pop(room, None)
        self._stale.pop(room, None)
        self._sent.pop(room, None)
        self._hub.unfollow(room, self)

    async def view(self, room: Room, ref: int | None) -> None:
        async with self._turn:
            self._stale.pop(room, None)
            if room.value and room in self.games:
                self._sent[room] = room.edition
                await self._text(self._hub.frame(room, self.player, self.games[room], ref))

    async def message(self, message: Message) -> None:
        async with self._turn:
            await self._text(_encode(message).decode())

    async def close(self, code: Close, reason: str) -> None:
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": code, "reason": reason})

    async def _drain(self) -> None:
        try:
            while room := next((room for room in self._stale if room is not self.held), None):
                await self.view(room, None)
        finally:
            self._draining = False

    async def _text(self, text: str) -> None:
        try:
            await self._send({"type": "websocket.send", "text": text, "bytes": None})
        except (OSError, RuntimeError):
            return  # it has closed, which the session learns from its next read
