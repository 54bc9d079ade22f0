"""How words and boards become numbers, for one environment and for many."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from wordrace.rules import Row
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT
from wordrace.solver.lexicon import Lexicon
from wordrace.words import Dictionary

Board = NDArray[np.int32]
"""A letter and a mark for each row and place. Both count from 1, and 0 is an empty tile."""
Mask = NDArray[np.int8]
"""1 for each legal action. `Discrete.sample` takes no other type."""

MARKS = {ABSENT: 1, ELSEWHERE: 2, RIGHT: 3}
_MARK_NAMES = {number: mark for mark, number in MARKS.items()}

# Environments on the same words share one.
lexicon_of = lru_cache(maxsize=8)(Lexicon)


def board_space(dictionary: Dictionary, max_guesses: int) -> spaces.Box[np.int32]:
    highest = [len(lexicon_of(dictionary).alphabet), MARKS[RIGHT]]
    return spaces.Box(0, np.tile(highest, (max_guesses, dictionary.length, 1)), dtype=np.int32)


def rows_of(board: Board, alphabet: Sequence[str]) -> list[Row]:
    return [
        Row(
            "".join(alphabet[letter - 1] for letter, _ in row),
            "".join(_MARK_NAMES[mark] for _, mark in row),
        )
        for row in board[board[:, 0, 0] > 0].tolist()
    ]


def not_an_action(action: object, words: int) -> ValueError:
    return ValueError(
        f"An action is a word's place in `words`, from 0 to {words - 1}, not {action!r}"
    )
