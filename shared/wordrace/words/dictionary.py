"""The words of one length that a game is played with."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import msgspec

from wordrace.rules import tiles
from wordrace.rules.languages import spelling_of
from wordrace.rules.spelling import PLAIN, Spelling, Vocabulary, Word, normalize
from wordrace.words.alphabets import keyboard_rows, whole_alphabet


@dataclass(frozen=True, eq=False)
class Dictionary(Vocabulary):
    """Sorted `answers`, and sorted `guesses`, which include them. `word in it` allows a guess.

    With `any_letters`, every string of the right length over `alphabet` is allowed too.
    The words are tiles, as `fold` gives them. `spelt` gives a word's true spelling.
    """

    name: str
    length: int
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    any_letters: bool = False
    #: An alphabet that is given, and does not follow from the words. The lists may then be empty.
    letters: tuple[str, ...] = field(default=(), repr=False)
    spelling: Spelling = field(default_factory=lambda: PLAIN, repr=False)
    #: How a word is written, where that is not just its tiles.
    spellings: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: A secret that enters the hash of a private list, or a short one could be guessed from that.
    salt: str = field(default="", repr=False)

    @classmethod
    def of(
        cls,
        name: str,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        any_letters: bool = False,
        *,
        spelling: Spelling = PLAIN,
        spellings: Mapping[str, str] | None = None,
    ) -> Self:
        """Build from folded words of one length, in any order."""
        hidden = sorted(set(answers))
        if not hidden:
            raise ValueError("A dictionary needs at least one answer")
        allowed, length = sorted({*guesses, *hidden}), len(tiles(hidden[0]))
        own = {w: spellings[w] for w in allowed if spellings.get(w, w) != w} if spellings else {}
        return cls(name, length, tuple(hidden), tuple(allowed), any_letters, (), spelling, own)

    @cached_property
    def hash(self) -> str:
        """Identifies the content, whatever its name. Stored games refer to it, so it is frozen."""
        parts = [
            "\n".join(self.answers),
            "\n".join(self.guesses),
            "any" if self.any_letters else "",
        ]
        if self.letters:
            parts.append(f"{self.length} {' '.join(self.letters)}")
        if self.spelling.language:
            rule = msgspec.json.encode((self.spelling, self.spellings), order="sorted")
            parts.append(rule.decode())
        if self.salt:
            parts.append(self.salt)
        return hashlib.sha256("\n\n".join(parts).encode()).hexdigest()[:32]

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The tiles that guesses are made of, sorted. With `any_letters`, a whole alphabet."""
        if given := self.letters or self.spelling.letters:
            return given
        # Tiles never join across a line break, so one pass serves for all the words.
        used = set(tiles("\n".join(self.guesses))) - {"\n"}
        return tuple(sorted(whole_alphabet(used) if self.any_letters else used))

    @cached_property
    def keyboard(self) -> tuple[tuple[str, ...], ...]:
        """Rows of keys, from left to right."""
        return tuple(map(tuple, self.spelling.keyboard)) or keyboard_rows(self.alphabet)

    def fold(self, text: str) -> str:
        # A list without a language may itself be written in full-width letters.
        if not (text.isascii() or self.spelling.language) and normalize(text) in self:
            return normalize(text)
        return self.spelling.fold(text)

    def spelt(self, word: str, typed: str = "") -> str:
        """How the word with these tiles is written. Accents that somebody `typed` come first."""
        written = self.spelling.written(typed) if self.spelling.language else ""
        if written not in ("", self.spelling.shown(word)):
            return written
        return self.spellings.get(word) or self.spelling.shown(word)

    def revealed(self, word: Word) -> Word:
        """With this list's spelling, unless its own has accents."""
        return word.written_as(self.spelt(word.tiles, word.spelt))

    def foreign_letter(self, word: str) -> str | None:
        keys = {key for row in self.keyboard for key in row}
        return next((tile for tile in tiles(word) if tile.isalpha() and tile not in keys), None)

    @cached_property
    def _allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def _letters(self) -> frozenset[str]:
        return frozenset(self.alphabet)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        if word in self._allowed or not self.any_letters:
            return word in self._allowed
        letters = tiles(word)
        return len(letters) == self.length and self._letters.issuperset(letters)


def by_length(words: Iterable[str]) -> dict[int, list[str]]:
    """Normalised words grouped by their number of tiles, shortest first."""
    groups = defaultdict(list)
    for word in words:
        groups[len(tiles(word))].append(word)
    return dict(sorted(groups.items()))


def build_dictionaries(
    name: str,
    answers: Iterable[str],
    guesses: Iterable[str] = (),
    *,
    borrow: Callable[[int], Dictionary | None] | None = None,
    any_letters: bool = False,
    language: str | None = None,
    spellings: Mapping[str, str] | None = None,
) -> dict[int, Dictionary]:
    """One dictionary for each length among `answers`, which are always allowed as guesses.

    `borrow(length)` gives a dictionary whose guesses are allowed too. Where it gives None, any
    letters are, or a spelling list's one long word could be guessed only by knowing it.
    `language` and `spellings` are those that the words were read with.
    """
    own, spelling = by_length(guesses), spelling_of(language)
    dictionaries = {}
    for length, hidden in by_length(answers).items():
        allowed, free, written = own.get(length, []), any_letters, spellings
        if borrow is not None:
            lender = borrow(length)
            if lender:
                allowed += _borrowed(lender, spelling)
            if lender and lender.spelling == spelling:
                written = {**lender.spellings, **(spellings or {})}
            free = free or lender is None or lender.any_letters
        dictionaries[length] = Dictionary.of(
            name, hidden, allowed, free, spelling=spelling, spellings=written
        )
    return dictionaries


def _borrowed(lender: Dictionary, spelling: Spelling) -> Iterable[str]:
    """The lender's guesses, as far as they can be played in another spelling."""
    if lender.spelling == spelling:
        return lender.guesses
    folded = (spelling.fold(lender.spelt(word)) for word in lender.guesses)
    return (word for word in folded if spelling.fits(word) and len(tiles(word)) == lender.length)
