"""How typed text becomes a word, and a word becomes tiles."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import regex
from msgspec import Struct
from msgspec.structs import replace

from wordrace.text import normal_form

_GRAPHEME = regex.compile(r"\X")
# Vowel signs, stress marks, joiners and direction marks: whatever is no part of a composed letter.
_NO_TILE = regex.compile(r"[\p{M}\p{Cf}]")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{DI}\u0640]")
_LETTER = regex.compile(r"\p{L}\p{M}{0,3}")
_FULL_WIDTH = {code: code - ord("ａ") + ord("a") for code in range(ord("ａ"), ord("ｚ") + 1)}


def normalize(text: str) -> str:
    """Trim, lower-case and compose `text`, keeping its number of tiles.

    `casefold` would make ß two letters, and `lower` alone makes İ two code points and spells
    a final sigma differently from the same key pressed earlier in the word.
    """
    word = text.strip().lower()
    if word.isascii():
        return word
    return normal_form("NFC", word.replace("i\u0307", "i").replace("ς", "σ"))


def tiles(word: str) -> Sequence[str]:
    """The grapheme clusters of a normalised word."""
    return word if word.isascii() else _GRAPHEME.findall(word)


def upper(word: str) -> str:
    """Capitals for display. A letter whose capital is longer, such as ß, stays as it is."""
    return "".join(capital if len(capital := c.upper()) == 1 else c for c in word)


class Word(Struct, frozen=True, omit_defaults=True, gc=False):
    """A word to be guessed, as one value from a host's list to a game's secret and its results."""

    tiles: str
    #: How it is written, where that is not just its tiles.
    spelling: str | None = None
    clue: str | None = None

    @property
    def spelt(self) -> str:
        return self.spelling or self.tiles

    def written_as(self, text: str) -> "Word":
        return replace(self, spelling=None if text == self.tiles else text)


class Spelling(Struct, frozen=True, dict=True):
    """A language's rule, as data."""

    #: The language's code. Without one, every letter is a tile of its own.
    language: str | None = None
    keyboard: tuple[str, ...] = ()  #: Each tile once, in rows from left to right.
    folds: dict[str, str] = {}  #: The tiles of any other letter.
    capitals: dict[str, str] = {}  #: A tile's capital, where it is unusual.
    finals: dict[str, str] = {}  #: A tile's form at the end of a word, where that differs.
    right_to_left: bool = False  #: Whether words are written from right to left.

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The tiles, sorted."""
        return tuple(sorted("".join(self.keyboard)))

    def fold(self, text: str) -> str:
        """The tiles of something typed or listed. A letter of another alphabet is left as it is."""
        if text.isascii() and not self.capitals:
            return text.strip().lower()
        if self.language is None:
            return normalize(normalize(text).translate(_FULL_WIDTH))
        bare = _NO_TILE.sub("", self._lower(text))
        return _plain_forms(bare.translate(self._folds)).strip()

    def listed(self, text: str) -> str:
        """The tiles of a list's entry. With no language nothing folds, or its hash would change."""
        return self.fold(text) if self.language else normalize(text)

    def fits(self, word: str) -> bool:
        """Whether a folded word has only this language's tiles."""
        return self.language is None or not word.strip("".join(self.keyboard))

    def written(self, text: str) -> str:
        """A word as it is revealed: in lower case, with its accents and its final form."""
        if self.language is None:
            return normalize(text)
        # Any number of marks folds to nothing, so a tower is cut down and a stray one dropped.
        return self.shown("".join(_LETTER.findall(_INVISIBLE.sub("", self._lower(text)))))

    def reread(self, word: Word) -> Word:
        """The same word of a list, with this language's tiles and spelling."""
        return replace(word, tiles=self.listed(word.spelt)).written_as(self.written(word.spelt))

    def shown(self, word: str) -> str:
        """A whole word, with its last letter in its final form."""
        return word[:-1] + self.finals.get(word[-1:], word[-1:])

    def upper(self, word: str) -> str:
        """Capitals for display, one for each letter."""
        return upper(word.translate(str.maketrans(self.capitals)))

    def _lower(self, text: str) -> str:
        return _plain_forms(_plain_forms(text).translate(self._small).lower())

    @cached_property
    def _folds(self) -> dict[int, str]:
        return str.maketrans(self.folds)

    @cached_property
    def _small(self) -> dict[int, str]:
        return str.maketrans({capital: tile for tile, capital in self.capitals.items()})


PLAIN = Spelling()
"""The rule of English, and of any list without a language."""


class Vocabulary(ABC):
    """Words that know their own spelling, as a dictionary does. The rules take a plain set too."""

    spelling: Spelling

    @abstractmethod
    def fold(self, text: str) -> str:
        """The tiles of a typed word."""

    @abstractmethod
    def foreign_letter(self, word: str) -> str | None:
        """The first letter of a folded word that is not on these words' keyboard."""


def _plain_forms(text: str) -> str:
    """Composed, with full-width letters, ligatures and Arabic's joined shapes as plain letters."""
    return normal_form("NFKC", text)
