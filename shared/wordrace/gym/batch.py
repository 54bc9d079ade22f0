"""The rules on many games at once, each with a guess and an answer of its own."""

import numpy as np
from numpy.typing import NDArray

from wordrace.gym.encoding import MARKS, Mask
from wordrace.rules.marks import ABSENT, RIGHT
from wordrace.solver.lexicon import Indices, Letters, Lexicon

Marks = NDArray[np.uint8]
"""Numbers from `MARKS`: one row per place and one column per game."""
Flags = NDArray[np.bool_]
"""One for each game."""

# Temporaries of this many bytes stay in the processor's cache.
_BLOCK = 1 << 18


def score(guesses: Letters, answers: Letters) -> Marks:
    """`rules.score` for each column."""
    missed = guesses != answers
    # A missed tile is yellow if the answer has more unmatched copies of its letter than there are
    # missed ones further left in the guess.
    spare = ((guesses[:, None] == answers) & missed).sum(axis=1, dtype=np.uint8)
    further_left = np.tri(len(guesses), k=-1, dtype=np.bool_)[:, :, None]
    claimed = ((guesses[:, None] == guesses) & missed & further_left).sum(axis=1, dtype=np.uint8)
    return np.where(missed, np.uint8(MARKS[ABSENT]) + (spare > claimed), np.uint8(MARKS[RIGHT]))


class AllLegal:
    """The legal words of each game at normal difficulty."""

    def __init__(self, lexicon: Lexicon, games: int) -> None:
        self._shape = games, len(lexicon.words)
        self._all = np.ones(len(lexicon.words), np.int8)

    def restart(self, games: Flags) -> None:
        """Forget the hints of these games."""

    def allows(self, words: Indices) -> Flags:
        """Whether each game may play its one of `words`."""
        return np.ones(len(words), np.bool_)

    def narrow(self, games: Indices, guesses: Letters, marks: Marks) -> None:
        """Respect a new row in each of these games."""

    def masks(self) -> Mask:
        return np.broadcast_to(self._all, self._shape)


class HintsKept(AllLegal):
    """The legal words of each game in hard or ultra mode, as a bit for each word.

    A tile demands something of its letter. The words that meet each possible demand are found
    once, so a guess costs an AND for each tile, or two in ultra mode.
    """

    def __init__(self, lexicon: Lexicon, games: int, ultra: bool) -> None:
        super().__init__(lexicon, games)
        self._ultra = ultra
        counts = np.arange(lexicon.length + 1, dtype=np.uint8)[:, None]
        demands = []
        for letter in range(len(lexicon.alphabet)):
            here = lexicon.letters == letter
            copies = here.sum(axis=0, dtype=np.uint8)
            met = np.concatenate([here, ~here, copies >= counts, copies == counts])
            demands.append(np.packbits(met, axis=1))
        # Where each kind of demand begins among a letter's. A place or a count is added to it.
        self._at, self._not_at, self._at_least, self._exactly, self._per_letter = np.cumsum(
            [0, lexicon.length, lexicon.length, len(counts), len(counts)]
        )
        self._demands = np.concatenate(demands)
        self._legal = np.full((games, self._demands.shape[1]), 0xFF, np.uint8)

    def restart(self, games: Flags) -> None:
        self._legal[games] = 0xFF

    def allows(self, words: Indices) -> Flags:
        byte, bit = np.divmod(words, 8)
        allowed: Flags = self._legal[np.arange(len(words)), byte] & (0x80 >> bit) > 0
        return allowed

    def narrow(self, games: Indices, guesses: Letters, marks: Marks) -> None:
        demands = self._demanded(guesses, marks)
        step = max(1, _BLOCK // (len(demands) * self._demands.shape[1]))
        for start in range(0, len(games), step):
            met = self._demands.take(demands[:, start : start + step], axis=0)
            self._legal[games[start : start + step]] &= np.bitwise_and.reduce(met)

    def masks(self) -> Mask:
        masks = np.unpackbits(self._legal, axis=1, count=self._shape[1])
        masks.flags.writeable = False
        return masks.view(np.int8)

    def _demanded(self, guesses: Letters, marks: Marks) -> Indices:
        """A green tile demands its place, and any other a number of copies of its letter."""
        twins = guesses[:, None] == guesses
        green, grey = marks == MARKS[RIGHT], marks == MARKS[ABSENT]
        places = np.arange(len(guesses))[:, None]
        copies = (twins & ~grey).sum(axis=1)
        copies += np.where(grey & self._ultra, self._exactly, self._at_least)
        demands = [np.where(green, self._at + places, copies)]
        if self._ultra:
            demands.append(np.where(green, self._at, self._not_at) + places)
        return np.concatenate(guesses.astype(np.intp) * self._per_letter + np.array(demands))
