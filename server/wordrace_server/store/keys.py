"""The name of every key: `PREFIX{TAG}:KIND:ID`. Stored data depends on all of this."""

from zlib import crc32

#: Records that must change together share one of these hash tags, and so one cluster slot.
PARTITIONS = 64

#: The id of the one quick-match queue.
QUEUE = "QUEUE"


def partition(id: str) -> int:
    return crc32(id.encode()) % PARTITIONS


# A rating, its rival's and the ladder change in one commit; so do the queue and its outcomes.
_FIXED_TAGS = {"rating": "ratings", "ladder": "ratings", "matched": str(partition(QUEUE))}


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def of(self, kind: str, id: str) -> str:
        return f"{self.prefix}{{{_FIXED_TAGS.get(kind) or partition(id)}}}:{kind}:{id}"

    def due(self, number: int) -> str:
        """A partition's timers: `game:ID` and `job:ID`, scored by when they are due."""
        return f"{self.prefix}{{{number}}}:due:"

    def pattern(self, kind: str) -> str:
        return f"{self.prefix}{{*}}:{kind}:*"

    def parse(self, key: str) -> tuple[str, str]:
        """The kind and id of a key."""
        _, kind, id = key.removeprefix(self.prefix).split(":", 2)
        return kind, id
