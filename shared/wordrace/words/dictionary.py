"""The words of one length that a game is played with."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from wordrace.rules import tiles
from wordrace.words.alphabets import whole_alphabet


@dataclass(frozen=True, eq=False)
class Dictionary:
    """Sorted `answers`, and sorted `guesses`, which include them. `word in it` allows a guess.

    With `any_letters`, every string of the right length over `alphabet` is allowed too.
    """

    name: str
    length: int
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    any_letters: bool = False
    #: An alphabet that is given, and does not follow from the words. The lists may then be empty.
    letters: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def of(
        cls,
        name: str,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        any_letters: bool = False,
    ) -> Self:
        """Build from normalised words of one length, in any order."""
        hidden = sorted(set(answers))
        if not hidden:
            raise ValueError("A dictionary needs at least one answer")
        allowed = sorted({*guesses, *hidden})
        return cls(name, len(tiles(hidden[0])), tuple(hidden), tuple(allowed), any_letters)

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
        return hashlib.sha256("\n\n".join(parts).encode()).hexdigest()[:32]

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The tiles that guesses are made of, sorted. With `any_letters`, a whole alphabet."""
        if self.letters:
            return self.letters
        # Tiles never join across a line break, so one pass serves for all the words.
        used = set(tiles("\n".join(self.guesses))) - {"\n"}
        return tuple(sorted(whole_alphabet(used) if self.any_letters else used))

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
) -> dict[int, Dictionary]:
    """One dictionary for each length among `answers`, which are always allowed as guesses.

    `borrow(length)` gives a dictionary whose guesses are allowed too. Where it gives None, any
    letters are, or a spelling list's one long word could be guessed only by knowing it.
    """
    own = by_length(guesses)
    dictionaries = {}
    for length, hidden in by_length(answers).items():
        allowed, free = own.get(length, []), any_letters
        if borrow is not None:
            lender = borrow(length)
            allowed += lender.guesses if lender else ()
            free = free or lender is None or lender.any_letters
        dictionaries[length] = Dictionary.of(name, hidden, allowed, free)
    return dictionaries
