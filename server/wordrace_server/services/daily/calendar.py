"""Which word belongs to which day.

A day gets its word when it is first served, and keeps it. Served on its own day, it takes the next
unused word of an order that a secret in Redis decides. Served later, it is drawn apart from that
order and from all the answers, so that playing through the archive rules out no word for today.
Each series has a calendar and a secret of its own. A host's order is for the default daily alone.
"""

import asyncio
import datetime
import hmac
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import Today
from wordrace.refusals import BadRequest
from wordrace.rules.days import puzzle_at, puzzle_date, puzzle_number, puzzle_opens_at
from wordrace.rules.spelling import Word
from wordrace_server.services.series import Series
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import CALENDAR, Calendar, Identity, Puzzle

_APART = -1


class _Copy(Mirror[Calendar]):
    """At midnight everybody asks at once. One draws the word, and the rest find it in this copy."""

    def __init__(self, store: Store, series: str | None) -> None:
        super().__init__(store, CALENDAR, series or "")
        self.turn = asyncio.Lock()

    @property
    def puzzles(self) -> dict[int, Puzzle]:
        return self.value.puzzles if self.value else {}

    async def edit(self, edit: Callable[[Calendar], Awaitable[Calendar]]) -> Calendar:
        async def decide(change: Change) -> Calendar:
            await self.refresh()
            change.assume(self.key, self.stamp, stored := self.value, None)
            calendar = await edit(stored or Calendar(secrets.token_hex(32)))
            if calendar is not stored:
                self.put(change, calendar)
            return calendar

        return await self._store.update(decide)


class Puzzles:
    def __init__(
        self,
        store: Store,
        settings: ServerSettings,
        dictionaries: Dictionaries,
        order: Sequence[Word],
    ) -> None:
        self._store = store
        self._settings = settings
        self._dictionaries = dictionaries
        self._order = order
        self._zone = ZoneInfo(settings.daily_zone or "UTC")
        self._default = _Copy(store, None)
        self._calendars: dict[str | None, _Copy] = {None: self._default}

    def follow(self, identity: Identity | None) -> None:
        """The stored zone counts, so that all nodes agree, whichever was given the flag."""
        if identity and identity.zone:
            self._zone = ZoneInfo(identity.zone)

    def today(self) -> Today:
        number = puzzle_at(self._store.now(), self._zone)
        next_at = puzzle_opens_at(number + 1, self._zone)
        return Today(number, puzzle_date(number), self._zone.key, next_at)

    def number(self, number: int | None, date: datetime.date | None) -> int:
        """The puzzle that is meant: a number wins over a date, and neither means today."""
        today = self.today().number
        if number is None:
            number = puzzle_number(date) if date else today
        if number > today:
            raise BadRequest(
                "That puzzle is in the future. Today's is number {today}",
                reason="future_puzzle",
                today=today,
            )
        if number < 0:
            raise BadRequest(
                "The first puzzle is that of {date}",
                reason="before_first_puzzle",
                date=puzzle_date(0).isoformat(),
            )
        return number

    async def series(self, dictionary: str | None) -> Series:
        """The daily that is meant. `BadRequest` for a dictionary that is not on offer."""
        if dictionary is None or dictionary == self._settings.daily_dictionary:
            return Series(self._settings.daily_dictionary)
        await self._dictionaries.lengths(dictionary)
        return Series(dictionary, await self.default_puzzles())

    async def default_puzzles(self) -> dict[int, Puzzle]:
        await self._default.refresh()
        return self._default.puzzles

    async def puzzle(self, number: int, series: str | None = None) -> Puzzle:
        async def serve(calendar: Calendar) -> Calendar:
            if number in calendar.puzzles:
                return calendar
            puzzle = await self._draw(calendar, number, series)
            cycle = max(calendar.cycle, puzzle.cycle)
            return replace(calendar, cycle=cycle, puzzles=calendar.puzzles | {number: puzzle})

        if (copy := self._calendars.get(series)) is None:
            copy = self._calendars[series] = _Copy(self._store, series)
        while True:
            if number in copy.puzzles:
                await copy.refresh()
                if puzzle := copy.puzzles.get(number):
                    return puzzle
            async with copy.turn:
                if number not in copy.puzzles:
                    return (await copy.edit(serve)).puzzles[number]

    async def begin_order(self) -> int:
        """The puzzle of the first word of the host's order: by default, its first day here."""

        async def begin(calendar: Calendar) -> Calendar:
            today = self.today().number
            if calendar.order_start is not None:
                return calendar
            return replace(calendar, order_start=today + (today in calendar.puzzles))

        async with self._default.turn:
            return self._first(await self._default.edit(begin))

    def _first(self, calendar: Calendar) -> int:
        if start := self._settings.daily_start:
            return puzzle_number(datetime.date.fromisoformat(start))
        return calendar.order_start or 0

    async def _draw(self, calendar: Calendar, number: int, series: str | None) -> Puzzle:
        """A host's order never wraps round: the archive would then tell the words to come."""
        name, order = (series, ()) if series else (self._settings.daily_dictionary, self._order)
        if 0 <= (index := number - self._first(calendar)) < len(order):
            length = len(rules.tiles(order[index].tiles))
            dictionary = await self._dictionaries.current(name, length)
            return Puzzle(order[index], name, dictionary.hash, calendar.cycle)
        dictionary = await self._dictionaries.current(name, None)
        if number < (today := self.today().number):
            word = past_word(calendar, dictionary.answers)
            return Puzzle(Word(word), name, dictionary.hash, _APART)
        answers = list({*dictionary.answers} - {w.tiles for w in order}) or dictionary.answers
        word, cycle = next_word(calendar, answers, today)
        return Puzzle(Word(word), name, dictionary.hash, cycle)


def past_word(calendar: Calendar, answers: Sequence[str]) -> str:
    """Any of the words that such days have had least often. No other day has a say."""
    used = Counter(p.word.tiles for p in calendar.puzzles.values() if p.cycle == _APART)
    least = min(used[word] for word in answers)
    return secrets.choice([word for word in answers if used[word] == least])


def next_word(calendar: Calendar, answers: Sequence[str], today: int) -> tuple[str, int]:
    """The first unused word in the secret order, and its pass through the list."""
    cycle = calendar.cycle
    unused = set(answers) - {p.word.tiles for p in calendar.puzzles.values() if p.cycle == cycle}
    if not unused:
        cycle, unused = cycle + 1, set(answers)
    days = (calendar.puzzles.get(day) for day in (today - 1, today))
    recent = {puzzle.word.tiles for puzzle in days if puzzle and puzzle.cycle != _APART}

    def position(word: str) -> tuple[bool, bytes]:
        message = f"{cycle} {word}".encode()
        return word in recent, hmac.digest(calendar.secret.encode(), message, "sha256")

    return min(unused, key=position), cycle
