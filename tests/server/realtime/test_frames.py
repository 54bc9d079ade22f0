import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from wordrace_server.realtime.compression import deflate
from wordrace_server.realtime.frames import are_whole_frames, lone_text


def sent(data, opcode=Opcode.TEXT, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


@given(st.binary(max_size=125))
def test_a_lone_short_text_is_unmasked(data):
    assert lone_text(sent(data)) == data


@pytest.mark.parametrize(
    "data",
    [
        sent(b"x" * 126),
        sent(b"guess")[:-1],
        sent(b"one") + sent(b"two"),
        sent(b"guess", fin=False),
        sent(b"guess", Opcode.BINARY),
        sent(b"guess", mask=False),
        b"\x81",
    ],
    ids=["long", "cut", "two", "fragment", "binary", "unmasked", "one byte"],
)
def test_anything_else_is_left_to_the_library(data):
    assert lone_text(data) is None


def compressed(payload):
    return b"\xc1" + sent(payload)[1:]


@given(st.binary(max_size=100))
def test_a_compressed_text_is_read_only_if_that_was_agreed(data):
    assert lone_text(frame := compressed(deflate(data, 15)), may_be_deflated=True) == data
    assert lone_text(frame) is None


@pytest.mark.parametrize("payload", [b"\xff\xff", deflate(b" " * 10_000, 15)], ids=["bad", "huge"])
def test_a_doubtful_compressed_text_is_left_to_the_library(payload):
    assert len(payload) < 126
    assert lone_text(compressed(payload), may_be_deflated=True) is None


@given(st.lists(st.sampled_from([0, 1, 125, 126, 300]), max_size=4))
def test_whole_frames_end_only_where_a_frame_does(sizes):
    data, ends = b"", [0]
    for size in sizes:
        data += sent(b"x" * size)
        ends.append(len(data))
    assert [at for at in range(len(data) + 1) if are_whole_frames(data[:at])] == ends
