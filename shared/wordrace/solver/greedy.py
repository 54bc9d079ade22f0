"""The bots that look no further than one guess. Of equal words, each takes the first."""

import unicodedata

import numpy as np

from wordrace.rules import tiles
from wordrace.solver.lexicon import Letters
from wordrace.solver.position import Position
from wordrace.solver.splits import Floats, first_copies, mean_over_answers, shortlist, words_with

_VOWELS = frozenset("aeiouæøœıαεηιουωаеиоуыэюяіє")
_VOWEL_BONUS_PERCENT = 5
_FEW_GUESSES, _LIKELY = 2048, 128


def frequency(position: Position) -> int:
    """The candidate whose distinct untried letters occur in the most candidates."""
    lexicon, candidates = position.lexicon, position.candidates
    letters = lexicon.of(candidates)
    tried = {tile for word, _ in position.rows for tile in tiles(word)}
    untried = [letter not in tried for letter in lexicon.alphabet]
    worth = words_with(letters, len(lexicon.alphabet)) * untried
    return int(candidates[(worth[letters] * first_copies(letters)).sum(axis=0).argmax()])


def vowels(position: Position) -> int:
    """The candidate with the highest summed letter frequency times distinct letters."""
    lexicon, candidates = position.lexicon, position.candidates
    letters = lexicon.of(candidates)
    worth = np.bincount(letters.ravel(), minlength=len(lexicon.alphabet))
    if len(position.rows) < 2:
        worth *= [100 + _VOWEL_BONUS_PERCENT * _is_vowel(letter) for letter in lexicon.alphabet]
    scores = worth[letters].sum(axis=0) * first_copies(letters).sum(axis=0)
    return int(candidates[scores.argmax()])


def entropy(position: Position, quick: bool) -> int:
    """The legal guess whose marks tell most; of equals, one that may be the answer."""
    lexicon = position.lexicon
    candidates, pool = shortlist(position, 30_000_000 if quick else 200_000_000, shown=quick)
    bits = np.log2(np.arange(len(candidates) + 1).clip(1))
    hidden = lexicon.of(candidates)

    def unknown(guesses: Letters) -> Floats:
        return mean_over_answers(hidden, guesses, bits)

    if len(pool) > _FEW_GUESSES:
        # A word tells at most as much as its letters tell one by one, which rules out most words.
        parts, of_words = lexicon.parts
        at_least = bits[-1] - (bits[-1] - unknown(parts))[of_words.take(pool, axis=1)].sum(axis=0)
        likely = pool[np.argpartition(at_least, _LIKELY)[:_LIKELY]]
        pool = pool[at_least <= unknown(lexicon.of(likely)).min() + 1e-6]
    best, least = pool[0], np.inf
    for start in range(0, len(pool), _FEW_GUESSES):
        left = unknown(lexicon.of(pool[start : start + _FEW_GUESSES])).round(9)
        if left.min() < least:
            best, least = pool[start + left.argmin()], left.min()
        if least == 0:
            break
    return int(best)


def _is_vowel(letter: str) -> bool:
    return letter != "й" and unicodedata.normalize("NFD", letter)[0] in _VOWELS
