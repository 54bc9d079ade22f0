"""uvicorn's WebSocket protocol, with the changes that a game server needs."""

import struct
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import OPEN

from wordrace_server.realtime.keepalive import Keepalive, Watched
from wordrace_server.realtime.line import EXTENSION

#: Reading stops while this many messages wait. uvicorn stops after each, at two system calls.
_READ_AHEAD = 8
_PING = b"\x89\x00"
_WHOLE_TEXT_FRAME = 0x81
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))

_keepalive = Keepalive()


class SocketProtocol(WebSocketsSansIOProtocol):
    """A `Line` that writes straight to the transport: with ASGI's `send`, a push needs a task."""

    on_drain: Callable[[], None] | None = None
    congested = False
    quiet_turns = 0
    _slot: set[Watched] | None = None

    def write(self, text: bytes) -> None:
        """Send one text frame now, or into the buffer. A closed socket takes it and drops it."""
        if self.conn.state is not OPEN or self.transport.is_closing():
            return
        if (size := len(text)) < 126:
            header = _SHORT(_WHOLE_TEXT_FRAME, size)
        elif size < 2**16:
            header = _MEDIUM(_WHOLE_TEXT_FRAME, 126, size)
        else:
            header = _LONG(_WHOLE_TEXT_FRAME, 127, size)
        self.transport.write(header + text)

    async def drained(self) -> None:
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
        super().handle_connect(event)
        if self.response.status_code == 101:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[EXTENSION] = self

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        try:
            text = data.decode() if self.curr_msg_data_type == "text" else None
        except UnicodeDecodeError:  # uvicorn would log a traceback
            text = None
        event: Any = {"type": "websocket.receive", "text": text, "bytes": None if text else data}
        self.queue.put_nowait(event)
        if self.queue.qsize() >= _READ_AHEAD and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    def data_received(self, data: bytes) -> None:
        self.quiet_turns = 0
        super().data_received(data)

    def start_keepalive(self) -> None:
        self._slot = _keepalive.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._slot is not None:
            self._slot.discard(self)
        super().connection_lost(exc)

    def ping(self) -> None:
        if self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(_PING)

    def give_up(self) -> None:
        # Closing would wait for the write buffer, which a vanished client never drains.
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()
