import asyncio
import inspect

import pytest
import uvicorn
from litestar import Litestar
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

from tests.support.waiting import eventually
from wordrace_server.realtime.protocol import SocketProtocol

#: uvicorn documents no part of this class. These are the parts that protocol.py depends on.
OVERRIDDEN = {
    "connection_lost",
    "connection_made",
    "data_received",
    "handle_connect",
    "handle_pong",
    "pause_writing",
    "resume_writing",
    "send_receive_event_to_app",
    "shutdown",
    "start_keepalive",
}
USED = {
    "close_sent",
    "conn",
    "curr_msg_data_type",
    "frames",
    "loop",
    "queue",
    "read_paused",
    "transport",
    "writable",
}
SET_BY_A_HANDSHAKE = {"response", "scope"}


def parameters(function):
    return list(inspect.signature(function).parameters)


async def test_the_private_parts_of_uvicorn_that_it_uses():
    config = uvicorn.Config(Litestar(logging_config=None), log_config=None)
    theirs = WebSocketsSansIOProtocol(config, ServerState(), {})
    names = {*dir(theirs), *theirs.handle_connect.__code__.co_names}
    gone = (OVERRIDDEN | USED | SET_BY_A_HANDSHAKE) - names
    assert not gone, f"protocol.py needs {sorted(gone)} of uvicorn's WebSocketsSansIOProtocol"

    ours = {name for name in vars(SocketProtocol) if not name.startswith("__")}
    assert ours & {*dir(theirs)} == OVERRIDDEN, (
        "protocol.py hides a name of uvicorn's that is not listed"
    )
    for name in OVERRIDDEN:
        mine, original = (getattr(kind, name) for kind in (SocketProtocol, type(theirs)))
        assert parameters(mine) == parameters(original), f"uvicorn has changed {name}"


async def test_a_text_of_any_size_is_one_frame(ends):
    texts = ["x" * size for size in (0, 125, 126, 2**16 - 1, 2**16)] + ["é" * 63]
    for text in texts:
        ends.line.write(text.encode())
    assert await ends.received() == texts


@pytest.mark.parametrize(
    ("offer", "compressed"),
    [
        ({"client_max_window_bits": True}, True),
        ({"client_max_window_bits": 10, "server_max_window_bits": 9}, True),
        ({"client_max_window_bits": True, "server_max_window_bits": 8}, False),
        ({"client_max_window_bits": None}, False),
    ],
    ids=["Chromium", "small windows", "too small for zlib", "Safari"],
)
async def test_long_texts_are_compressed_for_those_who_can_take_it(open_socket, offer, compressed):
    ends = await open_socket(extensions=[ClientPerMessageDeflateFactory(**offer)])
    texts = [" ".join(map(str, range(600))) * times for times in (1, 3, 3, 1)]
    sizes = []
    for text in texts:
        ends.line.write(text.encode())
        sizes.append(len(ends.line._unsent[-1]))
    assert await ends.received() == texts
    assert [size < len(text) for size, text in zip(sizes, texts, strict=True)] == [
        False,
        compressed,
        compressed,
        False,
    ]
    for text in ("guess", "guess", texts[0], "guess"):
        await ends.client.send(text)
        assert (await ends.line.receive())["text"] == text


@pytest.mark.parametrize(
    ("message", "as_text", "text"),
    [
        ("größe", None, "größe"),
        ([b"gr\xc3", b"\xb6\xc3\x9fe"], True, "größe"),
        (b"{}", None, None),
        (b"\xff", True, None),
    ],
    ids=["text", "fragments", "binary", "not UTF-8"],
)
async def test_a_message_is_text_or_else_none(ends, message, as_text, text):
    await ends.client.send(message, text=as_text)
    assert await ends.line.receive() == {"type": "websocket.receive", "text": text}


async def test_the_rest_of_a_frame_is_never_taken_for_a_message(ends):
    inner = Frame(Opcode.TEXT, b"inner").serialize(mask=True)
    ends.line.data_received(bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0]))
    ends.line.data_received(inner)
    await ends.client.send("next")
    assert (await ends.line.receive())["text"] is None
    assert (await ends.line.receive())["text"] == "next"


async def test_a_message_in_the_middle_of_another_closes_the_socket(ends):
    for fin in (False, True):
        ends.line.data_received(Frame(Opcode.TEXT, b"part", fin).serialize(mask=True))
    await ends.client.wait_closed()
    assert ends.client.close_code == 1002


async def test_what_was_written_goes_out_before_a_shutdown(ends):
    ends.line.write(b"last")
    ends.line.shutdown()
    assert await ends.client.recv() == "last"


async def test_reading_stops_while_messages_wait_and_none_is_lost(ends):
    for number in range(20):
        await ends.client.send(str(number))
    await eventually(lambda: not ends.line.transport.is_reading())
    await ends.client.send("20")
    assert [int((await ends.line.receive())["text"]) for _ in range(21)] == [*range(21)]


async def test_compressed_messages_are_inflated_only_as_fast_as_they_are_read(open_socket):
    ends = await open_socket(compression="deflate")
    texts = [f"{number:60000}" for number in range(300)]
    frames = (Frame(Opcode.TEXT, text.encode()) for text in texts)
    deflating = ends.client.protocol.extensions
    ends.line.data_received(b"".join(f.serialize(mask=True, extensions=deflating) for f in frames))
    await ends.client.send("short")
    for text in (*texts, "short"):
        assert len(ends.line.queue._events) < 16
        assert (await ends.line.receive())["text"] == text


async def test_the_limit_on_a_message_holds_for_what_it_inflates_to(open_socket):
    ends = await open_socket(compression="deflate")
    await ends.client.send(" " * (ends.line.config.ws_max_size + 1))
    await ends.client.wait_closed()
    assert ends.client.close_code == 1009


async def test_it_is_congested_until_the_client_catches_up(ends):
    ends.congest()
    told = asyncio.Event()
    ends.line.on_drain = told.set
    drained = asyncio.create_task(ends.line.drained())
    await asyncio.sleep(0)
    assert not drained.done()
    await ends.catch_up()
    await eventually(lambda: drained.done() and told.is_set() and not ends.line.congested)


async def test_a_client_that_does_not_read_cannot_hold_up_a_shutdown(ends):
    ends.congest()
    ends.line.shutdown()
    await asyncio.wait_for(ends.line.drained(), 30)
