"""The commonest WebSocket frames. The library reads all others, and judges whatever is wrong."""

from functools import partial
from struct import pack

from websockets.frames import apply_mask  # type: ignore[attr-defined]

PING = b"\x89\x00"

_WHOLE_TEXT, _MASKED = 0x81, 0x80
#: In place of a payload's size, these say that it follows in two bytes, or in eight.
_TWO_BYTES, _EIGHT_BYTES = 126, 127
#: The head of a text frame, from the size of its payload: under 126, under 2**16, or any.
SHORT_HEAD = partial(pack, "!BB", _WHOLE_TEXT)
MEDIUM_HEAD = partial(pack, "!BBH", _WHOLE_TEXT, _TWO_BYTES)
LONG_HEAD = partial(pack, "!BBQ", _WHOLE_TEXT, _EIGHT_BYTES)


def lone_text(data: bytes) -> bytes | None:
    """The payload, if this is one short text message from a client and nothing else."""
    size = len(data) - 6
    if 0 <= size < _TWO_BYTES and data[0] == _WHOLE_TEXT and data[1] == _MASKED + size:
        return apply_mask(data[6:], data[2:6])
    return None


def are_whole_frames(data: bytes) -> bool:
    """Whether a client's bytes, which begin with a frame, end with one too."""
    at = 0
    while at + 6 <= len(data):
        size = data[at + 1] - _MASKED
        if size == _TWO_BYTES:
            size = 2 + int.from_bytes(data[at + 2 : at + 4])
        elif not 0 <= size < _TWO_BYTES:
            return False
        at += 6 + size
    return at == len(data)
