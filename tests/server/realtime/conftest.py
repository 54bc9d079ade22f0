import asyncio
import socket
from contextlib import ExitStack

import pytest
import uvicorn
from websockets.asyncio.client import connect

from wordrace_server.realtime import protocol
from wordrace_server.realtime.keepalive import Keepalive
from wordrace_server.realtime.line import EXTENSION


class Ends:
    """Both ends of a real socket: the server's `line`, and its `client`."""

    def __init__(self, line, client):
        self.line, self.client = line, client

    def congest(self):
        """The client stops reading, and is sent more than the kernel can hold."""
        self.client.transport.pause_reading()
        sending = self.line.transport.get_extra_info("socket")
        sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**17)
        self.line.write(b" " * 2**23)
        protocol._flush([self.line])
        assert self.line.congested

    async def catch_up(self):
        self.client.transport.resume_reading()
        assert (await self.client.recv()).isspace()

    async def received(self):
        """Everything that the line has written since the last call."""
        self.line.write(b"end")
        texts = []
        while (text := await self.client.recv()) != "end":
            texts.append(text)
        return texts


@pytest.fixture
async def open_socket(monkeypatch):
    """Connects to uvicorn, in this process, whose application only accepts the socket."""
    monkeypatch.setattr(protocol, "_keepalive", Keepalive())  # a wheel turns on one loop
    accepted, over = asyncio.Queue(), asyncio.Event()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        accepted.put_nowait(scope["extensions"].get(EXTENSION))
        await over.wait()

    async def open_socket(**options):
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        usual = {"ping_interval": None, "max_size": None, "max_queue": None, "compression": None}
        client = await connect(url, proxy=None, **usual | options)
        stack.callback(client.transport.abort)
        line = await accepted.get()
        assert line, "uvicorn no longer calls handle_connect before it runs the application"
        return Ends(line, client)

    options = {"lifespan": "off", "log_config": None, "ws_per_message_deflate": False}
    options |= {"http": protocol.HttpProtocol, "ws": protocol.SocketProtocol}
    server = uvicorn.Server(uvicorn.Config(app, **options))
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    with ExitStack() as stack:
        yield open_socket
    over.set()
    server.should_exit = True
    await serving


@pytest.fixture
async def ends(open_socket):
    return await open_socket()
