"""What the rows of a board leave open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from wordrace.rules.marks import Clue
from wordrace.solver.lexicon import Indices, Lexicon
from wordrace.words import Dictionary
from wordrace.words.sieve import check_row

Rows = tuple[tuple[str, str], ...]


class Position:
    """The words that fit some rows, and the guesses that they allow. Each is found on first use."""

    def __init__(self, lexicon: Lexicon, difficulty: str, rows: Rows) -> None:
        self.lexicon = lexicon
        self.difficulty = difficulty
        self.rows = rows
        self.decided: dict[tuple[object, ...], str] = {}
        """The bots' choices here, so that they last exactly as long as the position does."""

    @cached_property
    def answers(self) -> Indices:
        """The words of the answer list that fit."""
        return self.lexicon.answers_that_fit(self.rows)

    @cached_property
    def fitting(self) -> Indices:
        """The allowed guesses that fit, answers included."""
        return self.lexicon.allowed(self.rows, "ultra")

    @property
    def candidates(self) -> Indices:
        """The answers that fit. If none does, the word is off the list: the guesses that fit."""
        return self.answers if len(self.answers) else self.lexicon.presentable(self.fitting)

    @cached_property
    def legal(self) -> Indices:
        return self.lexicon.allowed(self.rows, self.difficulty)


def position_of(dictionary: Dictionary, rows: Sequence[Clue], difficulty: str) -> Position:
    if difficulty not in ("normal", "hard", "ultra"):
        raise ValueError(f"The difficulty is normal, hard or ultra, not {difficulty!r}")
    for row in rows:
        check_row(row.word, row.marks, dictionary.length)
    positions = _positions(_Content(dictionary.hash, dictionary))
    return positions(tuple((row.word, row.marks) for row in rows), difficulty)


@dataclass(frozen=True)
class _Content:
    """A cache key. A worker process gets a new copy of the same dictionary with every call."""

    hash: str
    dictionary: Dictionary = field(compare=False)


@lru_cache(maxsize=8)
def _positions(content: _Content) -> Callable[[Rows, str], Position]:
    lexicon = Lexicon(content.dictionary)

    # A position holds up to three arrays as long as the list, so long lists keep fewer.
    @lru_cache(maxsize=min(2048, max(32, 20_000_000 // max(1, len(lexicon.words)))))
    def position(rows: Rows, difficulty: str) -> Position:
        return Position(lexicon, difficulty, rows)

    return position
