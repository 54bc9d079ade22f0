"""A QR code, two modules to a line."""

from itertools import zip_longest

from rich.text import Text

from wordrace_client.terminal.drawing.lines import Lines

# The light modules are the ink, so that it is the right way round on a dark screen without colour.
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def qr_lines(link: str) -> Lines:
    import segno  # Only a match's lobby needs it.

    rows = list(segno.make_qr(link).matrix_iter(border=2))
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    drawn = ("".join(_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs)
    return [Text.assemble((line, "#ffffff on #000000")) for line in drawn]
