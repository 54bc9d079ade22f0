"""A stored document: `STAMP FORMAT JSON`.

A stamp is 8 hex digits that count the document's commits, then 16 random ones. The count orders
pushes. The rest makes the stamp unique, since a failover can hand out a count twice.
"""

from random import getrandbits
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from wordrace.refusals import Unavailable

T = TypeVar("T")

FORMAT = 1
STAMP_BYTES = 24
COUNT_BYTES = 8
ABSENT = b""

_FORMAT_MARK = b" %d " % FORMAT
_HEADER_BYTES = STAMP_BYTES + len(_FORMAT_MARK)
_encode = msgspec.json.Encoder().encode


class NewerFormat(Unavailable):
    """A node cannot read, and so never rewrites, what a newer one has stored."""

    def __init__(self) -> None:
        super().__init__("This needs a newer version of the server. Try again in a moment")


class Kind(Generic[T]):
    """The documents of one type, whose keys carry `name`."""

    def __init__(self, name: str, type: type[T] | Any) -> None:
        self.name = name
        self.decode_json = msgspec.json.Decoder(type).decode

    def decode(self, raw: bytes) -> T:
        value: T = self.decode_json(payload(raw))
        return value

    def read(self, key: str, raw: bytes | None) -> "Read[T]":
        return Read(key, raw[:STAMP_BYTES], self.decode(raw)) if raw else Read(key, ABSENT, None)


class Read(NamedTuple, Generic[T]):
    """A document as it was read. An absent one has no value."""

    key: str
    stamp: bytes
    value: T | None


def payload(raw: bytes) -> bytes:
    if not raw.startswith(_FORMAT_MARK, STAMP_BYTES):
        raise NewerFormat
    return raw[_HEADER_BYTES:]


def next_stamp(stamp: bytes) -> bytes:
    return b"%08x%016x" % (int(stamp[:COUNT_BYTES] or b"0", 16) + 1, getrandbits(64))


def encode(stamp: bytes, value: object) -> bytes:
    return stamp + _FORMAT_MARK + _encode(value)
