"""The commonest WebSocket frames. The library reads all others, and judges whatever is wrong."""

import zlib
from functools import partial
from struct import pack

from websockets.frames import apply_mask  # type: ignore[attr-defined]

from wordrace_server.realtime.compression import FLUSHED

PING = b"\x89\x00"

#: The first byte of a whole text message, as it is and compressed.
TEXT, DEFLATED = 0x81, 0xC1
_MASKED = 0x80
#: In place of a payload's size, these say that it follows in two bytes, or in eight.
_TWO_BYTES, _EIGHT_BYTES = 126, 127
#: The head of a frame of each kind, from the size of its payload: under 126, under 2**16, or any.
HEADS = {
    kind: (
        partial(pack, "!BB", kind),
        partial(pack, "!BBH", kind, _TWO_BYTES),
        partial(pack, "!BBQ", kind, _EIGHT_BYTES),
    )
    for kind in (TEXT, DEFLATED)
}
#: A short frame that inflates to this much is left to the library, which knows the limit.
_MOST_INFLATED = 1024


def lone_text(data: bytes, may_be_deflated: bool = False) -> bytes | None:
    """The text, if this is one short text message from a client and nothing else."""
    size = len(data) - 6
    if not (0 <= size < _TWO_BYTES and data[1] == _MASKED + size):
        return None
    payload = apply_mask(data[6:], data[2:6])
    if data[0] == TEXT:
        return payload
    if data[0] != DEFLATED or not may_be_deflated:
        return None
    try:
        text = zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + FLUSHED, _MOST_INFLATED)
    except zlib.error:
        return None
    return text if len(text) < _MOST_INFLATED else None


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
