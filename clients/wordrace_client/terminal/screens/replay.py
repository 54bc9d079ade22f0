"""Playing a finished game back."""

from time import monotonic
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from wordrace.protocol import View
from wordrace_client.terminal import wording
from wordrace_client.terminal.drawing.palette import FAINT, GOOD, STRONG, Palette
from wordrace_client.terminal.playback import VERIFIED, at_moment, moments
from wordrace_client.terminal.screens.base import ScrollingScreen
from wordrace_client.terminal.widgets.canvas import Gallery
from wordrace_client.terminal.widgets.headline import Headline
from wordrace_client.terminal.widgets.key_bar import KeyBar
from wordrace_client.terminal.widgets.title_bar import TitleBar

_SLOWEST, _FASTEST = 0.25, 1024


class ReplayScreen(ScrollingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "Pause"),
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Next"),
        Binding("plus,equals_sign", "pace(2)", "Faster"),
        Binding("minus", "pace(0.5)", "Slower"),
        Binding("r", "restart", "Again"),
        Binding("escape,q", "app.quit", "Quit", key_display="esc"),
    ]

    def __init__(self, game: View, speed: float, palette: Palette) -> None:
        super().__init__()
        self._game = game
        self._speed = speed
        self._palette = palette
        self._moments = [-1, *moments(game)]
        self._ms = -1.0
        self._paused = False
        self._ticked = monotonic()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Headline()
        yield Gallery(self._palette)
        yield Static(Text.assemble((f"✓ {VERIFIED}", GOOD)), id="prompt")
        yield KeyBar()

    def on_mount(self) -> None:
        self._ticked = monotonic()
        self.every(0.1, self._tick)
        self._tick()

    def _tick(self) -> None:
        now, end = monotonic(), self._moments[-1]
        if not self._paused:
            self._ms = min(self._ms + 1000 * self._speed * (now - self._ticked), end)
        self._ticked = now
        view = at_moment(self._game, int(self._ms))
        self.query_one(Gallery).show(view, view.players)
        self.query_one(Headline).show(view)
        status = Text.assemble(
            ("paused  " if self._paused else f"{self._speed:g}×  ", FAINT),
            (wording.clock(int(self._ms)), STRONG),
            (f" of {wording.clock(end)}", FAINT),
        )
        parts = ["Replay", *wording.title(view)]
        self.query_one(TitleBar).describe(parts, status, self.app.size.width)

    def action_pause(self) -> None:
        self._paused = not self._paused

    def action_step(self, direction: int) -> None:
        beyond = [ms for ms in self._moments if (ms - self._ms) * direction > 0]
        self._ms = min(beyond, key=lambda ms: abs(ms - self._ms), default=self._ms)
        self._paused = True
        self._tick()

    def action_pace(self, factor: float) -> None:
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)

    def action_restart(self) -> None:
        self._ms, self._paused = -1, False
