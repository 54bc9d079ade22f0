"""Who meets whom in quick match. Pure: each node runs it on the stored queue, and commits.

A node pairs two of its own entries at once. For a rival on another node it only asks, and that
node makes the match, so nobody is matched after they have gone, even with their node.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from wordrace_server.store.records import QueueEntry

#: Ratings may differ by this much at once, and by `_WIDEST` more as patience runs out; then by any.
_NARROWEST, _WIDEST = 150, 600
#: A node that has not confirmed within this long is taken to be dead or frozen.
ANSWER_MS = 1500

Pair = tuple[QueueEntry, QueueEntry | None]


def merge(
    entries: Iterable[QueueEntry],
    own: dict[str, QueueEntry],
    node: str,
    alive: Callable[[str], bool],
) -> dict[str, QueueEntry]:
    """The stored entries by player, corrected by who waits here and by which nodes live."""
    merged = {}
    for entry in entries:
        id = entry.player.id
        holders = {holder for holder in entry.holders if holder[0] != node and alive(holder[0])}
        mine = own.get(id)
        if mine and mine.dictionary != entry.dictionary:
            if not holders or mine.since > entry.since:
                continue  # a player waits only for the dictionary that they asked for last
        elif mine:
            if not holders or mine.house_bot or node not in entry.nodes:
                entry = replace(entry, bots=mine.bots, house_bot=mine.house_bot)
            entry = replace(entry, silent=False)
            holders.update(mine.holders)
        if holders:
            merged[id] = replace(entry, holders=tuple(sorted(holders)))
    return merged | {id: entry for id, entry in own.items() if id not in merged}


def pair(entries: dict[str, QueueEntry], node: str, now: int, patience_ms: int) -> list[Pair]:
    """Take the pairs that `node` can make out of `entries`. A rival of None means a house bot."""
    pairs: list[Pair] = []

    def take(entry: QueueEntry, rival: QueueEntry | None) -> None:
        pairs.append((entry, rival))
        del entries[entry.player.id]
        if rival:
            del entries[rival.player.id]

    for id in list(entries):
        if (asker := entries.get(id)) is None or asker.asked is None:
            continue
        rival = entries.get(asker.asked)
        late = now - asker.asked_at > ANSWER_MS
        if rival and not late and node in rival.nodes and _willing(asker, rival):
            take(asker, rival)
        elif rival is None or late:
            entries[id] = replace(asker, asked=None, asked_at=0)
            if rival and node not in rival.nodes:
                entries[rival.player.id] = replace(rival, silent=True)

    busy = {id for t in entries.values() if t.asked for id in (t.player.id, t.asked)}
    for id in list(entries):
        entry = entries.get(id)
        if entry is None or node not in entry.nodes or id in busy:
            continue
        free = [t for other, t in entries.items() if other != id and other not in busy]
        rivals = [t for t in free if not t.silent and _suits(entry, t, now, patience_ms)]
        if rivals:
            rival = _closest(entry, rivals)
            if node in rival.nodes:
                take(entry, rival)
            else:
                entries[id] = replace(entry, asked=rival.player.id, asked_at=now)
                busy |= {id, rival.player.id}
        elif entry.house_bot or (entry.player.bot and _out_of_patience(entry, now, patience_ms)):
            take(entry, None)
    return pairs


def _closest(entry: QueueEntry, rivals: list[QueueEntry]) -> QueueEntry:
    return min(rivals, key=lambda t: (t.player.bot != entry.player.bot, abs(t.skill - entry.skill)))


def _willing(one: QueueEntry, other: QueueEntry) -> bool:
    if one.house_bot or other.house_bot or one.dictionary != other.dictionary:
        return False
    return one.player.bot == other.player.bot or (other.bots if one.player.bot else one.bots)


def _suits(one: QueueEntry, other: QueueEntry, now: int, patience_ms: int) -> bool:
    waited = max(_waited(one, now, patience_ms), _waited(other, now, patience_ms))
    close = waited >= 1 or abs(one.skill - other.skill) <= _NARROWEST + _WIDEST * waited
    return close and _willing(one, other)


def _out_of_patience(entry: QueueEntry, now: int, patience_ms: int) -> bool:
    return _waited(entry, now, patience_ms) >= 1


def _waited(entry: QueueEntry, now: int, patience_ms: int) -> float:
    """The share of its patience that an entry has used. A bot has a fifth of a person's."""
    return (now - entry.since) * (5 if entry.player.bot else 1) / patience_ms
