"""`permessage-deflate` for the views of a crowd, which shrink to between a fourth and an eighth.

Each message is compressed by itself. A compressor that remembered the last would more than double
a socket's memory.
"""

import zlib
from functools import lru_cache

from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

#: A smaller message, such as the view of a duel, fills a packet or two and is sent as it is.
LEAST_BYTES = 2500
#: Bytes can inflate a thousandfold, so a client's are taken this many at a time.
INFLATED_AT_ONCE = 256
#: Every flush ends in these bytes, which the protocol leaves off the end of a message.
FLUSHED = b"\0\0\xff\xff"

#: Safari offers compression too, but many of its versions then drop the connection. Unlike Chromium
#: and the common libraries, it does not offer `client_max_window_bits`.
TERMS = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    client_max_window_bits=zlib.MAX_WBITS,
    require_client_max_window_bits=True,
)


@lru_cache(maxsize=4)  # spectators are all sent the same
def deflate(text: bytes, window_bits: int) -> bytes:
    # Rows repeat within a few hundred bytes, and smaller tables are quicker to set up.
    compressor = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=-min(window_bits, 13), memLevel=6)
    return (compressor.compress(text) + compressor.flush(zlib.Z_SYNC_FLUSH)).removesuffix(FLUSHED)
