"""From what a user typed to a bot."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from wordrace.protocol.to_server import BOT_NAMES
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.bot_file import BotFile
from wordrace_client.bots.builtin import BuiltInBot
from wordrace_client.bots.errors import BotNotLoaded
from wordrace_client.bots.llm.bot import LanguageModelBot
from wordrace_client.bots.program import ProgramBot
from wordrace_client.bots.python_file import PythonFileBot
from wordrace_client.bots.usage import Sampling

TIME_LIMIT = 30.0
"""The seconds that a file or program gets for a guess, unless it is told otherwise."""
REPLY_TIMEOUT = 600.0
"""The seconds that a model's endpoint gets for one reply, with all its waits and tries."""


@dataclass(frozen=True)
class BotSpec:
    """Names a bot without running any of it, so it can be sent to another process."""

    kind: Literal["builtin", "file", "exec", "llm"]
    name: str
    sampling: Sampling | None = None
    """Only a language model has it."""
    timeout: float = REPLY_TIMEOUT

    @classmethod
    def named(cls, text: str) -> Self:
        """A built-in bot or a `.py` file. Raises `BotNotLoaded` if it is neither."""
        if text in BOT_NAMES:
            return cls("builtin", text)
        if not text.lower().endswith(".py"):
            choices = ", ".join(BOT_NAMES)
            raise BotNotLoaded(text, f"is no bot: name one of {choices}, or a .py file")
        if not os.path.isfile(text):  # noqa: PTH113 (pathlib raises for a name that is too long)
            raise BotNotLoaded(text, "cannot be loaded: there is no such file")
        return cls("file", text)

    @classmethod
    def command(cls, command: str) -> Self:
        """A program with its arguments, quoted as for a shell but run without one."""
        return cls("exec", command)

    @classmethod
    def model(cls, name: str, *, timeout: float = REPLY_TIMEOUT, **sampling: Any) -> Self:
        """A language model at `LLM_BASE_URL`. Raises `BotNotLoaded` if that cannot be set up.

        It also takes `max_tokens`, `temperature` and `seed`.
        """
        spec = cls("llm", name, Sampling(**sampling), timeout)
        spec.load()  # It sends nothing yet, and no other bot should play for an hour first.
        return spec

    def load(
        self,
        *,
        time_limit: float | None = TIME_LIMIT,
        cache_dir: Path | None = None,
        seed: int | None = None,
        live: bool = True,
        retries: int = 0,
        effort: int = 1,
        own_process: bool = False,
    ) -> Bot:
        """A bot that starts on `async with`.

        With `live` off it may block its caller, as built-ins then do while they search fully.
        `retries` is for a file, program or model, and `effort` for the built-in expert.
        With `own_process`, a file's folder is the current one of this whole process while it runs.
        """
        if self.kind == "builtin":
            return BuiltInBot(self.name, live, seed, cache_dir, effort)
        if self.sampling:
            return LanguageModelBot(self.name, self.sampling, self.timeout, retries, live)
        if self.kind == "file":
            file = BotFile(self.name, Path(self.name).resolve(), own_process)
            return PythonFileBot(file, time_limit, retries)
        return ProgramBot(self.name, time_limit, retries, live)
