"""The applications: they only choose which screen to show."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter

from wordrace.protocol import View
from wordrace.text import fenced
from wordrace_client.terminal.drawing.palette import HIGH_CONTRAST, NO_COLOUR, USUAL
from wordrace_client.terminal.screens.base import SessionScreen
from wordrace_client.terminal.screens.lobby import LobbyScreen, RoundScreen
from wordrace_client.terminal.screens.play import PlayScreen
from wordrace_client.terminal.screens.queue import QueueScreen
from wordrace_client.terminal.screens.replay import ReplayScreen
from wordrace_client.terminal.screens.result import ResultScreen
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text.lobby import who_hosts

_SCREENS: dict[str, type[SessionScreen]] = {
    "queue": QueueScreen,
    "lobby": LobbyScreen,
    "play": PlayScreen,
    "result": ResultScreen,
    "round": RoundScreen,
}


def _scene(session: Session) -> object:
    """One screen shows round after round, since bots can play one before a new screen is drawn."""
    match = session.match.id if session.in_match else None
    return match, "round" if session.phase == "round" else session.stage


class _Fences(LineFilter):
    """Tiles, keys and columns stay where they are drawn, also in a terminal that reorders text."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(fenced(text), style, control) for text, style, control in segments]


_FENCES = _Fences()


class _WordraceApp(App[None]):
    TITLE = "Wordrace"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, high_contrast: bool = False) -> None:
        super().__init__(ansi_color=True)
        # This theme keeps the terminal's own background and text colour, light or dark.
        self.theme = "ansi-dark"
        self.palette = NO_COLOUR if self.no_color else HIGH_CONTRAST if high_contrast else USUAL

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _FENCES]


class ReplayApp(_WordraceApp):
    def __init__(self, game: View, speed: float, high_contrast: bool = False) -> None:
        super().__init__(high_contrast)
        self._game = game
        self._speed = speed

    def get_default_screen(self) -> ReplayScreen:
        return ReplayScreen(self._game, self._speed, self.palette)


class PlayingApp(_WordraceApp):
    """Shows a session, by the screen of each phase in turn."""

    def __init__(self, high_contrast: bool) -> None:
        super().__init__(high_contrast)
        self._changed = asyncio.Event()
        self._seated = False

    async def seat(self, session: Session) -> None:
        self._seated, self._showing = True, _scene(session)
        self._current = _SCREENS[session.phase](session, self.palette)
        await self.push_screen(self._current)
        session.on_change = self._changed.set
        self._changed.set()

    async def follow(self, session: Session) -> None:
        """Until it ends, or the player stands up. A burst of changes is drawn once."""
        host = None
        while self._seated and not session.ended:
            await self._changed.wait()
            self._changed.clear()
            if session.phase != "queue":
                was, host = host, session.hosted.view.host
                if was not in (None, host):
                    session.tell(who_hosts(session.lobby), lasting=True)
            self._current.redraw()
            lingering = isinstance(self._current, PlayScreen) and not self._current.done
            if _scene(session) != self._showing and not (lingering or session.ended):
                while self.screen is not self._current:
                    await self.pop_screen()
                self._showing = _scene(session)
                self._current = _SCREENS[session.phase](session, self.palette)
                await self.switch_screen(self._current)
                self._changed.set()

    def on_play_screen_done(self) -> None:
        self._changed.set()

    def on_session_screen_stood_up(self) -> None:
        self._seated = False
        self._changed.set()


class SessionApp(PlayingApp):
    def __init__(self, session: Session) -> None:
        super().__init__(session.high_contrast)
        self._session = session

    async def on_mount(self) -> None:
        # Awaited, so that keys typed during the start-up reach the game.
        await self.seat(self._session)
        self.run_worker(self._play())

    async def _play(self) -> None:
        await self.follow(self._session)
        self.exit()
