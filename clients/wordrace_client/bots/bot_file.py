"""A bot's Python file: a function `guess(turn)`, or a class with that method."""

import os
import sys
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from inspect import iscoroutinefunction
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from wordrace_client.bots.errors import BotCrashed, BotNotLoaded, printable
from wordrace_client.bots.turn import Turn

Guess = Callable[[Turn], Any]

_module_numbers = count()


@dataclass(frozen=True)
class Raised:
    """An exception as a value. Futures cannot carry StopIteration, and SystemExit ends a loop."""

    error: BaseException

    @property
    def summary(self) -> str:
        text = _caught(lambda: str(self.error))  # An exception's own `__str__` can fail too.
        message = text[:300] if isinstance(text, str) else ""
        return type(self.error).__name__ + (f": {message}" if message else "")

    @property
    def trace(self) -> str:
        frames = self.error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        if frames is None:
            return ""
        text = "".join(traceback.format_exception(type(self.error), self.error, frames))
        return "\n".join(map(printable, text.splitlines()))

    def as_crash(self, bot: str, turn: Turn) -> BotCrashed:
        return BotCrashed(bot, f"raised {self.summary}", turn, self.trace)


class BotFile:
    """Runs the author's code in the calling thread, with no time limit."""

    def __init__(self, name: str, path: Path, own_process: bool) -> None:
        self.name = name
        self.is_async = False
        """Once it is loaded, whether `guess` is declared so."""
        self._path = path
        self._own_process = own_process
        self._left: Path | None = None
        """The folder that was current before the bot's own."""
        self._new_player: Callable[[], Guess]
        self._players: dict[str, Guess] = {}

    def load(self) -> None:
        module = _caught(self._import)
        if isinstance(module, Raised):
            raise BotNotLoaded(self.name, f"cannot be loaded: {module.summary}", None, module.trace)
        self._new_player = self._find_player(module)

    def unload(self) -> None:
        if self._left:
            with suppress(OSError):
                os.chdir(self._left)

    def call(self, turn: Turn) -> object:
        """What `guess` returned, or `Raised`. If it is awaitable, pass it to `awaited`."""
        try:
            if (player := self._players.get(turn.game)) is None:
                player = self._players[turn.game] = self._new_player()
            return player(turn)
        except BaseException as error:
            return Raised(error)

    def forget(self, game: str) -> None:
        self._players.pop(game, None)

    def _import(self) -> ModuleType:
        if self._own_process:
            self._left = Path.cwd()
            os.chdir(self._path.parent)
        # As when Python runs a script, the file may import its neighbours. They come last, so that
        # a file called random.py beside it breaks nothing of ours.
        if (folder := str(self._path.parent)) not in sys.path:
            sys.path.append(folder)
        module = ModuleType(f"wordrace_bot_{next(_module_numbers)}")
        module.__file__ = str(self._path)
        sys.modules[module.__name__] = module  # Dataclasses look their module up.
        # Compiled afresh: cached bytecode can miss an edit made within the same second.
        exec(compile(self._path.read_bytes(), self._path, "exec"), vars(module))
        return module

    def _find_player(self, module: ModuleType) -> Callable[[], Guess]:
        if callable(function := getattr(module, "guess", None)):
            self.is_async = iscoroutinefunction(function)
            return lambda: function
        classes: set[Any] = {
            kind
            for kind in vars(module).values()
            if isinstance(kind, type)
            and kind.__module__ == module.__name__
            and callable(getattr(kind, "guess", None))
        }
        leaves = [kind for kind in classes if classes.isdisjoint(kind.__subclasses__())]
        if len(leaves) == 1:
            self.is_async = iscoroutinefunction(leaves[0].guess)
            return lambda: leaves[0]().guess
        if not leaves:
            raise BotNotLoaded(self.name, "has no function guess(turn), and no class with one")
        names = ", ".join(sorted(kind.__name__ for kind in leaves))
        raise BotNotLoaded(self.name, f"has several classes with a guess method: {names}")


def _caught(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except BaseException as error:
        return Raised(error)


async def awaited(answer: Awaitable[object]) -> object:
    try:
        return await answer
    except BaseException as error:
        return Raised(error)
