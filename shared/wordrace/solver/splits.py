"""How guesses split the candidates into groups that get the same marks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wordrace.solver.lexicon import Codes, Indices, Letters, mark_table
from wordrace.solver.position import Position

Floats = NDArray[np.float64]

# Up to this many candidates, comparing all pairs of bytes beats sorting.
_PAIRWISE = 160
_BLOCK = 1 << 18
_LARGEST_POOL = 30_000


def group_sizes(table: Codes) -> Iterator[tuple[Indices, Indices]]:
    """For blocks of guesses in order: the sizes of their groups, and where each guess's begin."""
    count, width = table.shape
    step = max(1, _BLOCK // count)
    for start in range(0, width, step):
        # NumPy sorts 32-bit numbers with vector instructions on the most processors.
        codes = np.array(table[:, start : start + step].T, np.uint32, order="C")
        codes.sort(axis=1)
        first = np.ones(codes.shape, np.bool_)
        np.not_equal(codes[:, 1:], codes[:, :-1], out=first[:, 1:])
        begins = np.flatnonzero(first)
        sizes = np.diff(begins, append=codes.size)
        yield sizes, np.searchsorted(begins, np.arange(0, codes.size, count))


def groups_and_squares(table: Codes) -> tuple[Indices, Indices]:
    """For each guess, the number of its groups and the sum of their squared sizes."""
    count, width = table.shape
    if count * table.itemsize > _PAIRWISE:
        blocks = [
            (np.diff(begins, append=len(sizes)), np.add.reduceat(sizes * sizes, begins))
            for sizes, begins in group_sizes(table)
        ]
        return np.concatenate([b[0] for b in blocks]), np.concatenate([b[1] for b in blocks])
    earlier = np.zeros((count, width), np.uint8)
    for row in range(count - 1):
        earlier[row + 1 :] += (table[row + 1 :] == table[row]).view(np.uint8)
    groups = (earlier == 0).view(np.uint8).sum(axis=0, dtype=np.uint8).astype(np.int64)
    return groups, count + 2 * earlier.sum(axis=0, dtype=np.uint16).astype(np.int64)


def mean_over_answers(answers: Letters, guesses: Letters, by_size: Floats) -> Floats:
    """For each guess, the mean of `by_size[size of the answer's group]` over the answers."""
    count = answers.shape[1]
    weights = by_size[: count + 1] * np.arange(count + 1) / count
    step = max(2048, 8 * _BLOCK // count)
    return np.concatenate(
        [
            np.add.reduceat(weights[sizes], begins)
            for start in range(0, guesses.shape[1], step)
            for sizes, begins in group_sizes(mark_table(answers, guesses[:, start : start + step]))
        ]
    )


def shortlist(position: Position, cells: int, shown: bool) -> tuple[Indices, Indices]:
    """Candidates, and legal guesses that begin with them, for a table of about `cells` marks.

    Both are complete if they fit. Otherwise the candidates are an even sample, and the other
    guesses are those whose letters divide the candidates most evenly. If the choice is to be
    `shown` to people, none of those is unfit for a class.
    """
    lexicon, candidates = position.lexicon, position.candidates
    # A mark takes longer to work out the longer the word is.
    cells = cells * 5 // max(5, lexicon.length)
    most = int(cells**0.5)
    if len(candidates) > most:
        candidates = candidates[np.linspace(0, len(candidates) - 1, most // 2).astype(np.intp)]
    other = np.zeros(len(lexicon.words), np.bool_)
    other[position.legal] = True
    other[candidates] = False
    if shown:
        other[lexicon.unfit] = False
    others = np.flatnonzero(other)
    room = max(0, min(_LARGEST_POOL, cells // len(candidates) - len(candidates)))
    if len(others) > room:
        promise = _promise(lexicon.of(candidates), lexicon.of(others), len(lexicon.alphabet))
        others = np.sort(others[np.argsort(-promise, kind="stable")[:room]])
    return candidates, np.concatenate([candidates, others])


def first_copies(words: Letters) -> NDArray[np.bool_]:
    """True for each tile whose letter does not occur further left in its word."""
    return np.array([(words[:place] != words[place]).all(axis=0) for place in range(len(words))])


def words_with(words: Letters, alphabet: int) -> Indices:
    """For each letter, how many of `words` contain it."""
    return np.bincount(words[first_copies(words)], minlength=alphabet)


def _promise(candidates: Letters, guesses: Letters, alphabet: int) -> Floats:
    count = candidates.shape[1]
    anywhere = words_with(candidates, alphabet) / count
    promise = np.zeros(guesses.shape[1])
    for hidden, letters, first in zip(candidates, guesses, first_copies(guesses), strict=True):
        here = np.bincount(hidden, minlength=alphabet) / count
        promise += (here * (1 - here))[letters] + (anywhere * (1 - anywhere))[letters] * first
    return promise
