"""A player's socket in the dialect of each server. Views stay bytes until somebody looks."""

import asyncio
import re
from collections.abc import Callable

import httpx
import msgspec

from loadtests.bench.wire import Wire
from loadtests.processes import Failure
from wordrace.protocol import GameMessage, View, Welcome

#: Given a message that holds a view, and whether it answers a guess from `Client.guess`.
Listener = Callable[[bytes, bool], None]

_NAME = "Racer"
_GUESS_REF = 0
_REF = re.compile(rb'"ref":(\d+)')
_encode = msgspec.json.encode


class Client(Wire):
    """Speaks Wordrace."""

    path = "/v1/ws"
    #: Whether the server keeps games, and tells a rival of a guess.
    plays = True

    def __init__(self, compression: bool = False) -> None:
        super().__init__(compression)
        self.listener: Listener | None = None
        self.token: str | None = None
        self._ref = _GUESS_REF
        self._waiting: dict[int, asyncio.Future[bytes]] = {}

    async def sign_up(self, http: httpx.AsyncClient, url: str) -> None:
        reply = await self.call("hello", name=_NAME)
        self.token = msgspec.json.decode(reply, type=Welcome).token

    def guess(self, game: str, word: str, row: int) -> None:
        self.send(self._command("guess", _GUESS_REF, {"game": game, "word": word, "row": row}))

    def call(self, type: str, **fields: object) -> asyncio.Future[bytes]:
        self._ref += 1
        self.send(self._command(type, self._ref, fields))
        return self._expect(self._ref)

    async def play(self, type: str, **fields: object) -> View:
        return self.view(await self.call(type, **fields))

    def view(self, text: bytes) -> View:
        return msgspec.json.decode(text, type=GameMessage).game

    def text_received(self, text: bytes) -> None:
        if text.startswith(b'{"type":"error"'):
            raise Failure(f"A command was refused: {text.decode()}")
        is_view = text.startswith(b'{"type":"game"')
        found = _REF.search(text, 0, 32 if is_view else len(text))
        self._deliver(text, int(found[1]) if found else None, is_view)

    def _command(self, type: str, ref: int, fields: dict[str, object]) -> bytes:
        return _encode({"type": type, "ref": ref, **fields})

    def _expect(self, ref: int) -> asyncio.Future[bytes]:
        reply = self._waiting[ref] = asyncio.get_running_loop().create_future()
        return reply

    def _deliver(self, text: bytes, ref: int | None, is_view: bool) -> None:
        if is_view and self.listener:
            self.listener(text, ref == _GUESS_REF)
        if ref and not (reply := self._waiting.pop(ref)).cancelled():
            reply.set_result(text)


class EchoClient(Client):
    plays = False

    async def sign_up(self, http: httpx.AsyncClient, url: str) -> None:
        pass

    def text_received(self, text: bytes) -> None:
        self._deliver(text, _GUESS_REF, True)


class SocketIoClient(Client):
    """Engine.IO 4 packets: 0 opens, 2 pings, and 4 holds a Socket.IO packet.

    Of those, 0 connects, 2 is an event and 3 answers one.
    """

    path = "/socket.io/?EIO=4&transport=websocket"
    _CONNECT = -1

    async def sign_up(self, http: httpx.AsyncClient, url: str) -> None:
        self.token = (await http.post(f"{url}/v1/players", json={"name": _NAME})).json()["token"]
        self.send(b"40" + _encode({"token": self.token}))
        await self._expect(self._CONNECT)

    def view(self, text: bytes) -> View:
        return msgspec.json.decode(text[text.index(b"{") : -1], type=View)

    def text_received(self, text: bytes) -> None:
        if text.startswith(b"42"):
            self._deliver(text, None, True)
        elif text.startswith(b"43") and not text.startswith(b'[{"error"', at := text.index(b"[")):
            self._deliver(text, int(text[2:at]), text.startswith(b'[{"id"', at))
        elif text == b"2":
            self.send(b"3")
        elif text.startswith(b"40"):
            self._deliver(text, self._CONNECT, False)
        elif not text.startswith(b"0"):
            raise Failure(f"A command was refused: {text.decode()}")

    def _command(self, type: str, ref: int, fields: dict[str, object]) -> bytes:
        return b"42%d%s" % (ref, _encode([type, fields]))


DIALECTS: dict[str, type[Client]] = {
    "wordrace": Client,
    "socketio": SocketIoClient,
    "echo": EchoClient,
}
