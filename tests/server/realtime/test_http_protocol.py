import asyncio
import inspect
import json
import re
import socket

import pytest
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.server import ServerState

from tests.support.waiting import eventually
from wordrace_server.realtime.protocol import (
    MAX_HEAD_BYTES,
    MAX_HEADERS,
    REQUEST_SECONDS,
    HttpProtocol,
)

#: uvicorn documents no part of these classes. These are the parts that protocol.py depends on.
OVERRIDDEN = {
    *("connection_made", "connection_lost", "data_received", "handle_websocket_upgrade"),
    *("on_message_begin", "on_headers_complete", "on_body", "on_message_complete"),
    "on_response_complete",
}
USED = {
    *("cycle", "headers", "loop", "parser", "pipeline", "timeout_keep_alive", "transport"),
    *("_should_upgrade", "_unset_keepalive_if_required"),
}
USED_OF_A_CYCLE = {
    "disconnected",
    "more_body",
    "response_complete",
    "response_started",
    "waiting_for_100_continue",
}

IDLE_SECONDS = 75
GET = b"GET /healthz HTTP/1.1\r\n"
CHUNKED = b"POST /v1/players HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"


async def test_the_private_parts_of_uvicorn_that_it_uses():
    theirs = HttpToolsProtocol(uvicorn.Config(Site().app, log_config=None), ServerState(), {})
    assert {*dir(theirs)} >= USED
    assert {*RequestResponseCycle.__init__.__code__.co_names} >= USED_OF_A_CYCLE
    assert {n for n in vars(HttpProtocol) if not n.startswith("__")} & {*dir(theirs)} == OVERRIDDEN
    for name in OVERRIDDEN:
        mine, original = (getattr(kind, name) for kind in (HttpProtocol, HttpToolsProtocol))
        assert [*inspect.signature(mine).parameters] == [*inspect.signature(original).parameters]


def head(size):
    return (GET + b"Connection: close\r\nX: ").ljust(size - 4, b"x") + b"\r\n\r\n"


async def answer(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request)
    await writer.drain()
    headers, _, body = (await asyncio.wait_for(reader.read(), 20)).partition(b"\r\n\r\n")
    writer.close()
    status = int(headers.split()[1])
    assert (b"application/problem+json" in headers) == (status != 200)
    return status, json.loads(body).get("reason")


async def test_a_head_has_a_limit_in_whatever_part_it_is_long(server):
    assert await answer(server, head(MAX_HEAD_BYTES)) == (200, None)
    for request in [
        head(MAX_HEAD_BYTES + 1),
        head(8_000_000),
        b"GET /" + b"x" * 100_000,
        GET + b"A: b\r\n" * 10_000,
        CHUNKED + b"2\r\n{}\r\n0\r\nTrailer: " + b"x" * 100_000,
    ]:
        assert await answer(server, request) == (431, "head_too_large")
    assert await answer(server, b"hello\r\n\r\n") == (400, "not_http")
    assert await answer(server, CHUNKED + b"no size\r\n") == (400, "not_http")


HANDSHAKE = (
    b"GET /v1/ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.mark.parametrize(("start", "status"), [(GET, b"200"), (HANDSHAKE, b"101")])
async def test_a_page_and_a_socket_take_the_same_heads(server, start, status):
    def with_cookies(size):
        return (start + b"Cookie:a=\xc3\xa9").ljust(size - 4, b"x") + b"\r\n\r\n"

    def with_headers(count):
        return start + b"A: b\r\n" * (count - start.count(b": ")) + b"\r\n"

    def with_query(size):
        return start.replace(b" HTTP", b"?" + b"x" * (size - len(start) - 3) + b" HTTP") + b"\r\n"

    for make, most, reason in [
        (with_cookies, MAX_HEAD_BYTES, "head_too_large"),
        (with_query, MAX_HEAD_BYTES, "head_too_large"),
        (with_headers, MAX_HEADERS, "too_many_headers"),
    ]:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(make(most))
        assert (await reader.readline()).split()[1] == status
        writer.close()
        assert await answer(server, make(most + 1)) == (431, reason)


H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
NEW_PLAYER = b"POST /v1/players HTTP/1.1\r\n" + H2C
SIZED = b'Content-Length: 14\r\n\r\n{"name":"Ada"}'
IN_CHUNKS = b'Transfer-Encoding: chunked\r\n\r\n8\r\n{"name":\r\n6\r\n"Bob"}\r\n0\r\n\r\n'


@pytest.mark.parametrize("packet", [1, 7, 10_000])
async def test_a_request_that_offers_http2_keeps_its_body(server, packet):
    requests = [
        NEW_PLAYER + SIZED,
        GET + H2C + b"\r\n",
        NEW_PLAYER + IN_CHUNKS,
        NEW_PLAYER + b"Expect: 100-continue\r\n" + SIZED,
        NEW_PLAYER.replace(b"Connection: ", b"Connection: close, ") + IN_CHUNKS,
    ]
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    sent = b"".join(requests)
    for at in range(0, len(sent), packet):
        writer.write(sent[at : at + packet])
        await asyncio.sleep(0.001)  # so that each is a packet
    answers = await asyncio.wait_for(reader.read(), 20)
    writer.close()
    assert re.findall(rb"HTTP/1.1 ([^1]\d+)", answers) == [b"201", b"200", b"201", b"201", b"201"]
    assert re.findall(rb'"name":"(\w+)"', answers) == [b"Ada", b"Bob", b"Ada", b"Bob"]


async def test_connect_is_not_parsed_again_and_again(server):
    request = b"CONNECT /healthz HTTP/1.1\r\nConnection: close, Upgrade\r\nUpgrade: h2c\r\n\r\n"
    assert (await answer(server, request))[0] == 405


class Site:
    """uvicorn in this process, and one connection to it."""

    def __init__(self):
        self.go_on = asyncio.Event()

    async def app(self, scope, receive, send):
        while scope["path"] != "/early" and (await receive()).get("more_body"):
            pass
        if scope["path"] == "/slow":
            await self.go_on.wait()
        body = b"x" * 2**24 * (scope["path"] == "/large")
        headers = [(b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def answered(self):
        return await asyncio.wait_for(self.reader.readuntil(b"\r\n\r\n"), 20)


@pytest.fixture
async def site(loop_clock):
    site, listener = Site(), socket.create_server(("127.0.0.1", 0))
    options = {"lifespan": "off", "log_config": None, "timeout_keep_alive": IDLE_SECONDS}
    server = uvicorn.Server(
        uvicorn.Config(site.app, http=HttpProtocol, interface="asgi3", **options)
    )
    serving = asyncio.create_task(server.serve([listener]))
    site.reader, site.writer = await asyncio.open_connection(*listener.getsockname())
    site.open = server.server_state.connections
    await eventually(lambda: site.open)
    yield site
    site.writer.transport.abort()
    server.should_exit = True
    await serving


@pytest.mark.parametrize(
    ("sent", "trickle", "seconds"),
    [
        (b"", b"", REQUEST_SECONDS),
        (GET + b"X: ", b"x", REQUEST_SECONDS),
        (b"POST / HTTP/1.1\r\nContent-Length: 999\r\n\r\n", b"x", REQUEST_SECONDS),
        (head(MAX_HEAD_BYTES + 1), b"x", REQUEST_SECONDS),
        (GET + b"\r\n", b"\r\n", IDLE_SECONDS),
        (b"POST /early HTTP/1.1\r\nContent-Length: 999\r\n\r\n", b"x", IDLE_SECONDS),
        (b"GET /large HTTP/1.1\r\n\r\n", b"", IDLE_SECONDS + REQUEST_SECONDS),
    ],
    ids=["silent", "head", "body", "refused", "blank lines", "answered early", "never reads"],
)
async def test_a_connection_that_gets_nowhere_is_closed(site, loop_clock, sent, trickle, seconds):
    site.writer.write(sent)
    for _ in range(seconds // 5 - 2):
        await loop_clock.run(5)
        site.writer.write(trickle)
    assert site.open
    await loop_clock.run(15)
    assert not site.open


async def test_neither_a_slow_server_nor_long_use_closes_it(site, loop_clock):
    for _ in range(3):
        site.writer.write(b"POST / HTTP/1.1\r\nContent-Length: 99999\r\n\r\n" + b"x" * 99999)
        await site.answered()
        await loop_clock.run(REQUEST_SECONDS + 5)
    site.writer.write(b"GET /slow HTTP/1.1\r\n\r\n")
    await loop_clock.run(2 * IDLE_SECONDS)
    site.go_on.set()
    assert b"200 OK" in await site.answered()


async def test_a_socket_outlives_the_time_for_a_request(ends, loop_clock):
    await loop_clock.run(REQUEST_SECONDS + 5)
    assert await ends.received() == []


async def test_only_so_many_requests_may_wait_behind_one(site):
    site.writer.write((GET + b"\r\n") * 50)
    for _ in range(50):
        await site.answered()
    site.writer.write(b"GET /slow HTTP/1.1\r\n\r\n" * 1000)
    try:
        await eventually(lambda: not site.open, timeout=10)
    finally:
        site.go_on.set()
