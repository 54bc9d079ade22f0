"""What a class or homework says about its words: which were hard, and for whom."""

from msgspec import Struct

__all__ = ["Misspelling", "Report", "ReportedPupil", "ReportedWord"]


class Misspelling(Struct, frozen=True, gc=False):
    """A wrong guess that is close to the word."""

    word: str  #: The guess.
    count: int  #: How many people made it.


class ReportedWord(Struct, frozen=True, gc=False):
    """One round. A word that came in several rounds is listed for each of them."""

    round: int  #: As RoundResult.
    word: str  #: As RoundResult.
    answer_spelling: str  #: As RoundResult.
    clue: str | None  #: As Entry.
    tried: int  #: How many people tried it. A board that ran out untouched is no try.
    missed: int  #: How many of them did not solve it.
    spellings: list[Misspelling]  #: Its five commonest misspellings, if somebody gave the word.


class ReportedPupil(Struct, frozen=True, gc=False):
    """How one person did."""

    id: str  #: As Player.
    name: str  #: As Standing.
    done: int  #: How many words they tried.
    solved: int  #: How many of those they solved.
    #: For each round: how many guesses solved it, 0 if it was missed, null if not played.
    guesses: list[int | None]


class Report(Struct, frozen=True):
    """Which words were hard, and for whom. Bots and people who were kicked are in no count."""

    id: str  #: As MatchResults.
    title: str  #: As MatchView.
    date: int  #: As MatchView.
    language: str | None  #: As Settings.
    words: list[ReportedWord]  #: The most missed first.
    pupils: list[ReportedPupil]  #: The people who took part.
