"""The stored queue: a place for each player, and pools that list the free ones by rating.

Only the nearest on each side of a player matter. Whoever is further away, and has waited long
enough to suit that player, suits those in between too, and is paired with one of them.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import PLACE, POOL, QUEUE, WAITING, QueueEntry, Stamp

#: On each side of a rating. One of them may be the player's own place.
_NEAREST = 2


@dataclass
class Neighbourhood:
    """The part of the queue that can matter to a few players, as one change has read it."""

    change: Change
    #: By player, with None for one who has no place.
    places: dict[str, QueueEntry | None]
    #: Each pool and player that was found. A pool may still list a place that has expired.
    listed: set[tuple[str, str]]

    @property
    def entries(self) -> list[QueueEntry]:
        return [entry for entry in self.places.values() if entry]

    def save(self, entries: dict[str, QueueEntry]) -> list[QueueEntry]:
        """Make these the only places here. Gives those that are new or have changed."""
        changed = [entry for id, entry in entries.items() if entry != self.places[id]]
        for pool, id in (self.listed | _listings(self.entries)) - _listings(entries.values()):
            POOL.remove(self.change, pool, id)
        for entry in self.entries:
            if entry.player.id not in entries:
                self.change.delete(PLACE, entry.player.id)
        for entry in changed:
            self.change.put(PLACE, entry.player.id, entry)
            for pool, id in _listings([entry]):
                POOL.add(self.change, pool, id, entry.skill)
        return changed

    def spend(self) -> None:
        """Spoil every change under way that took a claim to be unmatched."""
        self.change.put(WAITING, QUEUE, Stamp())


async def read(
    store: Store, change: Change, players: Collection[str], seeking: Collection[QueueEntry]
) -> Neighbourhood:
    """The places of `players`, of their partners, and of the nearest rivals of those `seeking`."""
    spots = {(pool, entry.skill) for entry in seeking for pool in _searched(entry)}
    listed = await POOL.around(store, list(spots), _NEAREST)
    wanted = (entry.wants for entry in seeking if entry.wants)
    ids = list(dict.fromkeys([*players, *wanted, *(id for _, id in listed)]))
    _, *found = await change.read_each([(WAITING, QUEUE), *((PLACE, id) for id in ids)])
    places = dict(zip(ids, found, strict=True))
    partners = {entry.partner for entry in found if entry and entry.partner}
    places.update(
        zip(partners, await change.read_each((PLACE, id) for id in partners), strict=True)
    )
    return Neighbourhood(change, places, listed)


def _listings(entries: Iterable[QueueEntry]) -> set[tuple[str, str]]:
    """A person who will meet bots is in two pools, so that a bot finds them among the rest."""
    listings = set()
    for entry in entries:
        if entry.free:
            person = ("people", "open") if entry.bots else ("people",)
            for kind in ("bots",) if entry.player.bot else person:
                listings.add((f"{kind}-{entry.dictionary}", entry.player.id))
    return listings


def _searched(entry: QueueEntry) -> list[str]:
    """Even a person who will not meet bots is told whether any wait."""
    kinds = "bots", "open" if entry.player.bot else "people"
    return [f"{kind}-{entry.dictionary}" for kind in kinds]
