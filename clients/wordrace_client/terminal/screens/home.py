"""The home on the full screen. A game's screens open over its menu."""

import asyncio
from contextlib import suppress
from functools import partial

from wordrace.text import printable
from wordrace_client.terminal.menu.front import open_home
from wordrace_client.terminal.menu.home import Door
from wordrace_client.terminal.menu.page import Entry, Page, Question
from wordrace_client.terminal.screens.app import PlayingApp
from wordrace_client.terminal.screens.dialogs import TextDialog
from wordrace_client.terminal.screens.menu import MenuScreen
from wordrace_client.terminal.session import Session, sharing

_REFRESH_SECONDS = 60
_RETRY_SECONDS = 3


class HomeApp(PlayingApp):
    """The home's `Face`. It closes when the player steps back from the first page."""

    def __init__(self, door: Door, high_contrast: bool = False) -> None:
        super().__init__(high_contrast)
        self.keepsakes: dict[object, str] = {}
        """The texts to print when the screen has closed, one for each subject."""
        self._open_home = partial(open_home, door, self, high_contrast)
        self._menu = MenuScreen(self._chosen)
        self._choice: asyncio.Future[Entry | None] | None = None
        self._errands: list[asyncio.Task[None]] = []
        self._browsing: asyncio.Task[None] | None = None

    async def on_mount(self) -> None:
        await self.push_screen(self._menu)
        # Not a worker, which would be dropped with its connection still open.
        self._browsing = asyncio.create_task(self._open_home())
        self._browsing.add_done_callback(lambda _: self.exit())

    async def wind_up(self) -> None:
        """Once the screen has closed. Raises the fault that closed it, if there was one."""
        if self._browsing:
            self._browsing.cancel()
            with suppress(asyncio.CancelledError):
                await self._browsing

    async def choose(self, page: Page) -> Entry | None:
        self._choice = asyncio.get_running_loop().create_future()
        self._menu.waiting = False
        self._menu.turn_to(page)
        # A game stays in sight until now, so that the menu is never seen while it takes no keys.
        while self.screen is not self._menu:
            await self.pop_screen()
        async with asyncio.TaskGroup() as tasks:
            refreshing = tasks.create_task(self._keep_fresh(page))
            entry = await self._choice
            refreshing.cancel()
        return entry

    async def carry_out(self, entry: Entry) -> None:
        self._errands.append(errand := asyncio.create_task(entry.run()))
        try:
            await errand
        except asyncio.CancelledError:
            if (own := asyncio.current_task()) and own.cancelling():
                raise
        finally:
            self._errands.pop()

    async def ask(self, question: Question) -> str:
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        dialog = TextDialog(*question)
        await self.push_screen(dialog, lambda typed: answer.set_result((typed or "").strip()))
        return await answer

    async def play(self, session: Session) -> None:
        try:
            await self.seat(session)
            await self.follow(session)
        finally:
            if results := "\n".join(sharing.results(session)):
                self.keepsakes[session.stage] = results

    def tell(self, text: str, refusal: bool = False) -> None:
        self._menu.notices[printable(text)] = refusal
        # News that a choice is done invites the next key, so it waits until the menu takes keys.
        if not self._menu.waiting:
            self._menu.redraw()

    def hand_over(self, text: str, what: str) -> None:
        self.copy_to_clipboard(text)
        self.keepsakes[text] = f"{text}\n"
        self.tell(f"{what} is copied, if your terminal allows it, and is printed when you quit.")

    async def _keep_fresh(self, page: Page) -> None:
        while True:
            await page.refresh()
            self._menu.redraw()
            await asyncio.sleep(_RETRY_SECONDS if page.problem else _REFRESH_SECONDS)

    def _chosen(self, entry: Entry | None) -> None:
        """While a choice is being carried out, a step back gives it up and other keys are lost."""
        if self._choice and not self._choice.done():
            self._choice.set_result(entry)
            self._menu.waiting, self._menu.notices = True, {}
            self._menu.redraw()
        elif entry is None and self._errands:
            self._errands[-1].cancel()
