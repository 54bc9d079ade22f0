"""The parts that screens share. Most show lines made by `drawing`."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from wordrace.protocol import PlayerView, View
from wordrace_client.terminal.drawing.gallery import gallery
from wordrace_client.terminal.drawing.lines import Lines, fitted, stacked
from wordrace_client.terminal.drawing.palette import ACCENT, GOOD, STRONG, Palette
from wordrace_client.terminal.drawing.standings import standings
from wordrace_client.terminal.text import wording
from wordrace_client.terminal.text.lobby import Lobby

# The title, the captions, the prompt and the footer, and this line with its margins.
_OTHER_LINES = 9
_BOARDS_ACROSS = 3
#: Help and the way out, which every screen lists last.
_ALWAYS = 2


class Canvas(Static):
    """Shows only `Text`, never a string, so that no name can be read as markup."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self._shown: Lines = []

    def show(self, lines: Lines) -> None:
        if lines != self._shown:
            resized = [line.cell_len for line in lines] != [line.cell_len for line in self._shown]
            self._shown = lines
            self.update(stacked(lines), layout=resized)


class Gallery(VerticalScroll, can_focus=False):
    """Boards that fit themselves to the widget, and scroll when there are too many."""

    def __init__(self, palette: Palette) -> None:
        self._canvas = Canvas()
        super().__init__(self._canvas)
        self._palette = palette
        self._boards: tuple[View, Sequence[PlayerView]] | None = None

    def show(self, view: View, players: Sequence[PlayerView]) -> None:
        if self._boards != (view, players):
            self._boards = view, players
            self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        if self._boards and width:
            # One cell is kept for the scroll bar.
            self._canvas.show(gallery(*self._boards, width - 1, height, self._palette) or [Text()])


class Standings(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._views: tuple[Lobby, View | None] | None = None
        self._first = 0

    def draw(self, lobby: Lobby, game: View | None) -> None:
        if self._views != (lobby, game):
            self._views = lobby, game
            self.move_by(0)

    def move_by(self, rows: int) -> None:
        width, height = self.size
        if self._views and width:
            first = max(self._first + rows, 0)
            lines, last_first = standings(*self._views, width, height, first)
            self._first = min(first, last_first)
            self.show(lines or [Text()])

    def on_resize(self) -> None:
        self.move_by(0)

    def on_mouse_scroll_down(self) -> None:
        self.move_by(1)

    def on_mouse_scroll_up(self) -> None:
        self.move_by(-1)


class TitleBar(Canvas):
    def describe(self, parts: Sequence[str], status: Text, width: int) -> None:
        left = Text.assemble((" WORDRACE", ACCENT), "  ", " · ".join(parts))
        self.show([Text.assemble(fitted(left, width - status.cell_len - 2), " ", status)])


class Headline(Static):
    def show(self, view: View) -> None:
        won = view.me is not None and view.me.status == "solved"
        parts = [
            (wording.headline(view), GOOD if won else STRONG),
            (wording.answer_line(view), STRONG),
        ]
        said = Text(" ").join(Text.assemble(part) for part in parts if part[0])
        self.update(Text("\n").join(filter(None, [said, Text(wording.clue_line(view))])))
        played = max((len(player.rows) for player in view.players), default=0)
        rows = played if view.over else view.settings.max_guesses
        shelves = -(-len(view.players) // _BOARDS_ACROSS)
        clue = -(-len(wording.clue_line(view)) // self.app.size.width)
        self.set_class(3 * rows * shelves + _OTHER_LINES + clue <= self.app.size.height, "roomy")


class KeyBar(Static):
    """Where the keys do not all fit, it drops whole ones, and never the last two."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        first: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                first.setdefault(active.binding.action, active.binding)
        keys = [
            Text.assemble(
                (f" {self.app.get_key_display(binding)} ", ACCENT),
                f"{binding.description} ",
                style=Style(meta={"key": binding.key}),
            )
            for binding in first.values()
        ]
        while len(keys) > _ALWAYS and sum(key.cell_len for key in keys) - 1 > self.size.width:
            del keys[-_ALWAYS - 1]
        return Text().join(keys)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
