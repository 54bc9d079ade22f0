"""How typed text becomes a word, and a word becomes tiles."""

import unicodedata
from collections.abc import Sequence

import regex

_GRAPHEME = regex.compile(r"\X")


def normalize(text: str) -> str:
    """Trim, lower-case and compose `text`, keeping its number of tiles.

    `casefold` would make ß two letters, and `lower` alone makes İ two code points and spells
    a final sigma differently from the same key pressed earlier in the word.
    """
    word = text.strip().lower()
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word.replace("i\u0307", "i").replace("ς", "σ"))


def tiles(word: str) -> Sequence[str]:
    """The grapheme clusters of a normalised word."""
    return word if word.isascii() else _GRAPHEME.findall(word)


def upper(word: str) -> str:
    """Capitals for display. A letter whose capital is longer, such as ß, stays as it is."""
    return "".join(capital if len(capital := c.upper()) == 1 else c for c in word)
