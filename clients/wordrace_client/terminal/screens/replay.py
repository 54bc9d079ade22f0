"""Playing a finished game back."""

from time import monotonic
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from wordrace.protocol import PlayerView, View
from wordrace_client.terminal.drawing.palette import FAINT, GOOD, STRONG, Palette
from wordrace_client.terminal.screens.base import ScrollingScreen
from wordrace_client.terminal.screens.widgets import Gallery, Headline, KeyBar, TitleBar
from wordrace_client.terminal.text import wording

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
        yield Static(Text.assemble((f"✓ {wording.VERIFIED}", GOOD)), id="prompt")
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


class RoundReplayScreen(ReplayScreen):
    """Opens over a match's table."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "dismiss", "Back", key_display="esc")
    ]


def moments(game: View) -> list[int]:
    """When each row was played, in ms from the start."""
    return sorted({row.ms or 0 for player in game.players for row in player.rows})


def at_moment(game: View, ms: int) -> View:
    """The game with the rows played up to `ms`. After the last, it is the result."""
    if all((row.ms or 0) <= ms for player in game.players for row in player.rows):
        return game
    players = [_board_at(player, ms) for player in game.players]
    return replace(
        game,
        status="playing",
        players=players,
        winner=None,
        outcome=None,
        answer=None,
        answer_spelling=None,
    )


def _board_at(player: PlayerView, ms: int) -> PlayerView:
    rows = [row for row in player.rows if (row.ms or 0) <= ms]
    # A replay does not say when somebody resigned or ran out of time, so that shows at the end.
    if rows != player.rows or not (player.status == "solved" or player.out_of == "guesses"):
        player = replace(player, rows=rows, status="playing", out_of=None)
    return replace(player, place=None, online=True)
