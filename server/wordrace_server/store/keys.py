"""The name of every key: `PREFIX{TAG}:KIND:ID`. Stored data depends on all of this."""

from zlib import crc32

#: Records that must change together share one of these hash tags, and so one cluster slot.
PARTITIONS = 64

#: The kind of a partition's timers: a sorted set of `KIND:ID`, scored by when each is due.
DUE = "due"


def partition(id: str) -> int:
    return crc32(id.encode()) % PARTITIONS


#: An id in each partition.
ONE_ID_EACH = sorted({partition(str(n)): str(n) for n in range(1000)}.values())


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def of(self, tag: int | str, kind: str, id: str) -> str:
        return f"{self.prefix}{{{tag}}}:{kind}:{id}"

    def due(self, number: int) -> str:
        return self.of(number, DUE, "")

    def pattern(self, kind: str) -> str:
        return self.of("*", kind, "*")

    def parse(self, key: str) -> tuple[str, str]:
        """The kind and id of a key."""
        _, kind, id = key.removeprefix(self.prefix).split(":", 2)
        return kind, id
