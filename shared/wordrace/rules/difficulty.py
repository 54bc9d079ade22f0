"""Hard and ultra: which hints a guess must respect."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from wordrace.rules.marks import ABSENT, RIGHT, Clue
from wordrace.rules.spelling import tiles, upper

Difficulty = Literal["normal", "hard", "ultra"]

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def broken_rule(guess: str, rows: Sequence[Clue], difficulty: str) -> str | None:
    """Name the first rule that `guess` breaks, given the rows before it, or None if it is legal.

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
    faults = chain.from_iterable(rule(letters, row) for rule in rules for row in reversed(rows))
    return next(faults, None)


def _moved_greens(letters: Sequence[str], row: Clue) -> Iterator[str]:
    for place, (tile, mark) in enumerate(_marked(row)):
        if mark == RIGHT and letters[place] != tile:
            yield f"{ordinal(place + 1)} letter must be {upper(tile)}"


def _missing_letters(letters: Sequence[str], row: Clue) -> Iterator[str]:
    for tile, least in _revealed(row).items():
        if letters.count(tile) < least:
            yield f"Guess must contain {upper(tile) if least == 1 else _copies(least, tile)}"


def _surplus_letters(letters: Sequence[str], row: Clue) -> Iterator[str]:
    revealed = _revealed(row)
    for tile, mark in _marked(row):
        if mark == ABSENT and letters.count(tile) > (most := revealed[tile]):
            surplus = f"more than {_copies(most, tile)}" if most else upper(tile)
            yield f"Guess can't contain {surplus}"


def _ruled_out_places(letters: Sequence[str], row: Clue) -> Iterator[str]:
    for place, (tile, mark) in enumerate(_marked(row)):
        if mark != RIGHT and letters[place] == tile:
            yield f"{ordinal(place + 1)} letter can't be {upper(tile)}"


def _marked(row: Clue) -> Iterator[tuple[str, str]]:
    return zip(tiles(row.word), row.marks, strict=True)


def _revealed(row: Clue) -> Counter[str]:
    return Counter(tile for tile, mark in _marked(row) if mark != ABSENT)


def _copies(count: int, tile: str) -> str:
    number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else count
    return f"{number} {upper(tile)}{'s' if count > 1 else ''}"


def ordinal(number: int) -> str:
    """1st, 2nd, 3rd, 11th."""
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"
