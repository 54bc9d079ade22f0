"""The pages that lead to a game: races, earlier dailies, and what waits for the player."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from wordrace.protocol import Day, MatchView, View
from wordrace.rules import Options
from wordrace.rules.days import puzzle_date, puzzle_number
from wordrace.text import printable
from wordrace_client import BadRequest, Client
from wordrace_client.terminal.menu.home import Home
from wordrace_client.terminal.menu.page import Entry, Page, Question
from wordrace_client.terminal.session import Session, opening
from wordrace_client.terminal.session.daily import read_day
from wordrace_client.terminal.text import match_wording, wording

_DAYS_LISTED = 7
_WHICH = Question("Which puzzle?", "Type a date, such as 2024-03-15, or a puzzle's number.")


async def _match(session: Session, dictionary: str | None) -> None:
    await opening.match(session, {"settings": Options(dictionary=dictionary)}, (), new=False)


async def _race(session: Session, dictionary: str | None) -> None:
    await opening.race(session, Options(mode="race", dictionary=dictionary), (), new=False)


async def _race_a_bot(session: Session, dictionary: str | None) -> None:
    options = Options(mode="race", win="fewest", dictionary=dictionary)
    await opening.race(session, options, ["entropy"], new=False)


class Racing(Page):
    title = "Race friends"

    def __init__(self, home: Home) -> None:
        self._home = home

    def body(self) -> RenderableType:
        return Text("You get a link, which opens in a browser or a terminal.")

    def entries(self) -> list[Entry]:
        return [
            Entry("m", "A match", partial(self._play, _match), "rounds for up to 100"),
            Entry("r", "One race", partial(self._play, _race), "for two"),
            Entry("b", "Race a bot", partial(self._play, _race_a_bot), "fewest guesses win"),
        ]

    async def _play(self, begin: Callable[[Session, str | None], Awaitable[None]]) -> None:
        self.closed = True
        await self._home.play_new(begin)


async def play_daily(home: Home, number: int | None = None, hard: bool = False) -> None:
    async def begin(session: Session, name: str | None) -> None:
        daily = Options(
            mode="daily", dictionary=name, number=number, difficulty="hard" if hard else None
        )
        await opening.play(session, daily, False)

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


class Unfinished(Page):
    title = "Resume"

    def __init__(self, home: Home) -> None:
        self._home = home
        self._views: list[MatchView | View] = []

    async def load(self) -> None:
        async with self._home.reading() as client:
            await self.look(client)

    async def look(self, client: Client) -> None:
        views: list[MatchView | View] = []
        if client.player:
            views += [view for view in await client.matches() if "leave" in view.actions]
            views += [view async for view in opening.unfinished(client) if not view.match]
        self._views = views

    def entries(self) -> list[Entry]:
        return [
            Entry(str(number), _label(view), partial(self._play, view), _note(view))
            for number, view in enumerate(self._views, 1)
        ]

    def summary(self) -> str:
        if len(self._views) == 1:
            return f"{_label(self._views[0])}, {_note(self._views[0])}"
        return f"{len(self._views)} unfinished games"

    async def resume(self) -> None:
        self.closed = False
        await (self._play(self._views[0]) if len(self._views) == 1 else self._home.browse(self))

    async def _play(self, view: MatchView | View) -> None:
        self.closed = True
        await self._home.play(partial(opening.return_to, view=view))


def _label(view: MatchView | View) -> str:
    if isinstance(view, View):
        return ", ".join(wording.title(view))
    if view.is_class and view.title:
        return f"{printable(view.title)}, {wording.day_of(view.date)}"
    return ", ".join(match_wording.title(view, view.round))


def _note(view: MatchView | View) -> str:
    if view.status == "lobby":
        return "in the lobby"
    if isinstance(view, MatchView) or not view.me:
        return "under way"
    played = f"{wording.counted(len(view.me.rows), 'guess')} so far"
    return f"{played}, and the clock is running" if view.ends_at else played
