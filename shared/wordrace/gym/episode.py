"""One game at a time, decided by `wordrace.rules`. A subclass says how it is seen and played."""

from abc import ABC, abstractmethod
from typing import Any, TypeVar

import gymnasium
from gymnasium.error import ResetNeeded

from wordrace import prompts, rules
from wordrace.gym.task import Task, check_options
from wordrace.refusals import HardMode, NotInWordList, WrongLength
from wordrace.rules.cost import LOSS_PENALTY
from wordrace.rules.game import Game
from wordrace.rules.spelling import Word

Observation = TypeVar("Observation")
Action = TypeVar("Action")
Info = dict[str, Any]

_AGENT = rules.Seat("agent", "Agent")


class EpisodeEnv(gymnasium.Env[Observation, Action], ABC):
    # Gymnasium asks for a frame rate even of text.
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **task: Any) -> None:
        # A mode that we lack is no error: `gymnasium.make` warns of it, and Stable-Baselines3 asks
        # every environment for "rgb_array".
        self.render_mode = render_mode
        self._task = Task.of(**task)
        self.dictionary = self._task.dictionary
        self._game: Game | None = None
        self._rows: tuple[rules.Row, ...] = ()
        self._refusals = 0
        #: The words refused since the last row, each with the reason.
        self._refused: list[tuple[str, str]] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Hide a random answer, or the word in `options["answer"]`."""
        super().reset(seed=seed)
        check_options(options or {}, "answer")
        if options:
            answer = self._task.answer(options["answer"])
        else:
            answer = self.dictionary.answers[self.np_random.integers(len(self.dictionary.answers))]
        self._game = rules.new_game(
            "", self._task.settings, rules.Secret(Word(answer), ""), _AGENT, 0
        )
        self._rows, self._refused, self._refusals = (), [], 0
        self._begin()
        return self._observation(), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        """Play a word. One that is refused costs as much as a guess, but takes no row."""
        if (game := self._game) is None:
            raise ResetNeeded("No game is being played. Call reset() first.")
        word = self._word(action)
        try:
            game = rules.guess(game, _AGENT.id, word, self.dictionary, now=0)
        except (WrongLength, NotInWordList, HardMode) as refusal:
            self._refused.append((word, refusal.detail))
            self._refusals += 1
        else:
            self._rows, self._refused = game.seats[0].rows, []
            self._played(self._rows[-1])
        reward = -1.0 - LOSS_PENALTY * (game.seats[0].status == "failed")
        truncated = self._refusals == self._task.max_refusals
        self._game, info = game, self._info()
        if game.over or truncated:
            self._game, info["answer"] = None, game.secret.answer
        return self._observation(), reward, game.over, truncated, info

    def render(self) -> Any:
        return prompts.board(self._rows) if self.render_mode == "ansi" else None

    def _info(self) -> Info:
        return {"refused": bool(self._refused)}

    def _begin(self) -> None:
        """A game has begun."""

    def _played(self, row: rules.Row) -> None:
        """A guess has been accepted."""

    @abstractmethod
    def _word(self, action: Action) -> str: ...

    @abstractmethod
    def _observation(self) -> Observation: ...
