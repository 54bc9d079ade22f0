"""Hard and ultra: which hints a guess must respect."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from wordrace.refusals import HardMode
from wordrace.rules.marks import ABSENT, RIGHT, Clue
from wordrace.rules.spelling import PLAIN, Spelling, tiles

Difficulty = Literal["normal", "hard", "ultra"]


def broken_rule(
    guess: str, rows: Sequence[Clue], difficulty: str, spelling: Spelling = PLAIN
) -> str | None:
    """Name the first rule that `guess` breaks, given the rows before it, or None if it is legal."""
    fault = difficulty_fault(guess, rows, difficulty, spelling)
    return fault.detail if fault else None


def difficulty_fault(
    guess: str, rows: Sequence[Clue], difficulty: str, spelling: Spelling = PLAIN
) -> HardMode | None:
    """The refusal for the first rule that `guess` breaks.

    `hard` keeps greens in place and uses each revealed letter as often as one row revealed it.
    `ultra` allows only a word that could be the answer.
    """
    if difficulty == "normal":
        return None
    letters = tiles(guess)
    rules = [_moved_greens, _missing_letters]
    if difficulty == "ultra":
        rules += [_surplus_letters, _ruled_out_places]
    # Later rows know more, so they give the more exact message.
    faults = chain.from_iterable(
        rule(letters, row, spelling) for rule in rules for row in reversed(rows)
    )
    return next(faults, None)


def _moved_greens(letters: Sequence[str], row: Clue, spelling: Spelling) -> Iterator[HardMode]:
    for place, (tile, mark) in enumerate(_marked(row), 1):
        if mark == RIGHT and letters[place - 1] != tile:
            yield HardMode(
                "{place:nth} letter must be {letter}",
                reason="keep_letter",
                place=place,
                letter=spelling.upper(tile),
            )


def _missing_letters(letters: Sequence[str], row: Clue, spelling: Spelling) -> Iterator[HardMode]:
    for tile, least in _revealed(row).items():
        if letters.count(tile) >= least:
            continue
        if least == 1:
            yield HardMode(
                "Guess must contain {letter}", reason="use_letter", letter=spelling.upper(tile)
            )
        else:
            yield HardMode(
                "Guess must contain {count:spelled} {letter}s",
                reason="use_copies",
                count=least,
                letter=spelling.upper(tile),
            )


def _surplus_letters(letters: Sequence[str], row: Clue, spelling: Spelling) -> Iterator[HardMode]:
    revealed = _revealed(row)
    for tile, mark in _marked(row):
        most, letter = revealed[tile], spelling.upper(tile)
        if mark != ABSENT or letters.count(tile) <= most:
            continue
        if most == 0:
            yield HardMode("Guess can't contain {letter}", reason="drop_letter", letter=letter)
        elif most == 1:
            yield HardMode(
                "Guess can't contain more than one {letter}", reason="drop_copy", letter=letter
            )
        else:
            yield HardMode(
                "Guess can't contain more than {count:spelled} {letter}s",
                reason="drop_copies",
                count=most,
                letter=letter,
            )


def _ruled_out_places(letters: Sequence[str], row: Clue, spelling: Spelling) -> Iterator[HardMode]:
    for place, (tile, mark) in enumerate(_marked(row), 1):
        if mark != RIGHT and letters[place - 1] == tile:
            yield HardMode(
                "{place:nth} letter can't be {letter}",
                reason="move_letter",
                place=place,
                letter=spelling.upper(tile),
            )


def _marked(row: Clue) -> Iterator[tuple[str, str]]:
    return zip(tiles(row.word), row.marks, strict=True)


def _revealed(row: Clue) -> Counter[str]:
    return Counter(tile for tile, mark in _marked(row) if mark != ABSENT)
