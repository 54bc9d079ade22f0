"""Rows as people type them."""

import re

from wordrace.rules import ABSENT, ELSEWHERE, RIGHT, Row, normalize, tiles

_MARKS = {
    **dict.fromkeys("g2🟩🟧", RIGHT),
    **dict.fromkeys("yo1🟨🟦", ELSEWHERE),
    **dict.fromkeys("bx0_-.⬛⬜", ABSENT),
}
# Pasted squares may carry variation selectors, and spaces between them.
_NOISE = re.compile(r"[\s\ufe0e\ufe0f]")
_SEPARATOR = re.compile(r"\s*[:=]\s*|\s+")


class BadRow(ValueError):
    """The message says what to type instead."""


def read_row(text: str, length: int | None = None) -> Row:
    """`WORD:MARKS`, or the same with a space. The word need not be on any list."""
    typed, *rest = _SEPARATOR.split(text.strip(), maxsplit=1)
    word, signs = read_word(typed, length), _NOISE.sub("", "".join(rest))
    if not signs:
        raise BadRow(f"{word!r} needs its marks, as in crane:GYBBB")
    for sign in signs:
        if sign.lower() not in _MARKS:
            raise BadRow(f"{sign!r} is no mark: use G (right place), Y (elsewhere) or B (absent)")
    if len(signs) != len(tiles(word)):
        raise BadRow(f"{word!r} needs {len(tiles(word))} marks, not {len(signs)}")
    return Row(word, "".join(_MARKS[sign.lower()] for sign in signs))


def read_word(text: str, length: int | None) -> str:
    word = normalize(text)
    if not word or not all(tile[0].isalpha() for tile in tiles(word)):
        raise BadRow(f"{text[:40]!r} is not a word; write a row as in crane:GYBBB")
    if length is not None and len(tiles(word)) != length:
        raise BadRow(f"{word[:40]!r} has {len(tiles(word))} letters, not {length}")
    return word


def read_rows(line: str, length: int) -> list[Row]:
    """One row, or several if each has its colon."""
    parts = line.split() if line.count(":") > 1 else [line]
    return [read_row(part, length) for part in parts]
