"""One WebSocket. A greenlet reads it all the time, so that each view is timed as it arrives."""

import itertools
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Event, Thread
from typing import Any, TypeVar

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from loadtests.users.boards import Fault
from wordrace.protocol import Error, GameMessage, Message, Offer, View, Welcome

T = TypeVar("T")

_decode = msgspec.json.Decoder(Message).decode


class Screen:
    def __init__(self, host: str, patience: float, **hello: object) -> None:
        self.host = host
        #: What has come since `forget`, each with the time when it came.
        self.views: list[tuple[float, View]] = []
        self.offer: str | None = None
        self._patience = patience
        self._refs = itertools.count(1)
        self._replies: dict[int, Message] = {}
        self._news = Event()
        self._open = ExitStack()
        url = f"ws{host.removeprefix('http')}/v1/ws"
        try:
            self._socket = self._open.enter_context(
                connect(
                    url,
                    compression=None,
                    proxy=None,
                    ping_interval=None,
                    open_timeout=patience,
                    close_timeout=1,
                )
            )
        except (OSError, WebSocketException) as error:
            raise Fault(f"cannot connect: {error}") from None
        self._trouble: str | None = None
        Thread(target=self._read, daemon=True).start()  # locust makes it a greenlet
        try:
            welcome = self.send("hello", **hello)
        except BaseException:
            self.drop()
            raise
        assert isinstance(welcome, Welcome)
        self.player = welcome.player.id if welcome.player else ""
        self.token = welcome.token or hello.get("token")
        self.unfinished = welcome.games

    def send(self, type: str, **fields: Any) -> Message:
        ref = next(self._refs)
        with suppress(OSError, WebSocketException):  # the reader reports it
            self._socket.send(msgspec.json.encode({"type": type, "ref": ref, **fields}), text=True)
        reply = self.wait(lambda: self._replies.pop(ref, None))
        if reply is None:
            raise Fault(f"no reply to {type}")
        if isinstance(reply, Error):
            raise Fault(f"{type} was refused: {reply.code}")
        return reply

    def play(self, type: str, **fields: Any) -> View:
        reply = self.send(type, **fields)
        assert isinstance(reply, GameMessage)
        return reply.game

    def first(self, wanted: Callable[[View], bool]) -> tuple[float, View] | None:
        return next((arrival for arrival in self.views if wanted(arrival[1])), None)

    def expect(self, what: str, game: str, wanted: Callable[[View], bool]) -> tuple[float, View]:
        """The first such view of the game, and when it came."""
        if arrival := self.wait(lambda: self.first(lambda v: v.id == game and wanted(v))):
            return arrival
        raise Fault(f"missing {what}")

    def wait(self, find: Callable[[], T | None], extra_seconds: float = 0) -> T | None:
        deadline = time.monotonic() + self._patience + extra_seconds
        while (found := find()) is None:
            if self._trouble:
                raise Fault(self._trouble)
            self._news.clear()
            if not self._news.wait(max(0, deadline - time.monotonic())):
                break
        return found

    def forget(self, game: str) -> None:
        self.send("unwatch", game=game)
        self.views.clear()

    def drop(self) -> None:
        """Go without a closing handshake, as a phone in a tunnel does."""
        with suppress(OSError):
            self._socket.socket.shutdown(socket.SHUT_RDWR)
        self._open.close()

    def _read(self) -> None:
        try:
            while True:
                message = _decode(self._socket.recv(decode=False))
                if isinstance(message, GameMessage):
                    self.views.append((time.perf_counter(), message.game))
                elif isinstance(message, Offer):
                    self.offer = message.bot
                if message.ref is not None:
                    self._replies[message.ref] = message
                self._news.set()
        except (WebSocketException, msgspec.DecodeError) as error:
            self._trouble = f"the socket failed: {error}"
            self._news.set()
