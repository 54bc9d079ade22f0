"""A socket without the SDK, for clients that behave as the SDK never would."""

import json
import socket
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from wordrace_client import Client

#: Their replies come to several times what the buffers between a node and a client hold.
BACKLOG = 500


@asynccontextmanager
async def greeted(node, sock=None, **hello):
    websocket = await connect(node.ws_url, sock=sock, proxy=None, ping_interval=None)
    try:
        await websocket.send(json.dumps({"type": "hello", **hello}))
        assert json.loads(await websocket.recv())["type"] == "welcome"
        yield websocket
    finally:
        websocket.transport.abort()


@asynccontextmanager
async def not_reading(node, game):
    """A spectator who has asked for `BACKLOG` views, and reads none until the test resumes it."""
    narrow = socket.socket()
    # The node's kernel sizes its buffer by the segment, which on loopback would make it megabytes.
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", node.port))
    async with greeted(node, narrow) as websocket:
        websocket.transport.pause_reading()
        for ref in range(BACKLOG):
            await websocket.send(json.dumps({"type": "watch", "game": game, "ref": ref}))
        # A node serves its sockets in turn. Once it has answered as many commands of a later one,
        # it has sent this one all that it can.
        async with Client(node.url) as reader:
            for _ in range(BACKLOG):
                await reader.watch(game)
        yield websocket
