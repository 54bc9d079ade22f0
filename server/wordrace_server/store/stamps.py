"""A stamp names one version of a document: 8 hex digits that count its commits, then 16 random.

The count orders pushes. The rest makes the stamp unique, since a failover can hand out a count
twice.
"""

from random import getrandbits

STAMP_BYTES = 24
ABSENT = b""

_COUNT_BYTES = 8


def next_stamp(stamp: bytes) -> bytes:
    return b"%08x%016x" % (int(stamp[:_COUNT_BYTES] or b"0", 16) + 1, getrandbits(64))


def is_later(stamp: bytes, than: bytes) -> bool:
    return stamp[:_COUNT_BYTES] > than[:_COUNT_BYTES]
