"""uvicorn's protocols, changed for a game server. No other module uses its private parts."""

import asyncio
import secrets
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, cast

import msgspec
from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import http11
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN

from wordrace.protocol import Problem
from wordrace.refusals import BadRequest, Refusal, TooLarge
from wordrace_server.process import metrics
from wordrace_server.realtime.compression import INFLATED_AT_ONCE, LEAST_BYTES, TERMS, deflate
from wordrace_server.realtime.frames import DEFLATED, HEADS, PING, TEXT, are_whole_frames, lone_text
from wordrace_server.realtime.inbox import Inbox
from wordrace_server.realtime.keepalive import Keepalive, Watched
from wordrace_server.realtime.line import EXTENSION

#: For a request's line and headers together.
MAX_HEAD_BYTES = 32 * 1024
#: A socket keeps its headers while it is open, and each costs far more memory than its bytes.
MAX_HEADERS = 128
# websockets parses a handshake's head again, and must take whatever `HttpProtocol` has taken.
http11.MAX_LINE_LENGTH, http11.MAX_NUM_HEADERS = MAX_HEAD_BYTES, MAX_HEADERS
#: To begin the first request, to finish any, and to take some more of an answer.
REQUEST_SECONDS = 30
#: uvicorn reads on after each answer, so requests that do not wait for theirs could pile up.
_MAX_PIPELINED = 100

_RECEIPTS_KEPT = 32

_keepalive = Keepalive()
#: The sockets of each loop that have something to send at the end of this turn.
_writers: dict[object, list["SocketProtocol"]] = {}


class HttpProtocol(HttpToolsProtocol):
    """uvicorn limits neither the head of a request nor the time that it takes to arrive.

    Its parser also skips the body of any request that offers an upgrade, and Java's client and
    `curl --http2` offer `h2c` unasked. Such a request is parsed again, without the offer.
    """

    #: The bytes that may still come before the parser must reach the end of a head, or some body.
    _room = MAX_HEAD_BYTES
    _refused = False
    #: The head that is to be parsed again.
    _again = b""
    _unsent = 0
    _timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(REQUEST_SECONDS, self._overdue)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        while data and not self._refused and self.transport.get_protocol() is self:
            if not self._room:
                refusal = TooLarge(
                    "A request's line and headers may have at most {most} bytes."
                    " In a browser, delete this site's cookies",
                    reason="head_too_large",
                    most=MAX_HEAD_BYTES,
                )
                return self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, refusal)
            part, data = data[: self._room], data[self._room :]
            self._room -= len(part)
            data = self._parse(part) + data
            if len(self.pipeline) > _MAX_PIPELINED:
                return self.transport.abort()

    def _parse(self, data: bytes) -> bytes:
        """Gives what is still to be parsed."""
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except HttpParserError as error:
            if isinstance(refusal := error.__context__, TooLarge):
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, refusal)
            else:
                refusal = BadRequest("That is not HTTP", reason="not_http")
                self._refuse(HTTPStatus.BAD_REQUEST, refusal)
        except HttpParserUpgrade as upgrade:
            if head := self._again:
                # The old parser would read no more after a request that closes the connection.
                self.parser, self._again = HttpRequestParser(self), b""
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
                return head + data[int(upgrade.args[0]) :]
            if self._should_upgrade():
                self.handle_websocket_upgrade()
        return b""

    def on_message_begin(self) -> None:
        self._allow(REQUEST_SECONDS)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.headers) > MAX_HEADERS:
            raise TooLarge(
                "A request may have at most {most} headers",
                reason="too_many_headers",
                most=MAX_HEADERS,
            )
        self._room = MAX_HEAD_BYTES
        parser = self.parser
        if parser.should_upgrade() and not self._should_upgrade():
            kept = [b"%s:%s" % header for header in self.headers if header[0] != b"upgrade"]
            if len(kept) < len(self.headers):  # CONNECT is an upgrade without that header
                version = parser.get_http_version().encode()
                line = b"%s %s HTTP/%s" % (parser.get_method(), self.url, version)
                self._again = b"\r\n".join([line, *kept, b"\r\n"])
                return
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        if not self._again:
            super().on_message_complete()

    def on_response_complete(self) -> None:
        """uvicorn's own timer for an idle connection is stopped for good by any byte."""
        self._allow(self.timeout_keep_alive)
        super().on_response_complete()

    def _refuse(self, status: HTTPStatus, refusal: Refusal) -> None:
        """The rest is read and dropped: to close on unread bytes could destroy the answer."""
        self._refused = True
        metrics.REFUSALS.labels(refusal.code).inc()
        if self.cycle and not self.cycle.response_complete:
            if self.cycle.response_started or not self.cycle.more_body or self.pipeline:
                return self.transport.abort()  # it would be taken for another answer
            self.cycle.disconnected, self.cycle.waiting_for_100_continue = True, False
        body = msgspec.json.encode(Problem(status.value, status.phrase, **refusal.fields))
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
            f"content-type: application/problem+json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.write_eof()

    def _allow(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(seconds, self._overdue)

    def _overdue(self) -> None:
        """Drop it, unless the server is the slow one or an answer is getting through."""
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        working = self.cycle and not (self.cycle.more_body or self.cycle.response_complete)
        if self._unsent != before if self._unsent else working:
            self._allow(REQUEST_SECONDS)
        else:
            self.transport.abort()


class SocketProtocol(WebSocketsSansIOProtocol):
    """A `Line` that writes straight to the transport: with ASGI's `send`, a push needs a task."""

    on_drain: Callable[[], None] | None = None
    congested = stopping = False
    quiet_turns = 0
    queue: Inbox  # type: ignore[assignment]
    unread = b""
    _slot: set[Watched] | None = None
    #: Whether every read since the handshake has ended where a frame did.
    _in_step = False
    #: The size of the window for what it is sent, if the client has agreed to compression.
    _window_bits = 0
    #: What to call for each ping that `ask_receipt` has sent, oldest first.
    _receipts: tuple[tuple[bytes, Callable[[], None]], ...] = ()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.queue = Inbox(self)
        self.next_event = self.queue.get
        self._unsent: list[bytes] = []
        self._writers = _writers.setdefault(self.loop, [])
        super().connection_made(transport)

    def write(self, text: bytes) -> None:
        """Send one text frame when this turn of the loop is over. A closed socket drops it.

        A busy node is quicker for making all its views first, and all its system calls after.
        """
        if not self._unsent:
            if not self._writers:
                self.loop.call_soon(_flush, self._writers)
            self._writers.append(self)
        kind = TEXT
        if self._window_bits and len(text) >= LEAST_BYTES:
            kind, text = DEFLATED, deflate(text, self._window_bits)
        size = len(text)
        self._unsent += HEADS[kind][(size >= 126) + (size >= 2**16)](size), text

    def ask_receipt(self, received: Callable[[], None]) -> None:
        """Put a ping behind what was just written. Only a client that has read that far can answer.

        They go out together, so that even a client which hangs up at once has had the ping.
        """
        mark = secrets.token_bytes(4)
        self._receipts = (*self._receipts[-_RECEIPTS_KEPT:], (mark, received))
        self._unsent.append(Frame(Opcode.PING, mark).serialize(mask=False))

    def handle_pong(self, event: Frame) -> None:
        """A client may answer only the last of several pings."""
        if (mark := bytes(event.data)) in (marks := [mark for mark, _ in self._receipts]):
            count = marks.index(mark) + 1
            answered, self._receipts = self._receipts[:count], self._receipts[count:]
            for _, received in answered:
                received()

    async def drained(self) -> None:
        _flush([self])
        await self.writable.wait()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.congested = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.congested = False
        if self.on_drain:
            self.loop.call_soon(self.on_drain)

    def handle_connect(self, event: Request) -> None:
        self.conn.available_extensions = [TERMS]
        super().handle_connect(event)
        if self.response.status_code == 101:
            for agreed in self.conn.extensions:
                bits = cast(PerMessageDeflate, agreed).local_max_window_bits
                self._window_bits = bits if bits > 8 else 0  # zlib has no window as small as that
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[EXTENSION] = self
            self._in_step = True

    def data_received(self, data: bytes) -> None:
        """Nearly every read is one short message, for which the library makes thirty calls."""
        self.quiet_turns = 0
        is_next = self._in_step and not (self.frames or self.unread)
        if is_next and (text := lone_text(data, self._window_bits > 0)):
            return self._take(text, is_text=True)
        self._in_step = self._in_step and are_whole_frames(data)
        if not self.conn.extensions:
            return super().data_received(data)
        self.unread += data
        return self.inflate()

    def inflate(self) -> None:
        """Until the inbox is full: all of one read could inflate to hundreds of megabytes."""
        data, at = self.unread, 0
        while at < len(data) and not (self.read_paused or self.transport.is_closing()):
            super().data_received(data[at : at + INFLATED_AT_ONCE])
            at += INFLATED_AT_ONCE
        self.unread = data[at:]

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        self._take(data, self.curr_msg_data_type == "text")

    def _take(self, data: bytes, is_text: bool) -> None:
        if self.close_sent:
            return
        try:
            text = data.decode() if is_text else None
        except UnicodeDecodeError:  # uvicorn would log a traceback
            text = None
        self.queue.put_nowait({"type": "websocket.receive", "text": text})

    def start_keepalive(self) -> None:
        self._slot = _keepalive.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._slot is not None:
            self._slot.discard(self)
        super().connection_lost(exc)

    def ping(self) -> None:
        if self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(PING)

    def give_up(self) -> None:
        # Closing would wait for the write buffer, which a vanished client never drains.
        self.transport.abort()

    def shutdown(self) -> None:
        self.stopping = True
        _flush([self])
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()


def _flush(sockets: list[SocketProtocol]) -> None:
    waiting, sockets[:] = sockets.copy(), ()
    for socket in waiting:
        if socket._unsent and not (socket.close_sent or socket.transport.is_closing()):
            socket.transport.write(b"".join(socket._unsent))
        socket._unsent.clear()
