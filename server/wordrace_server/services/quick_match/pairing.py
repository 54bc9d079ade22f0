"""Who meets whom in quick match. Pure: each node runs it on a part of the queue, and commits.

A node pairs two of its own entries at once. For a rival on another node it only asks, and that
node makes the match, so nobody is matched after they have gone, even with their node.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations

from msgspec.structs import replace

from wordrace_server.store.records import QueueEntry

#: Ratings may differ by this much at once, and by `_WIDEST` more as patience runs out; then by any.
_NARROWEST, _WIDEST = 150, 600
#: A node that has not confirmed within this long is taken to be dead or frozen.
ANSWER_MS = 1500
#: A person has this many times the patience of a bot.
_PERSONS_PATIENCE = 5

Pair = tuple[QueueEntry, QueueEntry | None]


def merge(
    entries: Iterable[QueueEntry],
    own: dict[str, QueueEntry],
    node: str,
    holds: Callable[[str, str], bool],
) -> dict[str, QueueEntry]:
    """The stored entries by player, corrected by who waits here and by whose claims still hold."""
    merged = {}
    for entry in entries:
        id = entry.player.id
        holders = {holder for holder in entry.holders if holder[0] != node and holds(*holder)}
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


def pair(
    entries: dict[str, QueueEntry], seekers: Sequence[str], node: str, now: int, patience_ms: int
) -> list[Pair]:
    """Take the pairs that `node` can make for `seekers` out of `entries`.

    `entries` has each seeker's nearest rivals, and anybody that they have asked or been asked by.
    A rival of None means a house bot.
    """
    pairs: list[Pair] = []

    def take(entry: QueueEntry, rival: QueueEntry | None) -> None:
        pairs.append((entry, rival))
        del entries[entry.player.id]
        if rival:
            del entries[rival.player.id]

    for id in seekers:
        if (entry := entries.get(id)) is None or not entry.partner:
            continue
        partner = entries.get(entry.partner)
        if partner is None or (partner.asked, partner.asked_by) != _mirrored(entry):
            entries[id] = _freed(entry)
            continue
        asker, asked = (entry, partner) if entry.asked else (partner, entry)
        late, here = now - asker.asked_at > ANSWER_MS, node in asked.nodes
        if here and not late and _willing(asker, asked):
            take(asker, asked)
        elif here or late:
            entries[asker.player.id] = _freed(asker)
            entries[asked.player.id] = replace(_freed(asked), silent=not here)

    for id in seekers:
        entry = entries.get(id)
        if entry is None or node not in entry.nodes or entry.partner:
            continue
        free = (t for t in entries.values() if t is not entry and t.free)
        if rivals := [t for t in free if _suits(entry, t, now, patience_ms)]:
            rival = _closest(entry, rivals, node)
            if node in rival.nodes:
                take(entry, rival)
            else:
                entries[id] = replace(entry, asked=rival.player.id, asked_at=now)
                entries[rival.player.id] = replace(rival, asked_by=id)
        elif entry.house_bot or (entry.player.bot and _out_of_patience(entry, now, patience_ms)):
            take(entry, None)
    return pairs


def _mirrored(entry: QueueEntry) -> tuple[str | None, str | None]:
    """The `asked` and `asked_by` of its partner, unless that one has left and come back."""
    return (None, entry.player.id) if entry.asked else (entry.player.id, None)


def _freed(entry: QueueEntry) -> QueueEntry:
    return replace(entry, asked=None, asked_at=0, asked_by=None)


def _closest(entry: QueueEntry, rivals: list[QueueEntry], node: str) -> QueueEntry:
    def distance(rival: QueueEntry) -> tuple[bool, bool, float, bool]:
        unlike = rival.player.bot != entry.player.bot
        return (
            unlike,
            rival.player.id != entry.wants,
            abs(rival.skill - entry.skill),
            node not in rival.nodes,
        )

    return min(rivals, key=distance)


def _willing(one: QueueEntry, other: QueueEntry) -> bool:
    if one.house_bot or other.house_bot or one.dictionary != other.dictionary:
        return False
    return one.player.bot == other.player.bot or (other.bots if one.player.bot else one.bots)


def _suits(one: QueueEntry, other: QueueEntry, now: int, patience_ms: int) -> bool:
    waited = max(_waited(one, now, patience_ms), _waited(other, now, patience_ms))
    if one.player.bot and other.player.bot:
        close = all(
            b.player.id == a.wants or b.player.id not in a.met
            for a, b in permutations((one, other))
        )
    else:
        close = abs(one.skill - other.skill) <= _NARROWEST + _WIDEST * waited
    return (close or waited >= 1) and _willing(one, other)


def _out_of_patience(entry: QueueEntry, now: int, patience_ms: int) -> bool:
    """While other bots are about, it waits for them as long as a person would."""
    return _waited(entry, now, patience_ms) >= (_PERSONS_PATIENCE if entry.wants else 1)


def _waited(entry: QueueEntry, now: int, patience_ms: int) -> float:
    """The share of its patience that an entry has used."""
    waited = max(0, now - entry.since - entry.extra_ms)
    return waited * (_PERSONS_PATIENCE if entry.player.bot else 1) / patience_ms
