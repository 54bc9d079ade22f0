"""A match's table, which scrolls past the viewer's own row."""

from rich.text import Text

from wordrace.protocol import MatchView, View
from wordrace_client.terminal.drawing.standings import standings
from wordrace_client.terminal.widgets.canvas import Canvas


class Standings(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._views: tuple[MatchView, View | None] | None = None
        self._first = 0

    def draw(self, match: MatchView, game: View | None) -> None:
        if self._views != (match, game):
            self._views = match, game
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
