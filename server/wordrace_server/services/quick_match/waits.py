"""The sockets of this node that wait for a quick match."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from msgspec.structs import replace

from wordrace.protocol import Company
from wordrace_server.store.records import QueueEntry


class Waiter(Protocol):
    def matched(self, game: str) -> None: ...
    def offered(self, bot: str) -> None: ...
    def accompanied(self, company: Company) -> None: ...
    def rests(self, seconds: int) -> None: ...
    def withdrawn(self) -> None: ...


@dataclass(eq=False, slots=True)
class Wait:
    """One socket's wait. Its outcome is recorded under `claim`, for any node to find."""

    waiter: Waiter
    claim: str
    entry: QueueEntry
    offered: bool = False
    company: Company | None = None
    #: It has a match, and will be told as soon as that game exists.
    matched: bool = False
    #: The ladder is pacing it, so it has no place yet.
    resting: bool = False


class Waits:
    def __init__(self) -> None:
        self._by_waiter: dict[Waiter, Wait] = {}
        self._by_player: OrderedDict[str, list[Wait]] = OrderedDict()

    def get(self, waiter: Waiter) -> Wait | None:
        return self._by_waiter.get(waiter)

    def add(self, wait: Wait) -> None:
        self.pop(wait.waiter)
        self._by_waiter[wait.waiter] = wait
        self._by_player.setdefault(wait.entry.player.id, []).append(wait)

    def pop(self, waiter: Waiter) -> Wait | None:
        if wait := self._by_waiter.pop(waiter, None):
            player = wait.entry.player.id
            self._by_player[player].remove(wait)
            if not self._by_player[player]:
                del self._by_player[player]
        return wait

    def unmatched(self, players: Iterable[str]) -> list[Wait]:
        waits = (wait for id in players for wait in self._by_player.get(id, ()))
        return [wait for wait in waits if not (wait.matched or wait.resting)]

    def next_in_turn(self, most: int) -> list[str]:
        """Some players, who then go to the back."""
        players = list(islice(self._by_player, most))
        for player in players:
            self._by_player.move_to_end(player)
        return players


def entries_of(waits: Iterable[Wait], node: str) -> dict[str, QueueEntry]:
    """One entry for each player, however many of their sockets wait."""
    entries: dict[str, QueueEntry] = {}
    for wait in waits:
        twin = entries.get(wait.entry.player.id)
        if twin and twin.dictionary != wait.entry.dictionary:
            if twin.since > wait.entry.since:
                continue
            twin = None
        holders = {(node, wait.claim), *(twin.holders if twin else ())}
        entry = twin if twin and twin.house_bot else wait.entry
        entries[entry.player.id] = replace(entry, holders=tuple(sorted(holders)))
    return entries
