"""An HTTP and SOCKS5 proxy on loopback, through which `NAME` is a port of this computer."""

import asyncio
import base64
import struct
from contextlib import suppress
from urllib.parse import urlsplit

NAME = "wordrace.test"


class ForwardProxy:
    """`login` is the `user:password` that it asks for. It tells the two kinds by the first byte."""

    def __init__(self, login=None, tls=None):
        self._login, self._tls = login, tls
        self._writers = []
        self.carried = 0

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        self.address = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, EOFError):
            first = await reader.readexactly(1)
            greet = self._socks if first == b"\x05" else self._http
            host, port, opening = await greet(first, reader, writer)
            if host == NAME:
                self.carried += 1
                from_target, target = await asyncio.open_connection("127.0.0.1", port)
                self._writers.append(target)
                target.write(opening)
                await asyncio.gather(_copy(reader, target), _copy(from_target, writer))
        writer.close()

    async def _http(self, first, reader, writer):
        head = first + await reader.readuntil(b"\r\n\r\n")
        method, target, _ = head.decode().split(" ", 2)
        if self._login and base64.b64encode(self._login.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Sign In\r\nContent-Length: 0\r\n\r\n")
            raise EOFError
        if method == "CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            target, head = f"//{target}", b""
        url = urlsplit(target)
        return url.hostname, url.port, head

    async def _socks(self, _, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        await counted()
        writer.write(b"\x05\x02" if self._login else b"\x05\x00")
        if self._login:
            await reader.readexactly(1)
            right = b":".join([await counted(), await counted()]) == self._login.encode()
            writer.write(b"\x01\x00" if right else b"\x01\x01")
        if await reader.readexactly(4) != b"\x05\x01\x00\x03":  # connect, by name
            raise EOFError
        host, (port,) = await counted(), struct.unpack("!H", await reader.readexactly(2))
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        return host.decode(), port, b""


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
    writer.close()
