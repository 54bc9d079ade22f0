"""The formats of a stored type. An older one is upgraded when it is read."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from wordrace.refusals import Unavailable

T = TypeVar("T")

#: Turns the plain JSON value of one format into that of the next.
Upgrade = Callable[[Any], Any]


class NewerFormat(Unavailable):
    """A node cannot read, and so never rewrites, what a newer one has stored."""


class Formats(Generic[T]):
    """Formats count from 1, and each of `upgrades` leads to the next."""

    def __init__(self, type: type[T] | Any, upgrades: Sequence[Upgrade] = ()) -> None:
        self.latest = 1 + len(upgrades)
        self.decode_latest: Callable[[Any], T] = msgspec.json.Decoder(type).decode
        self._upgrades = upgrades

    def decode(self, json: bytes | msgspec.Raw, format: int) -> T:
        if self.known(format) < self.latest:
            value = msgspec.json.decode(json)
            for upgrade in self._upgrades[format - 1 :]:
                value = upgrade(value)
            json = msgspec.json.encode(value)
        return self.decode_latest(json)

    def known(self, format: int) -> int:
        if format > self.latest:
            raise NewerFormat(
                "This needs a newer version of the server. Try again in a moment",
                reason="newer_format",
            )
        return format
