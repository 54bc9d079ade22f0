"""Where the board, the keyboard and the rivals go while a player is guessing."""

from dataclasses import dataclass

from wordrace.rules import Settings
from wordrace_client.terminal.drawing.grid import Scale, letter_width, scales
from wordrace_client.terminal.drawing.keys import KeyRows, keyboard_size

_SIDE_WIDTH = 30
_NARROWEST_SIDE = 18
# The rivals keep at least this many lines above a keyboard that stands beside the board.
_RIVAL_LINES = 6


@dataclass(frozen=True)
class Layout:
    """The board's column is `width` wide and shows `rows` rows. The rest is the side column."""

    scale: Scale
    rows: int
    width: int
    keyboard_beside: bool
    keyboard_height: int
    height: int

    @property
    def top(self) -> int:
        """The blank lines that centre the board's column."""
        below = 1 if self.keyboard_beside else 1 + self.keyboard_height
        return max(self.height - self.scale.height(self.rows) - below, 0) // 2

    @property
    def notice_line(self) -> int:
        return self.top + self.scale.height(self.rows)


def arrange(settings: Settings, keys: KeyRows, rivals: bool, width: int, height: int) -> Layout:
    """The largest tiles that fit. `height` includes the line for notices under the board."""
    rows, lines = settings.max_guesses, height - 1
    room = width - _SIDE_WIDTH if rivals else width

    def below(scale: Scale, keys_height: int) -> Layout:
        widest = max(scale.width(settings.length), keyboard_size(keys, room)[0], width * 2 // 5)
        column = max(min(widest + 2, room), scale.width(settings.length)) if rivals else width
        return Layout(scale, rows, column, False, keys_height, height)

    def beside(scale: Scale) -> Layout:
        column = min(max(scale.width(settings.length) + 2, width * 2 // 5), width)
        needed = keyboard_size(keys, width - column)[1]
        keys_height = min(needed, lines - _RIVAL_LINES) if rivals else min(2 * needed - 1, lines)
        # With more rows than lines, the board shows the latest.
        return Layout(scale, max(min(rows, lines), 1), column, True, max(keys_height, 1), height)

    for scale in scales(letter_width([key for row in keys for key in row])):
        board_width, spare = scale.width(settings.length), lines - scale.height(rows)
        needed = keyboard_size(keys, room)[1]
        if board_width <= room and needed <= spare:
            return below(scale, 2 * needed - 1 if 2 * needed - 1 <= spare else needed)
        if spare >= 0 and board_width + 2 + _SIDE_WIDTH <= width:
            return beside(scale)
    if spare < needed and board_width + _NARROWEST_SIDE <= width:
        return beside(scale)
    rows = max(min(rows, lines - 3), 1)
    return below(scale, max(min(needed, lines - rows), 1))
