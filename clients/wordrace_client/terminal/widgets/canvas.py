"""Widgets that show lines made by `drawing`."""

from collections.abc import Sequence

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from wordrace.protocol import PlayerView, View
from wordrace_client.terminal.drawing.gallery import gallery
from wordrace_client.terminal.drawing.lines import Lines, stacked
from wordrace_client.terminal.drawing.palette import Palette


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
