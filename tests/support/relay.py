"""A TCP relay to a test's own server, which can lose, hold back or add what goes through it."""

import asyncio
import json
import struct
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(eq=False)
class _Pair:
    client: asyncio.StreamWriter
    server: asyncio.StreamWriter
    losing_from: bytes | None = None
    socket: bool = False


class Relay:
    def __init__(self, server_url, tls=None):
        self._tls = tls
        self._port = urlsplit(server_url).port
        self._pairs = set()
        self.refusing = False
        self.lost = b""
        """What the server sent and no client got."""
        self.sockets_opened = 0

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        scheme = "https" if self._tls else "http"
        self.url = f"{scheme}://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def lose_replies(self, beginning_with=b""):
        """On the connections that are open now, from the first reply that holds these bytes."""
        for pair in self._pairs:
            pair.losing_from = beginning_with

    def release(self):
        """Deliver what was lost after all, as a connection that was only slow would."""
        [pair] = [pair for pair in self._pairs if pair.losing_from is not None]
        pair.client.write(self.lost)
        pair.losing_from = None

    def cut(self):
        for pair in self._pairs:
            pair.client.transport.abort()
            pair.server.transport.abort()

    def hang_up(self, code):
        self.inject(struct.pack("!H", code), opcode=8)
        for pair in self._pairs:
            pair.client.close()

    def inject(self, message, opcode=1):
        """Send a frame to each client, as if the server had."""
        data = message if isinstance(message, bytes) else json.dumps(message).encode()
        size = bytes([len(data)]) if len(data) < 126 else struct.pack("!BH", 126, len(data))
        for pair in self._pairs:
            if pair.socket:
                pair.client.write(bytes([0x80 | opcode]) + size + data)

    async def _serve(self, from_client, client):
        try:
            if self.refusing:
                raise ConnectionRefusedError
            from_server, server = await asyncio.open_connection("127.0.0.1", self._port)
        except OSError:
            client.transport.abort()
            return
        pair = _Pair(client, server)
        self._pairs.add(pair)
        await asyncio.gather(self._up(from_client, pair), self._down(from_server, pair))
        self._pairs.discard(pair)

    async def _up(self, reader, pair):
        with suppress(OSError):
            while data := await reader.read(65536):
                if data.startswith(b"GET /v1/ws "):
                    pair.socket = True
                    self.sockets_opened += 1
                pair.server.write(data)
        pair.server.close()

    async def _down(self, reader, pair):
        with suppress(OSError):
            while data := await reader.read(65536):
                if pair.losing_from is not None and pair.losing_from in data:
                    pair.losing_from = b""
                    self.lost += data
                else:
                    pair.client.write(data)
        pair.client.close()
