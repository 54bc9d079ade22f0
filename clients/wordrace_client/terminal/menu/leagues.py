"""The player's leagues, each one's table for any period, and the ways in and out."""

import datetime
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace.protocol import LeagueView
from wordrace.rules.league import MAX_LEAGUE_NAME, Period
from wordrace.text import printable
from wordrace_client import Invitation, Link
from wordrace_client.terminal.menu.home import Home
from wordrace_client.terminal.menu.page import Entry, Page, Question
from wordrace_client.terminal.text import league_reports
from wordrace_client.terminal.text.league_reports import if_you_leave, league_report

_NEW_NAME = Question("Rename the league", "Its link stays the same.", most=MAX_LEAGUE_NAME)
_NAME = Question("A new league", "Give it a name, such as Family.", most=MAX_LEAGUE_NAME)
_ABOUT = "A league compares its members' dailies, by day, week and month."
_PERIODS: dict[Period, str] = {"day": "Today", "week": "Week", "month": "Month"}


class Leagues(Page):
    title = "Leagues"

    def __init__(self, home: Home, join: Callable[..., Coroutine[Any, Any, None]]) -> None:
        self.on_paste = self._join = join
        self._home = home
        self._views: list[LeagueView] = []

    async def load(self) -> None:
        async with self._home.reading() as client:
            self._views = await league_reports.own_leagues(client)

    def body(self) -> RenderableType:
        return Text(_ABOUT)

    def entries(self) -> list[Entry]:
        own = [
            Entry(
                str(number),
                league_reports.league_name(view),
                partial(self._open, view.id),
                league_reports.own_place(view),
            )
            for number, view in enumerate(self._views, 1)
        ]
        return [
            *own,
            Entry("n", "New league", self._create),
            Entry("j", "Join", self._join, "by link or code"),
        ]

    async def _open(self, id: str) -> None:
        await self._home.browse(League(self._home, Link(id)))

    async def _create(self) -> None:
        async def create(name: str) -> LeagueView:
            async with self._home.acting() as client:
                return await client.create_league(
                    name, dictionary=await self._home.dictionary(client)
                )

        if made := await self._home.ask(_NAME, create):
            self._home.face.tell(
                f"{made.name} is made. Send its link to those whom you want in it."
            )
            await self._open(made.id)


async def join_league(home: Home, link: Link) -> None:
    async with home.acting(link) as client:
        question = await league_reports.namesake_question(client, link)
    if question and not await home.confirm("That name is taken", question, "Go back", "Join"):
        return
    async with home.acting(link) as client:
        view = await client.join_league(link)
    home.face.tell(f"You are in {view.name}.")
    await home.browse(League(home, link))


class League(Page):
    title = "League"
    is_report = True

    def __init__(self, home: Home, link: Link) -> None:
        self._home = home
        self._link = link
        self._period: Period = "week"
        self._date: datetime.date | None = None
        self._shown: tuple[LeagueView, Invitation] | None = None

    async def load(self) -> None:
        async with self._home.reading(self._link) as client:
            view = await client.league(self._link, self._period, self._date)
            self._shown = view, await client.invitation(view.id, "league")

    def body(self) -> RenderableType:
        if not self._shown:
            return ""
        view, link = self._shown
        return Group(league_report(view), "", Text(f"Its link is {link}"), Text(link.advice, "dim"))

    def entries(self) -> list[Entry]:
        if not self._shown:
            return []
        view, link = self._shown
        entries = [
            Entry(label[0].lower(), label, partial(self._turn, period, None))
            for period, label in _PERIODS.items()
        ]
        steps = ("p", "Previous", view.previous, "left"), ("n", "Next", view.next, "right")
        for key, label, date, arrow in steps:
            if date:
                entries += [Entry(key, label, partial(self._turn, self._period, date), "", arrow)]
        entries += [
            Entry("c", "Copy for a chat", self._copy_table),
            Entry("i", "Invite", partial(self._copy, link.url, "The link")),
        ]
        if "change" in view.actions:
            entries += [
                Entry("r", "Rename", self._rename),
                Entry("k", "Unlock" if view.locked else "Lock", partial(self._lock, view)),
            ]
        if "leave" in view.actions:
            entries += [Entry("l", "Leave", partial(self._leave, view))]
        return entries

    async def _rename(self) -> None:
        async def rename(name: str) -> None:
            async with self._home.acting(self._link) as client:
                await client.change_league(self._link, name=name)

        await self._home.ask(_NEW_NAME, rename)

    async def _lock(self, view: LeagueView) -> None:
        async with self._home.acting(self._link) as client:
            view = await client.change_league(self._link, locked=not view.locked)
        self._home.face.tell(league_reports.lock_news(view))

    async def _leave(self, view: LeagueView) -> None:
        if not await self._home.confirm("Leave the league?", if_you_leave(view), "Stay", "Leave"):
            return
        async with self._home.acting(self._link) as client:
            await client.leave_league(self._link)
        self.closed = True
        self._home.face.tell(f"You have left {view.name}.")

    async def _turn(self, period: Period, date: datetime.date | None) -> None:
        self._period, self._date = period, date

    async def _copy_table(self) -> None:
        async with self._home.reading(self._link) as client:
            view = await client.league(self._link, self._period, self._date)
        await self._copy(view.text, "The table")

    async def _copy(self, text: str, what: str) -> None:
        self._home.face.hand_over("\n".join(map(printable, text.split("\n"))), what)
