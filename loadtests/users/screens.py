"""One WebSocket. A greenlet reads it all the time, so that each view is timed as it arrives."""

import itertools
import time
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter
from typing import Any, TypeVar

import gevent
import msgspec
from gevent.event import Event
from websockets.exceptions import InvalidURI

from loadtests.users.boards import Fault
from loadtests.users.sockets import Socket
from wordrace.protocol import (
    Error,
    GameMessage,
    MatchMessage,
    MatchView,
    Message,
    Offer,
    View,
    Welcome,
)

T = TypeVar("T")

_decode = msgspec.json.Decoder(Message).decode


class Screen:
    def __init__(self, host: str, patience: float, history: bool = True, **hello: object) -> None:
        """Without `history`, a view replaces the last of its game and status, but not its time."""
        self.host = host
        #: What has come since `forget`, each with the time when it came.
        self.views: list[tuple[float, View]] = []
        #: The latest view of a match, and when it came.
        self.match: tuple[float, MatchView] | None = None
        self.offer: str | None = None
        self._history = history
        self._patience = patience
        self._refs = itertools.count(1)
        self._replies: dict[int, Message] = {}
        self._news = Event()
        try:
            self._socket = Socket(f"ws{host.removeprefix('http')}/v1/ws", patience)
        except (OSError, InvalidURI) as error:
            raise Fault(f"cannot connect: {error}") from None
        self._trouble: str | None = None
        gevent.spawn(self._read)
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
        with suppress(OSError):  # the reader reports it
            self._socket.send(msgspec.json.encode({"type": type, "ref": ref, **fields}))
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

    def command_match(self, type: str, **fields: Any) -> MatchView:
        reply = self.send(type, **fields)
        assert isinstance(reply, MatchMessage)
        return reply.match

    def first(self, wanted: Callable[[View], bool], since: float = 0) -> tuple[float, View] | None:
        recent = self.views[bisect_left(self.views, since, key=itemgetter(0)) :]
        return next((arrival for arrival in recent if wanted(arrival[1])), None)

    def expect(
        self, what: str, game: str, wanted: Callable[[View], bool], since: float = 0
    ) -> tuple[float, View]:
        """The first such view of the game, and when it came."""
        if arrival := self.wait(lambda: self.first(lambda v: v.id == game and wanted(v), since)):
            return arrival
        raise Fault(f"missing {what}")

    def expect_match(
        self, what: str, wanted: Callable[[MatchView], bool]
    ) -> tuple[float, MatchView]:
        if arrival := self.wait(
            lambda: self.match if self.match and wanted(self.match[1]) else None
        ):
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

    def discard(self, game: str) -> None:
        self.views = [arrival for arrival in self.views if arrival[1].id != game]

    def drop(self) -> None:
        self._socket.drop()

    def _note(self, view: View) -> None:
        at = time.perf_counter()
        if self.views and not self._history:
            last = self.views[-1][1]
            if (last.id, last.status) == (view.id, view.status):
                at, _ = self.views.pop()
        self.views.append((at, view))

    def _read(self) -> None:
        try:
            for message in map(_decode, self._socket.messages()):
                if isinstance(message, GameMessage):
                    self._note(message.game)
                elif isinstance(message, MatchMessage):
                    self.match = time.perf_counter(), message.match
                elif isinstance(message, Offer):
                    self.offer = message.bot
                if message.ref is not None:
                    self._replies[message.ref] = message
                self._news.set()
        except (OSError, msgspec.DecodeError) as error:
            self._trouble = f"the socket failed: {error}"
            self._news.set()
