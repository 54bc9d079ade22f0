"""Each dictionary's daily is a series of puzzles. Here are a player's days in each.

The default daily is one series whichever dictionary it has used. It is stored under no name, and
every other series under its dictionary's. When a host changes the default dictionary nothing is
moved. A series is read from both places instead, so that no streak or archive is lost: the old
dictionary keeps the days that the default daily served in it, and the default daily takes in the
days that were played in the new one.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from wordrace.rules import Settings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import DAYS, SERIES_DAYS, Puzzle, StoredDay


class DayId(NamedTuple):
    """One puzzle, with one word. `series` is None in the default daily."""

    series: str | None
    number: int

    @classmethod
    def of(cls, settings: Settings) -> "DayId | None":
        return None if settings.number is None else cls(settings.series, settings.number)


class Series(NamedTuple):
    dictionary: str
    #: What the default daily has served, or None if this is the default daily.
    default_puzzles: Mapping[int, Puzzle] | None = None

    def day(self, number: int) -> DayId:
        """The puzzle that it gives to somebody who has not begun that day."""
        if self.default_puzzles is None:
            return DayId(None, number)
        served = self.default_puzzles.get(number)
        shared = served is not None and served.dictionary == self.dictionary
        return DayId(None if shared else self.dictionary, number)

    def places(self, number: int) -> list[DayId]:
        """Where a player's go at that day may be. The first that has one counts."""
        return list(dict.fromkeys((self.day(number), DayId(self.dictionary, number))))

    def among(self, days: Collection[DayId]) -> dict[int, DayId]:
        """Those of a player's days that count in this series, by number."""
        return {
            number: id
            for number in {day.number for day in days}
            for id in reversed(self.places(number))
            if id in days
        }


async def read_day(store: Store, player: str, id: DayId) -> StoredDay | None:
    if id.series is None:
        return await DAYS.get(store, player, id.number)
    return await SERIES_DAYS.get(store, player, _field(id))


def write_day(change: Change, player: str, id: DayId, day: StoredDay) -> None:
    if id.series is None:
        DAYS.set(change, player, id.number, day)
    else:
        SERIES_DAYS.set(change, player, _field(id), day)


async def all_days(store: Store, player: str) -> dict[DayId, StoredDay]:
    default, others = await DAYS.all(store, player), await SERIES_DAYS.all(store, player)
    days = {DayId(None, number): day for number, day in default.items()}
    return days | {_id(field): day for field, day in others.items()}


async def days_of_each(
    store: Store, players: Iterable[str], ids: Collection[DayId]
) -> dict[str, dict[DayId, StoredDay]]:
    """The same days of many players, in one round trip for the default daily and one for others."""
    found: dict[str, dict[DayId, StoredDay]] = {player: {} for player in players}
    if numbers := {id.number: id for id in ids if id.series is None}:
        async for player, default in DAYS.some_of_each(store, found, list(numbers)):
            found[player] |= {numbers[number]: day for number, day in default.items()}
    if fields := {_field(id): id for id in ids if id.series}:
        async for player, others in SERIES_DAYS.some_of_each(store, found, list(fields)):
            found[player] |= {fields[field]: day for field, day in others.items()}
    return found


def _field(id: DayId) -> str:
    return f"{id.number}-{id.series}"


def _id(field: str) -> DayId:
    number, _, series = field.partition("-")
    return DayId(series, int(number))
