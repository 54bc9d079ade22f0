"""`Wordrace-v0`: the board as an array, and a word's number as the action."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from wordrace.gym.encoding import MARKS, Board, Mask, board_space, lexicon_of, not_an_action
from wordrace.gym.episode import EpisodeEnv, Info
from wordrace.rules import Row
from wordrace.solver.lexicon import code_of, obeys


class WordraceEnv(EpisodeEnv[Board, SupportsIndex]):
    """Action `n` plays `words[n]`, and letter `n` of an observation is `alphabet[n - 1]`."""

    def __init__(self, render_mode: str | None = None, **task: Any) -> None:
        super().__init__(render_mode, **task)
        self._lexicon = lexicon_of(self.dictionary)
        self.words = self._lexicon.words
        self.alphabet = tuple(self._lexicon.alphabet)
        self.observation_space = board_space(self.dictionary, self._task.settings.max_guesses)
        self.action_space = spaces.Discrete(len(self.words))
        self._begin()

    def action_masks(self) -> Mask:
        """The mask of the last `info`, under the name by which masking libraries ask for it."""
        return self._legal.view(np.int8).copy()

    def _begin(self) -> None:
        shape = self._task.settings.max_guesses, self.dictionary.length, 2
        self._board = np.zeros(shape, np.int32)
        self._legal = np.ones(len(self.words), np.bool_)

    def _word(self, action: SupportsIndex) -> str:
        if not hasattr(action, "__index__") or not 0 <= operator.index(action) < len(self.words):
            raise not_an_action(action, len(self.words))
        return self.words[action]

    def _played(self, row: Row) -> None:
        letters = self._lexicon.spell(row.word)[:, 0].tolist()
        self._board[len(self._rows) - 1] = [
            (letter + 1, MARKS[mark]) for letter, mark in zip(letters, row.marks, strict=True)
        ]
        if (difficulty := self._task.settings.difficulty) != "normal":
            ultra = difficulty == "ultra"
            self._legal &= obeys(self._lexicon.letters, letters, code_of(row.marks), ultra)

    def _observation(self) -> Board:
        return self._board.copy()

    def _info(self) -> Info:
        return super()._info() | {"action_mask": self.action_masks()}
