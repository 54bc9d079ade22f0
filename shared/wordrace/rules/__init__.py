"""The rule book: pure functions on frozen values."""

from wordrace.rules.difficulty import Difficulty, broken_rule, ordinal
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT, Clue, keyboard, score
from wordrace.rules.spelling import normalize, tiles, upper

__all__ = [
    "ABSENT",
    "ELSEWHERE",
    "RIGHT",
    "Clue",
    "Difficulty",
    "broken_rule",
    "keyboard",
    "normalize",
    "ordinal",
    "score",
    "tiles",
    "upper",
]
