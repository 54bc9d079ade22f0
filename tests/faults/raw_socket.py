"""A socket without the SDK, for clients that behave as the SDK never would."""

import json
import socket
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

#: The replies to these come to about twice what the buffers between a node and a client hold.
REFS = range(10**15, 10**15 + 7000)


@asynccontextmanager
async def greeted(node, sock=None, **hello):
    websocket = await connect(
        node.ws_url, sock=sock, proxy=None, ping_interval=None, write_limit=2**22
    )
    try:
        await websocket.send(json.dumps({"type": "hello", **hello}))
        assert json.loads(await websocket.recv())["type"] == "welcome"
        yield websocket
    finally:
        websocket.transport.abort()


@asynccontextmanager
async def not_reading(node, game):
    """A spectator who has sent a `watch`, many pings and a `watch`, and reads no reply."""
    narrow = socket.socket()
    # The node's kernel sizes its buffer by the segment, which on loopback would make it megabytes.
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", node.port))
    async with greeted(node, narrow) as websocket:
        websocket.transport.pause_reading()
        await _send_backlog(websocket, game)
        # A node serves its sockets in turn. Once it has answered as many commands of a later one,
        # it has sent this one all that it can.
        async with greeted(node) as reading:
            await _send_backlog(reading, game)
            await backlog_replies(reading)
        yield websocket


async def backlog_replies(websocket):
    replies = []
    while len(replies) < len(REFS):
        if "ref" in (message := json.loads(await websocket.recv())):
            replies.append(message)
    return replies


async def _send_backlog(websocket, game):
    for ref in REFS:
        watch = ref in (REFS[0], REFS[-1])
        command = {"type": "watch", "game": game} if watch else {"type": "ping"}
        await websocket.send(json.dumps(command | {"ref": ref}))
