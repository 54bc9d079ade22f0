"""How well, and how luckily, each row of a finished board was played."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wordrace.protocol import RowReview
from wordrace.rules.marks import Clue
from wordrace.solver.choice import NoWordFits
from wordrace.solver.lexicon import code_of, mark_table, winning_code
from wordrace.solver.position import Position, position_of
from wordrace.solver.ranking import best_guesses, guesses_after, guesses_to_find
from wordrace.words import Dictionary

_TOP = 99


def review_board(
    dictionary: Dictionary,
    rows: Sequence[Clue],
    answer: str,
    *,
    difficulty: str = "normal",
    max_guesses: int = 6,
) -> list[RowReview]:
    """Words left are answers; if `answer` is not on the answer list, they are allowed guesses."""
    if answer not in dictionary.answers:
        dictionary = _widened(dictionary, answer)
    if not len(position_of(dictionary, rows, difficulty).answers):
        raise NoWordFits(f"These rows were not played against {answer!r}")
    return [
        _review_row(position_of(dictionary, rows[:played], difficulty), row, max_guesses - played)
        for played, row in enumerate(rows)
    ]


@lru_cache(maxsize=2)
def _widened(dictionary: Dictionary, answer: str) -> Dictionary:
    """With `any_letters`, the answer may be missing even from the guesses."""
    return Dictionary.of(
        dictionary.name, (*dictionary.guesses, answer), spelling=dictionary.spelling
    )


def _review_row(position: Position, row: Clue, left: int) -> RowReview:
    lexicon = position.lexicon
    hidden, count = lexicon.of(position.answers), len(position.answers)
    if (key := ("review", left)) not in position.decided:
        # The opening is worked out once for all boards. A later row tries a few thousand guesses.
        cells = min(1_500_000, 600 * lexicon.length * count) if position.rows else 36_000_000
        ranked = best_guesses(position, left, 1, cells, screened=not position.rows)
        position.decided[key] = lexicon.words[ranked[0]]
    best = position.decided[key]

    both = np.hstack([lexicon.spell(row.word), lexicon.spell(best)])
    table, won = mark_table(hidden, both), winning_code(lexicon.length)
    may_win = (table == won).any(axis=0).astype(np.float64)
    wasted = guesses_to_find(count, left - 1)[-1]
    gain, best_gain = wasted - guesses_after(hidden, both, may_win, left)
    if gain >= best_gain:
        best, skill = row.word, _TOP
    else:
        skill = min(_TOP - 1, round(_TOP * gain / best_gain))

    codes, sizes = np.unique(table[:, 0], return_counts=True)
    # A win beats every other outcome, even one that leaves a single word.
    outcomes = np.where(codes == won, 0, sizes)
    happened = np.searchsorted(codes, code_of(row.marks))
    worse = sizes[outcomes > outcomes[happened]].sum()
    equal = sizes[outcomes == outcomes[happened]].sum()
    return RowReview(
        word=row.word,
        marks=row.marks,
        before=count,
        after=int(sizes[happened]),
        best=best,
        skill=int(skill),
        luck=round(float(_TOP * (worse + equal / 2) / count)),
    )
