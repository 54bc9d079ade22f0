"""Arranging blocks of lines. Widths are terminal cells: a wide character takes two."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.text import Text

Lines = list[Text]
# The light modules are the ink, so that it is the right way round on a dark screen without colour.
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def fitted(line: Text, width: int) -> Text:
    """A copy that is padded or cut to `width`."""
    line = line.copy()
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def centred(line: Text, width: int) -> Text:
    return fitted(Text.assemble(" " * ((width - line.cell_len) // 2), line), width)


def beside(blocks: Sequence[Lines], width: int, gap: int) -> Lines:
    """Blocks side by side, each centred in a column of `width`."""
    rows = zip_longest(*blocks, fillvalue=Text())
    return [Text(" " * gap).join(centred(line, width) for line in row) for row in rows]


def stacked(lines: Iterable[Text]) -> Text:
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def qr_lines(link: str) -> Lines:
    import segno  # Only a match's lobby needs it.

    rows = list(segno.make_qr(link).matrix_iter(border=2))
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    drawn = ("".join(_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs)
    return [Text.assemble((line, "#ffffff on #000000")) for line in drawn]
