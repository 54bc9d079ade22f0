"""The least WebSocket client that will do: the generator shares its cores with the servers.

An exception raised here reaches the loop's handler, which ends the scenario.
"""

import asyncio
import base64
import os
import zlib
from abc import ABC, abstractmethod
from typing import cast

from websockets.speedups import apply_mask

from loadtests.processes import Failure

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_COMPRESSED = 0x40
_OFFER = b"Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
_MASK = os.urandom(4)


class Wire(asyncio.Protocol, ABC):
    path: str
    _transport: asyncio.Transport

    def __init__(self, compression: bool = False) -> None:
        """With `compression` it offers to take compressed messages, as a browser does."""
        self._offer = _OFFER * compression
        self.opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.received_bytes = 0
        self.pings = 0
        self._rest = b""
        self._leaving = False

    @abstractmethod
    def text_received(self, text: bytes) -> None: ...

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        head = bytes((opcode, 0x80 | size) if size < 126 else (opcode, 0xFE, *size.to_bytes(2)))
        self._transport.write(head + _MASK + apply_mask(payload, _MASK))

    def close(self) -> None:
        self._leaving = True
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(
            b"GET %s HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n%s\r\n"
            % (self.path.encode(), base64.b64encode(os.urandom(16)), self._offer)
        )

    def connection_lost(self, error: Exception | None) -> None:
        if not self._leaving:
            raise Failure(f"A server dropped a socket ({error or 'no error'})")

    def data_received(self, data: bytes) -> None:
        self.received_bytes += len(data)
        data, at = self._rest + data, 0
        if not self.opened.done() and (end := data.find(b"\r\n\r\n")) >= 0:
            if not data.startswith(b"HTTP/1.1 101"):
                raise Failure(f"A server refused a socket: {data[:40]!r}")
            self.opened.set_result(None)
            at = end + 4
        while self.opened.done() and len(data) - at >= 2:
            opcode, size, start = data[at], data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            at = start + size
            if opcode == _TEXT:
                self.text_received(data[start:at])
            elif opcode == _TEXT | _COMPRESSED and self._offer:
                inflate = zlib.decompressobj(-zlib.MAX_WBITS).decompress
                self.text_received(inflate(data[start:at] + b"\0\0\xff\xff"))
            elif opcode == _PING:
                self.pings += 1
                self.send(data[start:at], _PONG)
            elif opcode == _CLOSE:
                raise Failure(f"A server closed a socket: {int.from_bytes(data[start:at][:2])}")
            else:
                raise Failure(f"A server sent a frame that begins {opcode:#x}")
        self._rest = data[at:]
