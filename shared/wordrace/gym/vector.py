"""Many games of `Wordrace-v0` in NumPy, which is what `gymnasium.make_vec` gives."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from wordrace import prompts
from wordrace.gym.batch import AllLegal, Flags, HintsKept, score
from wordrace.gym.encoding import Board, Mask, board_space, lexicon_of, not_an_action, rows_of
from wordrace.gym.episode import EpisodeEnv, Info
from wordrace.gym.task import Task, check_options
from wordrace.rules.cost import LOSS_PENALTY
from wordrace.solver.lexicon import Indices


class WordraceVectorEnv(VectorEnv[Board, ArrayLike, NDArray[Any]]):
    """The step after a game's last ignores its action, begins a new game and gives no reward."""

    metadata = EpisodeEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **task: Any,
    ) -> None:
        for name, count in {"num_envs": num_envs, "max_episode_steps": max_episode_steps}.items():
            if count is not None and count < 1:
                raise ValueError(f"{name} must be at least 1, not {count}")
        self.num_envs, self.render_mode = num_envs, render_mode
        self._max_steps = max_episode_steps
        self._task = Task.of(**task)
        self.dictionary, settings = self._task.dictionary, self._task.settings
        self._lexicon = lexicon_of(self.dictionary)
        self.words = self._lexicon.words
        self.alphabet = tuple(self._lexicon.alphabet)

        self.single_observation_space = board_space(self.dictionary, settings.max_guesses)
        self.single_action_space = spaces.Discrete(len(self.words))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self._legal = (
            AllLegal(self._lexicon, num_envs)
            if settings.difficulty == "normal"
            else HintsKept(self._lexicon, num_envs, ultra=settings.difficulty == "ultra")
        )
        self._word_array = np.array(self.words, object)
        self._boards = np.zeros((num_envs, settings.max_guesses, settings.length, 2), np.int32)
        self._answers, self._rows, self._refusals = np.zeros((3, num_envs), np.intp)
        self._ended = np.zeros(num_envs, np.bool_)
        self._begun = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, Info]:
        """Begin every game, or those of `options["reset_mask"]`.

        `options["answer"]` is the word to hide, or a word for each environment.
        """
        super().reset(seed=seed)
        options = options or {}
        check_options(options, "answer", "reset_mask")
        games = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if games.shape != (self.num_envs,) or games.dtype != np.bool_:
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        if not (self._begun or games.all()):
            raise ResetNeeded("The first reset() must begin every game.")
        chosen = self._chosen(options["answer"]) if "answer" in options else None
        self._begin(games)
        if chosen is not None:
            np.copyto(self._answers, chosen, where=games)
        self._begun = True
        return self._boards.copy(), self._info(refused=np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Board, NDArray[np.float64], Flags, Flags, Info]:
        if not self._begun:
            raise ResetNeeded("No game is being played. Call reset() first.")
        playing = ~self._ended
        words = self._words(actions, playing)
        self._begin(self._ended)
        accepted = playing & self._legal.allows(words)
        refused = playing & ~accepted
        self._play(np.flatnonzero(accepted), words[accepted])
        self._refusals += refused

        won = accepted & (words == self._answers)
        lost = ~won & (self._rows == self._task.settings.max_guesses)
        rewards = np.where(playing, -1.0 - LOSS_PENALTY * lost, 0.0)
        terminated = won | lost
        truncated = self._refusals == self._task.max_refusals
        info = self._info(refused)
        if (over := terminated | truncated).any():
            info["answer"], info["_answer"] = np.empty(self.num_envs, object), over
            info["answer"][over] = self._word_array[self._answers[over]]
        # This stands for Gymnasium's `TimeLimit`, which adds nothing to `info`.
        if self._max_steps is not None:
            truncated |= self._rows + self._refusals >= self._max_steps
        self._ended = terminated | truncated
        return self._boards.copy(), rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """A row of legal actions for each game. It is read-only, and no later step changes it."""
        return self._legal.masks()

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        return tuple(prompts.board(rows_of(board, self.alphabet)) for board in self._boards)

    def _begin(self, games: Flags) -> None:
        self._answers[games] = self.np_random.choice(self._lexicon.answers, np.count_nonzero(games))
        self._boards[games] = self._rows[games] = self._refusals[games] = 0
        self._legal.restart(games)
        self._ended = self._ended & ~games

    def _play(self, games: Indices, words: Indices) -> None:
        guesses = self._lexicon.of(words)
        marks = score(guesses, self._lexicon.of(self._answers[games]))
        self._boards[games, self._rows[games]] = np.array([guesses + 1, marks]).T
        self._rows[games] += 1
        self._legal.narrow(games, guesses, marks)

    def _info(self, refused: Flags) -> Info:
        # Gymnasium pairs each key with flags for the environments that have it.
        return {
            "action_mask": self.action_masks(),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "refused": refused,
            "_refused": np.ones(self.num_envs, np.bool_),
        }

    def _words(self, actions: ArrayLike, playing: Flags) -> Indices:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"The actions must be {self.num_envs} integers,"
                f" not {given.dtype.name} in the shape {given.shape}"
            )
        words = np.where(playing, given, 0).astype(np.intp)
        if (wrong := (words < 0) | (words >= len(self.words))).any():
            raise not_an_action(int(given[wrong][0]), len(self.words))
        return words

    def _chosen(self, answer: str | list[str]) -> Indices:
        words = np.atleast_1d(np.array(answer, object))
        if words.shape not in ((1,), (self.num_envs,)):
            raise ValueError(f"Give one answer or {self.num_envs}, not {words.size}")
        return np.array([self.words.index(self._task.answer(word)) for word in words])
