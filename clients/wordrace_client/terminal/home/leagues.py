"""The player's leagues."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from wordrace.protocol import LeagueView
from wordrace_client import Link
from wordrace_client.terminal import league_reports
from wordrace_client.terminal.home import joining
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.league import League
from wordrace_client.terminal.home.page import Entry, Page, Question

_NAME = Question("A new league", "Give it a name, such as Family.")
_ABOUT = "A league compares its members' dailies, by day, week and month."


class Leagues(Page):
    title = "Leagues"

    def __init__(self, home: Home) -> None:
        self.on_paste = partial(joining.join, home)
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
            Entry("j", "Join", partial(joining.join, self._home), "by link or code"),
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
