"""Rows as people type them."""

import re

from wordrace.rules import Row, tiles
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT
from wordrace.rules.spelling import PLAIN, Spelling
from wordrace.text import LEFT_TO_RIGHT_MARK

_MARKS = {
    **dict.fromkeys("g2🟩🟧", RIGHT),
    **dict.fromkeys("yo1🟨🟦", ELSEWHERE),
    **dict.fromkeys("bx0_-.⬛⬜", ABSENT),
}
# Pasted squares may carry variation selectors and direction marks, and spaces between them.
_NOISE = re.compile(r"[\s\ufe0e\ufe0f\u200e\u200f\u061c]")
MARK_ORDER = "Type the marks in the order of the letters: the first is for the rightmost tile."
_SEPARATOR = re.compile(r"\s*[:=]\s*|\s+")


class BadRow(ValueError):
    """The message says what to type instead."""


def read_row(text: str, length: int | None = None, spelling: Spelling = PLAIN) -> Row:
    """`WORD:MARKS`, or the same with a space. The word need not be on any list."""
    typed, *rest = _SEPARATOR.split(text.strip(), maxsplit=1)
    word, signs = read_word(typed, length, spelling), _NOISE.sub("", "".join(rest))
    if not signs:
        raise BadRow(f"{word!r} needs its marks, as in crane:GYBBB")
    for sign in signs:
        if sign.lower() not in _MARKS:
            raise BadRow(f"{sign!r} is no mark: use G (right place), Y (elsewhere) or B (absent)")
    if len(signs) != len(tiles(word)):
        raise BadRow(f"{word!r} needs {len(tiles(word))} marks, not {len(signs)}")
    marks = "".join(_MARKS[sign.lower()] for sign in signs)
    if spelling.right_to_left and not signs.isascii() and marks != marks[::-1]:
        # Wordrace's share text has each row backwards, after this mark. Other games differ.
        if not rest[0].startswith(LEFT_TO_RIGHT_MARK):
            raise BadRow(f"These squares could run either way, so use G, Y and B. {MARK_ORDER}")
        marks = marks[::-1]
    return Row(word, marks)


def read_word(text: str, length: int | None, spelling: Spelling) -> str:
    word = spelling.fold(_NOISE.sub("", text))
    if not word or not all(tile[0].isalpha() for tile in tiles(word)):
        raise BadRow(f"{text[:40]!r} is not a word; write a row as in crane:GYBBB")
    if not spelling.fits(word):
        letter = next(tile for tile in word if not spelling.fits(tile))
        raise BadRow(f"{spelling.upper(letter)} is not in the alphabet of {spelling.language}")
    if length is not None and len(tiles(word)) != length:
        raise BadRow(f"{word[:40]!r} has {len(tiles(word))} letters, not {length}")
    return word


def read_rows(line: str, length: int, spelling: Spelling) -> list[Row]:
    """One row, or several if each has its colon."""
    parts = line.split() if line.count(":") > 1 else [line]
    return [read_row(part, length, spelling) for part in parts]
