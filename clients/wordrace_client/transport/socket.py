"""One WebSocket, from its opening to its loss: it pairs replies with commands."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, Self, get_args

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException

from wordrace.protocol import Command, Error, Message, Welcome
from wordrace.text import printable
from wordrace_client.errors import BadReply, Unreachable
from wordrace_client.links import reach
from wordrace_client.transport import network

Listener = Callable[[Message], object]

log = logging.getLogger("wordrace_client")
# At DEBUG, websockets logs each frame, and the first holds the token.
_NO_LOG = logging.Logger("wordrace_client.frames", logging.CRITICAL)
_LARGEST_MESSAGE = 16 * 2**20
_KNOWN_TYPES = {kind.__struct_config__.tag for kind in get_args(Message)}


class _Envelope(msgspec.Struct):
    type: str
    ref: int | None = None


_decode = msgspec.json.Decoder(Message).decode
_decode_envelope = msgspec.json.Decoder(_Envelope).decode


class Dropped(Exception):
    """The socket was lost before the reply came."""


class Socket:
    def __init__(self, websocket: ClientConnection, timeout: float, on_push: Listener) -> None:
        self.welcome = Welcome(player=None, games=[])
        self._websocket = websocket
        self._timeout = timeout
        self._on_push = on_push
        self._refs = count(1)
        self._waiting: dict[int, tuple[asyncio.Future[Message | Exception], Listener | None]] = {}
        self._unasked_error: Error | None = None
        self.reading = asyncio.create_task(self._read())
        """Done once the socket is lost."""

    @classmethod
    async def open(cls, server: str, timeout: float, on_push: Listener) -> Self:
        proxy = network.proxy(server)
        # websockets refuses the argument, even as None, for some kinds of connection.
        to_proxy: dict[str, Any] = {"proxy_ssl": tls} if (tls := network.proxy_tls(proxy)) else {}
        # Compression saves a network much, but here it would only cost both ends time.
        is_near = reach(server) == "computer"
        try:
            websocket = await connect(
                f"ws{server.removeprefix('http')}/v1/ws",
                ssl=network.tls() if server.startswith("https") else None,
                proxy=proxy,
                compression=None if is_near else "deflate",
                open_timeout=timeout,
                ping_interval=timeout,
                ping_timeout=timeout,
                close_timeout=min(timeout, 1),
                max_size=_LARGEST_MESSAGE,
                logger=_NO_LOG,
                **to_proxy,
            )
        except InvalidStatus as error:
            status = error.response.status_code
            if status >= 500 or status == 429:
                raise Unreachable(f"Cannot reach {server}: it answers HTTP {status}") from None
            raise network.not_wordrace(server, status, None) from None
        except InvalidURI as error:
            raise network.not_wordrace(server, 0, error.uri.removesuffix("/v1/ws")) from None
        except (OSError, WebSocketException) as error:
            raise network.unreachable(server, error) from None
        return cls(websocket, timeout, on_push)

    @property
    def lost(self) -> bool:
        return self.reading.done()

    @property
    def close_code(self) -> int:
        return self._websocket.close_code or 1006

    async def ask(self, command: Command, on_reply: Listener | None = None) -> Message:
        """Send once. `on_reply` runs before any later push is delivered, which keeps the order."""
        ref = next(self._refs)
        data = network.encode(msgspec.structs.replace(command, ref=ref))
        reply: asyncio.Future[Message | Exception] = asyncio.get_running_loop().create_future()
        if self.lost:
            reply.set_result(self._unasked_error or Dropped())
        else:
            self._waiting[ref] = reply, on_reply
        try:
            async with asyncio.timeout(self._timeout):
                with suppress(ConnectionClosed):  # The reader sees it too, and answers.
                    await self._websocket.send(data, text=True)
                answer = await reply
        except TimeoutError:
            self._websocket.transport.abort()
            await asyncio.wait([self.reading])
            raise Dropped from None
        if isinstance(answer, Error):
            raise network.refusal(answer)
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def close(self) -> None:
        try:
            await self._websocket.close()
            await asyncio.wait([self.reading])
        finally:
            self._websocket.transport.abort()

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    self._receive(await self._websocket.recv(decode=False))
        finally:
            for ref in list(self._waiting):
                self._answer(ref, Dropped())

    def _receive(self, data: bytes) -> None:
        try:
            message: Message = _decode(data)
        except (msgspec.DecodeError, UnicodeError) as error:
            self._receive_unreadable(data, error)
            return
        if message.ref is not None:
            self._answer(message.ref, message)
        elif not isinstance(message, Error):
            self._on_push(message)
        elif self._waiting:
            # Commands run in order, so this is about the oldest.
            self._answer(next(iter(self._waiting)), message)
        else:
            self._unasked_error = message if not self.welcome.ref else None

    def _receive_unreadable(self, data: bytes, error: Exception) -> None:
        with suppress(msgspec.DecodeError, UnicodeError):
            envelope = _decode_envelope(data)
            problem = f"The server sent a message that this version cannot read: {error}"
            if envelope.ref is not None:
                self._answer(envelope.ref, BadReply(printable(problem)))
            elif envelope.type in _KNOWN_TYPES:
                log.warning("%s", printable(problem))

    def _answer(self, ref: int, answer: Message | Exception) -> None:
        if ref not in self._waiting:
            return
        reply, on_reply = self._waiting.pop(ref)
        if on_reply and not isinstance(answer, Exception | Error):
            on_reply(answer)
        if not reply.done():
            reply.set_result(answer)
