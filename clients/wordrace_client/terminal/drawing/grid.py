"""Tiles and boards. A mark shows in its shape as well as its colour: [A] right, (A) elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from wordrace.protocol import RowView
from wordrace.rules import tiles
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT
from wordrace.rules.spelling import PLAIN, Spelling
from wordrace.text import printable
from wordrace_client.terminal.drawing.lines import Lines
from wordrace_client.terminal.drawing.palette import EMPTY, FAINT, HIDDEN, STRONG, Palette

_BRACKETS = {RIGHT: ("[", "]"), ELSEWHERE: ("(", ")")}
_SYMBOLS = {RIGHT: "■", ELSEWHERE: "○", ABSENT: "·"}


class Tile(NamedTuple):
    """`letter` is a capital. Without a `mark` it has not been played, and is drawn in `style`."""

    letter: str = ""
    mark: str | None = None
    style: Style = EMPTY


TileRow = Sequence[Tile]


@dataclass(frozen=True)
class Scale:
    """The size of a tile and the gaps around it. `letter` is the cells that one letter takes."""

    tall: bool = False
    column_gap: int = 1
    row_gap: int = 0
    letter: int = 1
    symbols: bool = False

    @property
    def tile_width(self) -> int:
        return 1 if self.symbols else self.letter + (4 if self.tall else 2)

    def width(self, length: int) -> int:
        return length * (self.tile_width + self.column_gap) - self.column_gap

    def height(self, rows: int) -> int:
        return max(rows * (3 if self.tall else 1 + self.row_gap) - self.row_gap, 0)


SYMBOLS = Scale(symbols=True)
TIGHT_SYMBOLS = Scale(symbols=True, column_gap=0)


def scales(letter: int) -> list[Scale]:
    """The scales that show letters, largest first."""
    return [
        Scale(tall=True, letter=letter),
        Scale(row_gap=1, letter=letter),
        Scale(row_gap=1, column_gap=0, letter=letter),
        Scale(letter=letter),
        Scale(column_gap=0, letter=letter),
    ]


def letter_width(letters: Sequence[str]) -> int:
    return 2 if any(cell_len(letter) > 1 for letter in letters) else 1


def played(
    row: RowView, length: int, spelling: Spelling = PLAIN, revealed: int | None = None
) -> TileRow:
    """A guess, with only its first `revealed` tiles turned over."""
    pairs = zip_longest(_capitals(row.word or "", length, spelling), row.marks or HIDDEN * length)
    turned = [
        Tile(letter or "", mark if revealed is None or place < revealed else None, STRONG)
        for place, (letter, mark) in enumerate(pairs)
    ]
    return _from_the_left(turned, spelling)


def typed(
    word: str, length: int, spelling: Spelling, style: Style, cursor: Style | None = None
) -> TileRow:
    row = [Tile(letter, style=style) for letter in _capitals(word, length, spelling)[:length]]
    if cursor:
        # In a full row, the next letter goes into the first blank, which looks like the cursor.
        at = row.index(Tile("_", style=style)) if len(row) == length and "_" in word else len(row)
        row[at : at + 1] = [Tile("_", style=cursor)]
    return _from_the_left((row + [Tile()] * length)[:length], spelling)


def _capitals(word: str, length: int, spelling: Spelling) -> Sequence[str]:
    whole = len(tiles(word)) == length
    return tiles(printable(spelling.upper(spelling.shown(word) if whole else word)))


def _from_the_left(row: TileRow, spelling: Spelling) -> TileRow:
    """Tiles are put in place here, since only some terminals reorder text. None joins letters that
    have a space or a bracket between them.
    """
    return row[::-1] if spelling.right_to_left else row


def grid(rows: Sequence[TileRow], scale: Scale, palette: Palette) -> Lines:
    lines: Lines = []
    gap = Text(" " * scale.column_gap)
    for row in rows:
        if lines and scale.row_gap:
            lines.append(Text())
        drawn = [_tile(tile, scale, palette) for tile in row]
        lines += (gap.join(parts) for parts in zip(*drawn, strict=True))
    return lines


def face(letter: str, mark: str, width: int, palette: Palette) -> Text:
    """A marked letter between its brackets: `width` + 2 cells."""
    ink = palette.ink(mark)
    left, right = _BRACKETS.get(mark, (" ", " "))
    if not letter and mark not in _BRACKETS:
        letter = "×" if mark == ABSENT else HIDDEN
    middle = set_cell_size(letter, width)
    return Text.assemble((left, ink.bracket), (middle, ink.letter), (right, ink.bracket))


def _tile(tile: Tile, scale: Scale, palette: Palette) -> Lines:
    if scale.symbols:
        return [_symbol(tile, palette)]
    inner = scale.letter + 2
    if tile.mark is None:
        letter = set_cell_size(tile.letter or (" " if scale.tall else "·"), scale.letter)
        middle = Text.assemble(" ", (letter, tile.style), " ")
        return _outlined(middle, inner, tile.style) if scale.tall else [middle]
    middle = face(tile.letter, tile.mark, scale.letter, palette)
    if not scale.tall:
        return [middle]
    ink = palette.ink(tile.mark)
    if ink.fill is None:
        return _outlined(middle, inner, FAINT if tile.mark == ABSENT else STRONG)
    # Part blocks trim a quarter of a line above and below, which makes the tile square. Fonts
    # have only the lower ones, so the bottom edge is one in reverse.
    return [
        Text.assemble(("▆" * (inner + 2), Style(color=ink.fill))),
        Text.assemble((" ", ink.letter), middle, (" ", ink.letter)),
        Text.assemble(("▂" * (inner + 2), Style(color=ink.fill, reverse=True))),
    ]


def _outlined(middle: Text, inner: int, style: Style) -> Lines:
    return [
        Text.assemble((f"╭{'─' * inner}╮", style)),
        Text.assemble(("│", style), middle, ("│", style)),
        Text.assemble((f"╰{'─' * inner}╯", style)),
    ]


def _symbol(tile: Tile, palette: Palette) -> Text:
    if tile.mark is None:
        return Text(" ")
    fill = palette.ink(tile.mark).fill if tile.mark != ABSENT else None
    return Text.assemble((_SYMBOLS.get(tile.mark, HIDDEN), Style(color=fill, bold=True)))
