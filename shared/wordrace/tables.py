"""Tables for spreadsheets and Markdown, in which other people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wordrace.text import fenced

Cell = str | int | float | None

# Where lists are separated by semicolons, Excel begins a new cell at each one.
_BEFORE_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")
_MARKUP = re.compile(r"[\\`*_~\[\]()|#!$^=@:]|\.(?=\S)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def csv_file(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Excel reads it as UTF-8 because of its byte order mark, and takes no text as a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


@lru_cache(16_384)
def _as_text(cell: str) -> str:
    """The same names and ids recur in every round of a long file."""
    return _BEFORE_FORMULA.sub(r"\g<0>'", cell)


def markdown_text(text: str) -> str:
    """One line of text that makes no link, image, tag, emphasis or table cell."""
    return fenced(_MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES))


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    cells = ([markdown_text(c) if isinstance(c, str) else _number(c) for c in row] for row in rows)
    lines = (header, ["---"] * len(header), *cells)
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _number(value: float | None) -> str:
    return "" if value is None else str(value)
