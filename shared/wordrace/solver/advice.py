"""Help with a game that is played elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordrace.rules.marks import Clue
from wordrace.solver.choice import choose
from wordrace.solver.position import position_of
from wordrace.solver.ranking import best_guesses, guesses_after
from wordrace.solver.search import check_effort
from wordrace.solver.splits import mean_over_answers
from wordrace.words import Dictionary


@dataclass(frozen=True)
class Suggestion:
    word: str
    expected_left: float
    """The mean number of words left after it. A win leaves none."""
    expected_guesses: float
    """An estimate of the guesses needed from here, this one included."""
    may_win: bool


@dataclass(frozen=True)
class Advice:
    candidates: tuple[str, ...]
    """The words of the answer list that fit."""
    unlikely: tuple[str, ...]
    """The other allowed guesses that fit. Those unfit for a class are a last resort."""
    suggestions: tuple[Suggestion, ...]
    suspect_rows: tuple[int, ...]
    """If no word fits, the rows to check, from 1, the likeliest first. Otherwise empty."""


def advise(
    dictionary: Dictionary,
    rows: Sequence[Clue],
    *,
    difficulty: str = "normal",
    max_guesses: int = 6,
    most: int = 15,
    effort: int = 1,
    cache_dir: Path | None = None,
) -> Advice:
    """What fits `rows`, and the `most` best legal guesses. The rows' words need not be listed.

    The ranking looks one guess ahead. With an `effort` above 1, the expert searches with that
    effort, and its choice comes first if a class may see it. It keeps its opener in `cache_dir`.
    """
    check_effort(effort)
    position = position_of(dictionary, rows, difficulty)
    lexicon = position.lexicon
    if not len(position.fitting):
        return Advice((), (), (), _suspects(dictionary, rows))
    # Past the limit, this is evidently a game that allows more guesses.
    left = max_guesses - len(rows) if len(rows) < max_guesses else max_guesses
    best = best_guesses(position, left, most, cells=36_000_000)
    if effort > 1:
        word = choose(
            "expert",
            dictionary,
            rows,
            difficulty=difficulty,
            max_guesses=len(rows) + left,
            cache_dir=cache_dir,
            effort=effort,
        )
        chosen = lexicon.words.index(word)
        best = lexicon.presentable(np.append(chosen, best[best != chosen]))[:most]
    hidden, guesses = lexicon.of(position.candidates), lexicon.of(best)
    count = len(position.candidates)
    may_win = np.isin(best, position.candidates).astype(np.float64)
    words_left = mean_over_answers(hidden, guesses, np.arange(count + 1.0)) - may_win / count
    # The ranking may count a loss as many guesses, which would read oddly as an estimate.
    needed = 1 + guesses_after(hidden, guesses, may_win, left=max(3, left))
    suggestions = [
        Suggestion(word, round(float(words), 3), round(float(tries), 3), bool(wins))
        for word, words, tries, wins in zip(
            lexicon.named(best), words_left, needed, may_win, strict=True
        )
    ]
    fitting = lexicon.presentable(position.fitting)
    unlikely = np.setdiff1d(fitting, position.answers, assume_unique=True)
    return Advice(lexicon.named(position.answers), lexicon.named(unlikely), tuple(suggestions), ())


def _suspects(dictionary: Dictionary, rows: Sequence[Clue]) -> tuple[int, ...]:
    """The row at which the words ran out, then each row without which some would fit."""

    def fits(some: Sequence[Clue]) -> bool:
        return len(position_of(dictionary, some, "normal").fitting) > 0

    last = next(number for number in range(1, len(rows) + 1) if not fits(rows[:number]))
    others = (number for number in range(1, last) if fits([*rows[: number - 1], *rows[number:]]))
    return (last, *others)
