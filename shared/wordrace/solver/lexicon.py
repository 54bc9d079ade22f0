"""A dictionary as arrays, and the rules of the game on many words at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrace.rules import tiles
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT
from wordrace.words import Dictionary
from wordrace.words.catalogue import unfit_words
from wordrace.words.sieve import Rows, Sieve

Letters = NDArray[np.integer[Any]]
"""Letter numbers: one row per place and one column per word."""
Codes = NDArray[np.integer[Any]]
"""Marks as base-3 numbers, the first tile being the highest digit."""
Indices = NDArray[np.integer[Any]]
"""Places in a list of words."""

_DIGITS = str.maketrans({ABSENT: "0", ELSEWHERE: "1", RIGHT: "2"})
# Temporaries of this many cells stay in the processor's cache.
_BLOCK = 1 << 17


class Lexicon:
    """Words are numbered by their place in `dictionary.guesses`."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.words = dictionary.guesses
        self.length = dictionary.length
        text = "".join(self.words)
        if len(text) == len(self.words) * self.length:
            self.alphabet = sorted(set(text))
            points = np.frombuffer(text.encode("utf-32-le"), "<u4")
            numbers = np.searchsorted([ord(letter) for letter in self.alphabet], points)
        else:
            spelt = [tile for word in self.words for tile in tiles(word)]
            self.alphabet = sorted(set(spelt))
            number_of = {letter: number for number, letter in enumerate(self.alphabet)}
            numbers = np.array([number_of[tile] for tile in spelt])
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}
        kind = np.min_scalar_type(len(self.alphabet))
        self.letters: Letters = np.ascontiguousarray(numbers.reshape(-1, self.length).T, kind)
        hidden = set(dictionary.answers)
        self.answers: Indices = np.flatnonzero([word in hidden for word in self.words])
        self.everything: Indices = np.arange(len(self.words))
        unfit = unfit_words(dictionary.spelling.language)
        self.unfit = np.array([word in unfit for word in self.words], np.bool_)
        """For each word, whether it is unfit for a class to see."""
        self._among_answers = Sieve(self.named(self.answers), self.length)
        self._among_all = Sieve(self.words, self.length)

    def answers_that_fit(self, rows: Rows) -> Indices:
        sieve = self._among_answers
        return self.answers[np.frombuffer(sieve.flags(sieve.fitting(rows)), np.bool_)]

    def allowed(self, rows: Rows, difficulty: str) -> Indices:
        """The words that may be guessed after `rows`. In ultra, those are the ones that fit."""
        if difficulty == "normal" or not rows:
            return self.everything
        sieve = self._among_all
        return np.frombuffer(sieve.flags(sieve.allowed(rows, difficulty)), np.bool_).nonzero()[0]

    @cached_property
    def parts(self) -> tuple[Letters, Indices]:
        """Words in which one letter is left, such as `.ee..`, and which of them make up each word.

        A letter's marks depend on no other letter, so a word's marks are those of its parts. The
        numbers have a row for each place. A letter's further copies have the blank part, 0.
        """
        places = 1 << np.arange(self.length)[:, None]
        keys = np.empty(self.letters.shape, np.int64)
        for place, letter in enumerate(self.letters):
            same = self.letters == letter
            key = letter.astype(np.int64) << self.length | (same * places).sum(axis=0)
            keys[place] = np.where(same[:place].any(axis=0), 0, key)
        distinct = np.union1d(keys, [0])
        parts = np.where(distinct & places, distinct >> self.length, len(self.alphabet))
        return parts.astype(self.letters.dtype), np.searchsorted(distinct, keys)

    def presentable(self, words: Indices) -> Indices:
        """Those of `words` that a class may see, or all of them if there is no other choice."""
        kept: Indices = words[~self.unfit[words]]
        return kept if len(kept) else words

    def spell(self, word: str) -> Letters:
        """One column for any word. Foreign letters share a number that no listed word has."""
        numbers = [[self._numbers.get(tile, len(self.alphabet))] for tile in tiles(word)]
        return np.array(numbers, self.letters.dtype)

    def of(self, words: Indices) -> Letters:
        return self.letters.take(words, axis=1)

    def named(self, words: Indices) -> tuple[str, ...]:
        return tuple(map(self.words.__getitem__, words.tolist()))


def code_of(marks: str) -> int:
    return int(marks.translate(_DIGITS), 3)


def winning_code(length: int) -> int:
    return code_of(RIGHT * length)


def mark_table(answers: Letters, guesses: Letters) -> Codes:
    """`rules.score` for every pair: one row per answer and one column per guess."""
    length, width = guesses.shape
    table = np.zeros((answers.shape[1], width), np.min_scalar_type(winning_code(length)))
    # A tile is yellow if the answer has more copies of its letter than are claimed before it:
    # by the same letter further left, or by a green one further right.
    twins = [[guesses[i] == guesses[j] for j in range(length)] for i in range(length)]
    further_left = [sum(twins[i][:i], np.zeros(width, np.uint8)) for i in range(length)]
    further_right = [[j for j in range(i + 1, length) if twins[i][j].any()] for i in range(length)]
    step = max(1, _BLOCK // max(1, width))
    for start in range(0, len(table), step):
        hidden = answers[:, start : start + step, None]
        codes = table[start : start + step]
        green = hidden == guesses[:, None, :]
        for i in range(length):
            copies = (hidden == guesses[i]).view(np.uint8).sum(axis=0, dtype=np.uint8)
            claimed = further_left[i]
            for j in further_right[i]:
                claimed = claimed + (green[j] & twins[i][j]).view(np.uint8)
            codes *= 3
            codes += ((copies > claimed) | green[i]).view(np.uint8)
            codes += green[i].view(np.uint8)
    return table


def obeys(words: Letters, guess: Sequence[int], code: int, ultra: bool) -> NDArray[np.bool_]:
    """Which of `words` hard or ultra mode allows after one row, as `rules.broken_rule` has it."""
    allowed = np.ones(words.shape[1], np.bool_)
    revealed: Counter[int] = Counter()
    loose, capped = set(), set()
    for place in reversed(range(len(guess))):
        letter = guess[place]
        code, mark = divmod(code, 3)
        if mark:
            revealed[letter] += 1
        if mark == 2:
            allowed &= words[place] == letter
            continue
        if ultra:
            allowed &= words[place] != letter
        if mark == 1:
            loose.add(letter)
        elif ultra:
            capped.add(letter)
    for letter in loose | capped:
        copies = (words == letter).view(np.uint8).sum(axis=0, dtype=np.uint8)
        allowed &= copies == revealed[letter] if letter in capped else copies >= revealed[letter]
    return allowed
