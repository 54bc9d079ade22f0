"""The bots that look no further than one guess. Of equal words, each takes the first."""

import unicodedata

import numpy as np

from wordrace.rules import tiles
from wordrace.solver.position import Position
from wordrace.solver.splits import first_copies, mean_over_answers, shortlist, words_with

_VOWELS = frozenset("aeiouæøœıαεηιουωаеиоуыэюяіє")
_VOWEL_BONUS_PERCENT = 5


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
    unknown = mean_over_answers(lexicon.of(candidates), lexicon.of(pool), bits)
    return int(pool[unknown.round(9).argmin()])


def _is_vowel(letter: str) -> bool:
    return letter != "й" and unicodedata.normalize("NFD", letter)[0] in _VOWELS
