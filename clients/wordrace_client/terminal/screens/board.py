"""The player's own board and keyboard."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message

from wordrace.protocol import RowView, View
from wordrace.rules.marks import keyboard
from wordrace.rules.spelling import Spelling
from wordrace_client.terminal.drawing.grid import Tile, TileRow, grid, played, typed
from wordrace_client.terminal.drawing.keys import KeyRows, keyboard_lines
from wordrace_client.terminal.drawing.layout import Layout
from wordrace_client.terminal.drawing.lines import centred
from wordrace_client.terminal.drawing.palette import ACCENT, ALARM, FAINT, STRONG, Palette
from wordrace_client.terminal.screens.widgets import Canvas
from wordrace_client.terminal.session.draft import Draft


class Board(Canvas):
    def draw(
        self,
        view: View,
        spelling: Spelling,
        draft: Draft,
        revealed: int,
        refused: bool,
        layout: Layout,
        palette: Palette,
    ) -> None:
        """`revealed` counts the tiles turned over so far, over all rows."""
        length, me = view.settings.length, view.me
        guesses = me.rows if me else []
        rows: list[TileRow] = [
            played(row, length, spelling, revealed - index * length)
            for index, row in enumerate(guesses)
        ]
        latest = len(rows)
        if me and me.status == "playing":
            latest += draft.cursor + 1
            for index, line in enumerate(draft.lines):
                style: Style = STRONG if index <= draft.cursor else FAINT
                cursor = ACCENT if index == draft.cursor else None
                rows.append(
                    typed(
                        line.text, length, spelling, ALARM if refused and cursor else style, cursor
                    )
                )
        most = view.settings.max_guesses
        rows = (rows + [[Tile()] * length] * most)[:most]
        first = max(min(latest, most) - layout.rows, 0)
        lines = grid(rows[first : first + layout.rows], layout.scale, palette)
        self.show([centred(line, layout.width) for line in lines])


class Keyboard(Canvas):
    class Pressed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def draw(
        self,
        keys: KeyRows,
        spelling: Spelling,
        rows: list[RowView],
        width: int,
        height: int,
        palette: Palette,
    ) -> None:
        self.show(
            keyboard_lines(keys, keyboard(rows), width, height, palette, spelling) or [Text()]
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if key := event.style.meta.get("key"):
            self.post_message(self.Pressed(key))
