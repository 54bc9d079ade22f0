"""Earlier daily puzzles."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from wordrace.protocol import Day
from wordrace.rules import Options, puzzle_date, puzzle_number
from wordrace_client import BadRequest
from wordrace_client.terminal import opening, wording
from wordrace_client.terminal.daily import read_day
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.page import Entry, Page, Question
from wordrace_client.terminal.sitting import Sitting

_DAYS_LISTED = 7
_WHICH = Question("Which puzzle?", "Type a date, such as 2024-03-15, or a puzzle's number.")


async def play_daily(home: Home, number: int | None = None) -> None:
    async def begin(sitting: Sitting, name: str | None) -> None:
        await opening.play(sitting, Options(mode="daily", dictionary=name, number=number), False)

    await home.play_new(begin)


def day_note(day: Day) -> str:
    notes = {"playing": "begun", "solved": f"solved in {day.guesses}"}
    return notes.get(day.status, "not solved") + " as practice" * day.practice


class Archive(Page):
    title = "Archive"

    def __init__(self, home: Home) -> None:
        self._home = home
        self._notes: dict[int, str] = {}

    async def load(self) -> None:
        async with self._home.reading() as client:
            today = (await client.info()).today.number
            name = await self._home.dictionary(client)
            days = await client.days(dictionary=name) if client.player else []
        begun = {day.number: day_note(day) for day in days}
        self._notes = {n: begun.get(n, "") for n in range(today - 1, today - 1 - _DAYS_LISTED, -1)}

    def body(self) -> RenderableType:
        return Text("An earlier puzzle counts for neither a streak nor a league.")

    def entries(self) -> list[Entry]:
        return [
            Entry("g", "Go to a date", self._go),
            *(
                Entry(str(ago), wording.date_of(n), partial(play_daily, self._home, n), note)
                for ago, (n, note) in enumerate(self._notes.items(), 1)
            ),
        ]

    async def _go(self) -> None:
        if (number := await self._home.ask(_WHICH, self._find)) is not None:
            await play_daily(self._home, number)

    async def _find(self, typed: str) -> int:
        day = read_day(typed)
        async with self._home.reading() as client:
            today = (await client.info()).today
        number = (
            today.number if day is None else day if isinstance(day, int) else puzzle_number(day)
        )
        if not 0 <= number <= today.number:
            raise BadRequest(
                f"The puzzles run from {puzzle_date(0)} (number 0) to today, "
                f"{today.date} (number {today.number})."
            )
        return number
