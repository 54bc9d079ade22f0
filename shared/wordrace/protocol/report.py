"""What a class or homework says about its words: which were hard, and for whom."""

from msgspec import Struct

__all__ = ["Misspelling", "Report", "ReportedPupil", "ReportedWord"]


class Misspelling(Struct, frozen=True, gc=False):
    """A wrong guess that is close to the word, and how many people made it."""

    word: str
    count: int


class ReportedWord(Struct, frozen=True, gc=False):
    """One round. A word that came in several rounds is listed for each of them."""

    round: int
    word: str
    answer_spelling: str
    clue: str | None
    tried: int
    missed: int
    spellings: list[Misspelling]


class ReportedPupil(Struct, frozen=True, gc=False):
    """`guesses` has, for each round: how many solved it, 0 if it was missed, null if not played."""

    id: str
    name: str
    done: int
    solved: int
    guesses: list[int | None]


class Report(Struct, frozen=True):
    """`words` has the most missed first. Bots and people who were kicked are in no count."""

    id: str
    title: str
    date: int
    language: str | None
    words: list[ReportedWord]
    pupils: list[ReportedPupil]
