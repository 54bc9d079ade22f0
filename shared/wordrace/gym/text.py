"""`WordraceText-v0`: a prompt as the observation, and a reply as the action."""

import string
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory

from wordrace.gym.episode import EpisodeEnv
from wordrace.prompts import prompt
from wordrace.rules import Row
from wordrace.rules.marks import RIGHT

_UNKNOWN = "\ufffd"
# More than a refusal's line takes, apart from the letter that it may name.
_REFUSAL_LINE = 160


class _PromptSpace(spaces.Text):
    """Gymnasium's `AsyncVectorEnv` reads its shared memory once, and expects a view that follows
    later writes. For plain `Text` it gets fixed strings, so every prompt would be blank.
    """


class _SharedPrompts(Sequence[str]):
    def __init__(self, read: Callable[[], Any]) -> None:
        self._read = read

    def __len__(self) -> int:
        return len(self._read())

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __iter__(self) -> Iterator[str]:
        yield from self._read()

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


@read_from_shared_memory.register(_PromptSpace)
def _read_prompts(space: _PromptSpace, shared_memory: Any, n: int = 1) -> Any:
    read_text = read_from_shared_memory.dispatch(spaces.Text)
    return _SharedPrompts(partial(read_text, space, shared_memory, n))


class WordraceTextEnv(EpisodeEnv[str, str]):
    """Any text is a safe action: the rules trim it, ignore its case, and play or refuse it."""

    def __init__(self, render_mode: str | None = None, **task: Any) -> None:
        super().__init__(render_mode, **task)
        alphabet, length = self.dictionary.alphabet, self.dictionary.length
        letters, widest = "".join(alphabet), max(alphabet, key=len)
        self.action_space = spaces.Text(
            length * len(widest), min_length=length, charset=frozenset(letters)
        )
        spelling = self.dictionary.spelling
        written = letters + "".join(spelling.folds)
        self._characters = frozenset(
            string.printable + written + spelling.upper(written) + _UNKNOWN
        )
        settings = self._task.settings
        full = [Row(widest * length, RIGHT * length)] * settings.max_guesses
        longest = len(prompt(settings, self.dictionary, full))
        longest += self._task.max_refusals * (_REFUSAL_LINE + len(widest))
        self.observation_space = _PromptSpace(longest, charset=self._characters)

    def _word(self, action: str) -> str:
        if not isinstance(action, str):
            raise ValueError(f"An action is a word as text, not {action!r}")
        return action

    def _observation(self) -> str:
        text = prompt(self._task.settings, self.dictionary, self._rows, self._refused)
        # A refused reply is quoted, and may hold characters that the space does not.
        foreign = set(text) - self._characters
        return text.translate(dict.fromkeys(map(ord, foreign), _UNKNOWN)) if foreign else text
