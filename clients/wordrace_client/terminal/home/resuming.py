"""The games and matches that wait for the player."""

from contextlib import suppress
from functools import partial

from wordrace.protocol import MatchView, View
from wordrace_client import Client, NotFound
from wordrace_client.terminal import match_wording, opening, wording
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.page import Entry, Page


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
            with suppress(NotFound):  # an older server has no matches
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
    parts = wording.title(view) if isinstance(view, View) else match_wording.title(view, view.round)
    return ", ".join(parts)


def _note(view: MatchView | View) -> str:
    if view.status == "lobby":
        return "in the lobby"
    if isinstance(view, MatchView) or not view.me:
        return "under way"
    played = f"{wording.counted(len(view.me.rows), 'guess')} so far"
    return f"{played}, and the clock is running" if view.ends_at else played
