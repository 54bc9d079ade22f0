"""Scoring a guess, and what the marks say about each key."""

from collections.abc import Iterable
from typing import Protocol

from wordrace.rules.spelling import tiles

RIGHT, ELSEWHERE, ABSENT = "G", "Y", "B"
_WORST_FIRST = ABSENT + ELSEWHERE + RIGHT


class Clue(Protocol):
    """A guess with its marks."""

    @property
    def word(self) -> str: ...
    @property
    def marks(self) -> str: ...


class SeenRow(Protocol):
    """A row as somebody sees it: a rival's letters or marks may be hidden."""

    @property
    def word(self) -> str | None: ...
    @property
    def marks(self) -> str | None: ...


def score(guess: str, answer: str) -> str:
    """Mark each tile of `guess` `G`, `Y` or `B`. Both words are normalised and equally long."""
    guessed, answered = tiles(guess), tiles(answer)
    unmatched = [hidden for tile, hidden in zip(guessed, answered, strict=True) if tile != hidden]
    marks = ""
    for tile, hidden in zip(guessed, answered, strict=True):
        if tile == hidden:
            marks += RIGHT
        elif tile in unmatched:
            unmatched.remove(tile)
            marks += ELSEWHERE
        else:
            marks += ABSENT
    return marks


def keyboard(rows: Iterable[SeenRow]) -> dict[str, str]:
    """The best mark that each tried letter has had."""
    keys: dict[str, str] = {}
    for row in rows:
        for tile, mark in zip(tiles(row.word or ""), row.marks or "", strict=False):
            keys[tile] = max(mark, keys.get(tile, ABSENT), key=_WORST_FIRST.find)
    return keys
