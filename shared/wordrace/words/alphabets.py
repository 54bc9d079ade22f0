"""Whole alphabets, and where their letters lie on a keyboard."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

_ROW = 12


class _Layout(NamedTuple):
    rows: tuple[str, ...]
    # The letters that each language adds to the rows.
    languages: tuple[str, ...] = ()

    @property
    def keys(self) -> set[str]:
        return set("".join(self.rows))


# A stored any-letters dictionary takes its allowed guesses from here: never remove a letter.
_LAYOUTS = (
    _Layout(
        ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
        (
            "äöüß",  # German
            "áéíñóúü",  # Spanish
            "åäö",  # Swedish, Finnish
            "åæø",  # Danish, Norwegian
            "àâæçèéêëîïôùûüÿœ",  # French
            "àèéìòù",  # Italian
            "àáâãçéêíóôõú",  # Portuguese
            "óąćęłńśźż",  # Polish
            "çöüğış",  # Turkish
            "áéíóúýčďěňřšťůž",  # Czech
            "áéíóöúüőű",  # Hungarian
            "âîășț",  # Romanian
            "áæéíðóöúýþ",  # Icelandic
        ),
    ),
    _Layout(("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"), ("ё",)),
    _Layout(("йцукенгшщзхї", "фівапролджє", "ячсмитьбю"), ("ґ",)),
    _Layout(("љњертзуиопшђ", "асдфгхјклчћ", "џцвбнмж")),
    _Layout(("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"), ("άέήίόύώϊϋΐΰ",)),
    _Layout(("קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ")),
    _Layout(("ضصثقفغعهخحجد", "شسيبلاتنمكط", "ئءؤرىةوزظذ"), ("أإآ",)),
)
# The extra letters that national keyboards put at the end of each row, in order.
_ROW_ENDS = ("åğü", "öäæøñş", "ßçёґ")


def whole_alphabet(used: Iterable[str]) -> set[str]:
    """`used` and the rest of its language's letters, so that they do not betray a short list."""
    letters = set(used)
    alphabet = set(letters)
    for layout in _layouts(letters):
        alphabet |= layout.keys
        missing = letters - layout.keys
        while any(missing.intersection(language) for language in layout.languages):
            language = max(layout.languages, key=lambda extra: len(missing.intersection(extra)))
            alphabet.update(language)
            missing.difference_update(language)
    return alphabet


def keyboard_rows(alphabet: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    """Rows of at most 12 keys that hold each tile of `alphabet` once.

    A familiar layout is kept whole, even where `alphabet` lacks some of its letters.
    """
    letters = set(alphabet)
    layouts = _layouts(letters)
    rows = [list(row) for row in layouts[0].rows] if layouts else []
    letters.difference_update(*rows)
    ends = [[letter for letter in end if letter in letters] for end in _ROW_ENDS]
    # Extra letters stay together: all at the ends of the rows, or all in rows of their own.
    if rows and sum(map(len, ends)) == len(letters):
        longer = [(*row, *end) for row, end in zip(rows, ends, strict=True)]
        if max(map(len, longer)) <= _ROW:
            return tuple(longer)
    return (*map(tuple, rows), *_balanced(sorted(letters)))


def _layouts(letters: set[str]) -> list[_Layout]:
    """The layouts that hold some of `letters`, the one that holds most first."""
    best = max(_LAYOUTS, key=lambda layout: len(letters & layout.keys))
    return [best, *_layouts(letters - best.keys)] if letters & best.keys else []


def _balanced(letters: list[str]) -> list[tuple[str, ...]]:
    count = ceil(len(letters) / _ROW)
    return [
        tuple(letters[len(letters) * row // count : len(letters) * (row + 1) // count])
        for row in range(count)
    ]
