"""The keyboard. Each key carries the name of its keystroke in `meta["key"]`, for clicks."""

from collections.abc import Mapping, Sequence

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text

from wordrace.rules.marks import ABSENT
from wordrace.rules.spelling import PLAIN, Spelling
from wordrace_client.terminal.drawing.grid import face, letter_width
from wordrace_client.terminal.drawing.lines import Lines, centred
from wordrace_client.terminal.drawing.palette import EMPTY, STRONG, UNTRIED, Palette

ENTER, BACKSPACE = "enter", "backspace"

KeyRows = Sequence[Sequence[str]]

_LABELS = {ENTER: "↵", BACKSPACE: "←"}
_STRUCK = EMPTY + Style(strike=True)


def keyboard_size(rows: KeyRows, width: int) -> tuple[int, int]:
    """The cells and lines that the keyboard takes when it may be `width` wide."""
    keys, letter, gap = _arranged(rows, width)
    return max(map(len, keys)) * (letter + 2 + gap) - gap, len(keys)


def keyboard_lines(
    rows: KeyRows,
    marks: Mapping[str, str],
    width: int,
    height: int,
    palette: Palette,
    spelling: Spelling = PLAIN,
) -> Lines:
    """With room for gaps, the rows are spaced. With too little, tried letters come first."""
    keys, letter, gap = _arranged(rows, width)
    if len(keys) > height:
        tried_first = sorted((key for row in rows for key in row), key=lambda key: key not in marks)
        keys, letter, gap = _arranged([tried_first], width)
    spaced = 2 * len(keys) - 1 <= height
    lines: Lines = []
    for row in keys[:height]:
        if lines and spaced:
            lines.append(Text())
        drawn = (
            _key(key, marks.get(key, UNTRIED), letter, spaced, palette, spelling) for key in row
        )
        lines.append(centred(Text(" " * gap).join(drawn), width))
    return lines


def _arranged(rows: KeyRows, width: int) -> tuple[list[Sequence[str]], int, int]:
    """The rows, wrapped if they must be, the width of a letter, and the gap between keys."""
    letter = letter_width([key for row in rows for key in row])
    *upper_rows, last = rows or [[]]
    whole = [*upper_rows, [ENTER, *last, BACKSPACE]]
    gap = int(max(map(len, whole)) * (letter + 3) - 1 <= width)
    most = max((width + gap) // (letter + 2 + gap), 1)
    return [row[at : at + most] for row in whole for at in range(0, len(row), most)], letter, gap


def _key(
    key: str, mark: str, width: int, spaced: bool, palette: Palette, spelling: Spelling
) -> Text:
    letter = _LABELS.get(key) or spelling.upper(key)
    if mark == ABSENT:
        # Not every terminal can strike text out, so without colour the letter goes.
        label = set_cell_size(letter if palette.coloured else "·", width)
        drawn = Text.assemble(" ", (label, _STRUCK if palette.coloured else ""), " ")
    elif mark == UNTRIED and not spaced:
        # Filled keys in touching rows would run together.
        drawn = Text.assemble(" ", (set_cell_size(letter, width), STRONG), " ")
    else:
        drawn = face(letter, mark, width, palette)
    drawn.apply_meta({"key": key})
    return drawn
