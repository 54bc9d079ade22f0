"""The estimate by which the assistant and the review compare guesses."""

import numpy as np

from wordrace.solver.lexicon import Indices, Letters
from wordrace.solver.position import Position
from wordrace.solver.splits import Floats, mean_over_answers, shortlist

# Gives 2.2 guesses for 10 words, 2.7 for 100 and 3.3 for 2,000, close to good play at five tiles.
_GUESSES_PER_BIT = 0.13
# What missing with the last guess counts as, in guesses.
_LOSS = 10
# On every eighth answer, the best opening of each shipped dictionary is among the first twenty.
_SCREEN, _SCREENED_FROM, _FINALISTS = 8, 1000, 400


def guesses_to_find(most: int, left: int) -> Floats:
    """For 0 to `most` words, about how many guesses it takes to find one, with `left` allowed."""
    sizes = np.arange(most + 1).clip(1)
    if left <= 0:
        return np.ones(most + 1)
    missed: Floats = 1 - 1 / sizes
    if left == 1:
        return 1 + _LOSS * missed
    estimate: Floats = 1 + missed + _GUESSES_PER_BIT * np.log2(sizes / 2).clip(0)
    return estimate


def guesses_after(candidates: Letters, guesses: Letters, may_win: Floats, left: int) -> Floats:
    """The guesses still needed, on average, after each of `guesses`, which is one of `left`."""
    count = candidates.shape[1]
    by_size = guesses_to_find(count, left - 1)
    # The winning group has one word and needs no guess. Rounding makes equal splits tie.
    needed: Floats = mean_over_answers(candidates, guesses, by_size) - may_win / count
    return needed.round(9)


def best_guesses(
    position: Position, left: int, most: int, cells: int, *, screened: bool = False
) -> Indices:
    """Best first; of equals, one that may win, then a common word.

    Useless guesses are left out, and so are those unfit for a class while there is any other.
    If `screened`, a long list is first tried on a few candidates, and only its best on them all.
    """
    lexicon = position.lexicon
    if len(position.candidates) <= 2 or left <= 1:
        # Only a word that fits is worth playing. On the last row they are all equally good.
        return lexicon.presentable(position.candidates)[:most]
    sample, pool = shortlist(position, cells, shown=True)
    may_win = (np.arange(len(pool)) < len(sample)).astype(np.float64)
    if screened and len(sample) >= _SCREENED_FROM:
        rough = guesses_after(lexicon.of(sample[::_SCREEN]), lexicon.of(pool), 0 * may_win, left)
        kept = np.sort(np.argsort(rough, kind="stable")[:_FINALISTS])
        pool, may_win = pool[kept], may_win[kept]
    costs = guesses_after(lexicon.of(sample), lexicon.of(pool), may_win, left)
    obscure = ~np.isin(pool, lexicon.answers, kind="table")
    order = np.lexsort((obscure, -may_win, costs))
    useful = pool[order[costs[order] < guesses_to_find(len(sample), left - 1)[-1] - 1e-8]]
    return lexicon.presentable(useful)[:most]
