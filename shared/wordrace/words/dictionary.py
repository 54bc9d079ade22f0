"""The words of one length that a game is played with."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from wordrace.rules import tiles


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
        return hashlib.sha256("\n\n".join(parts).encode()).hexdigest()[:32]

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The tiles that a keyboard needs."""
        return tuple(sorted({tile for word in self.guesses for tile in tiles(word)}))

    @cached_property
    def _allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    def __contains__(self, word: object) -> bool:
        return word in self._allowed
