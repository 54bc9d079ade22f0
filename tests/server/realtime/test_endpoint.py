import asyncio

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.programs import REPOSITORY


async def test_hello_comes_first_and_soon(wire, server):
    peer, watcher = await wire.open(server), await wire.hello(server)
    assert await peer.refused("ping") == "unauthorized"
    assert await peer.refused("hello", token="nonsense") == "unauthorized"
    assert await peer.refused("hello", name="") == "bad_request"
    assert await watcher.refused("create") == await watcher.refused("queue") == "unauthorized"
    await asyncio.wait_for(peer.socket.wait_closed(), 30)
    assert peer.socket.close_code == 4408
    with pytest.raises(ConnectionClosed, match="1009"):
        await watcher.ask("ping", padding="x" * 70_000)


@pytest.mark.parametrize(
    ("frame", "code"),
    [(b"\x81\x02{}", 1002), (b"\x88\x83\0\0\0\0\x03\xe8\xff", 1007)],
    ids=["no mask", "a close reason that is not UTF-8"],
)
async def test_a_broken_frame_closes_with_a_documented_code(wire, server, frame, code):
    peer = await wire.hello(server)
    peer.socket.transport.write(frame)
    await peer.socket.wait_closed()
    assert peer.socket.close_code == code
    assert f"\n| {code} | " in (REPOSITORY / "docs/reference/protocol.md").read_text()


async def test_a_browser_must_come_from_this_origin(wire, server):
    assert (await (await wire.open(server, origin=server.url)).ask("hello"))["type"] == "welcome"
    for origin in ("https://other.example", "null", server.url + "0"):
        with pytest.raises(InvalidStatus, match="403"):
            await wire.open(server, origin=origin)
