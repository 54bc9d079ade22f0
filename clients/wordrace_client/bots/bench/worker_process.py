"""The program that a `Worker` starts.

It is sent pickles: a bot with its rules and words, then `LOAD`, then positions. It answers each
with a `Reply` as a JSON line. On Linux the bot runs in a fork, so that one which ends its process
in every game is back in milliseconds.

A bot author waits for this module's imports in every run, so they leave out asyncio and NumPy.
"""

import gc
import os
import pickle
import random
import reprlib
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from inspect import isawaitable
from threading import Thread
from time import perf_counter, sleep
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Protocol

import msgspec

from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots.bot_file import BotFile, Raised, awaited
from wordrace_client.bots.errors import BotError
from wordrace_client.bots.turn import Turn

if TYPE_CHECKING:
    from wordrace_client.bots.threads import SideLoop

LOAD = "load"
ENDED = "ended the process that was playing it"

Outcome = Literal["text", "other", "error", "ended"]
#: The outcome; the bot's text, the repr of another value, or a problem; a traceback; the seconds.
Reply = tuple[Outcome, str, str, float]

#: With more, a reply might be longer than a `Worker` reads.
_LONGEST_TEXT = 2**19
#: A `Worker` makes this process the leader of a group, to which its forks belong too.
_GROUP = os.getpid()


class Callee(Protocol):
    """A `BotFile` or a `BuiltInBot`."""

    name: str

    def load(self) -> None: ...
    def call(self, turn: Turn) -> object: ...
    def forget(self, game: str) -> None: ...


class _Channel:
    """Takes the standard streams from the bot, which reads nothing and prints to standard error."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def __iter__(self) -> Iterator[Any]:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(self._requests)

    def reply(self, outcome: Outcome, text: str = "", trace: str = "", seconds: float = 0) -> None:
        # A bot's text may hold half of a surrogate pair, which UTF-8 cannot carry.
        text = str.encode(text, errors="backslashreplace")[:_LONGEST_TEXT].decode(errors="ignore")
        line = msgspec.json.encode((outcome, text, trace[-_LONGEST_TEXT:], seconds)) + b"\n"
        try:
            self._replies.write(line)
            self._replies.flush()
        except OSError:
            _end_all()


def main() -> None:
    channel, parent = _Channel(), os.getppid()
    bot, settings, dictionary = next(iter(channel), None) or sys.exit()
    gc.freeze()  # Or each fork would copy the pages that it sweeps.
    channel.reply("text")
    # Any other request was meant for a fork that has ended.
    for reloads, _ in enumerate(request for request in channel if request == LOAD):
        if reloads:
            # Once for all the forks to come, in case the bot needs them.
            import_module("asyncio")
            import_module("wordrace.solver")
        if sys.platform == "linux" and (fork := os.fork()):
            _await_end(fork, parent)
            _end_orphans()
            channel.reply("ended", ENDED)
            continue
        if sys.platform != "linux":
            Thread(target=_end_with, args=[parent], daemon=True).start()
        _play(bot, settings, dictionary, channel)
        return
    os._exit(0)  # There is nothing to tidy here, and the next bot is waiting.


def _play(bot: Callee, settings: Settings, dictionary: Dictionary, channel: _Channel) -> None:
    random.seed("loading")
    try:
        bot.load()
    except BotError as error:
        channel.reply("error", error.problem, error.trace)
        return
    if isinstance(bot, BotFile) and bot.is_async:
        _side_loop()  # Its start is not on the bot's clock.
    channel.reply("text")
    current = ""
    for game, rows, refused in channel:
        if game != current:
            bot.forget(current)
            random.seed(current := game)
        turn = Turn(game, settings, dictionary, tuple([Row(*row) for row in rows]), refused=refused)
        began = perf_counter()
        answer = bot.call(turn)
        if not isinstance(answer, str) and isawaitable(answer):
            answer = _side_loop().submit(awaited(answer)).result()
        seconds = perf_counter() - began
        if isinstance(answer, str):
            channel.reply("text", answer, "", seconds)
        elif isinstance(answer, Raised):
            crash = answer.as_crash(bot.name, turn)
            channel.reply("error", crash.problem, crash.trace, seconds)
        else:
            channel.reply("other", reprlib.repr(answer), "", seconds)


@cache
def _side_loop() -> "SideLoop":
    from wordrace_client.bots.threads import SideLoop

    return SideLoop()


def _await_end(fork: int, parent: int) -> None:
    """By a timer, because a process that forks must have no threads."""
    signal.signal(signal.SIGALRM, lambda *_: None if os.getppid() == parent else _end_all())
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    os.waitpid(fork, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)


def _end_orphans() -> None:
    """What a fork started would pile up with each crash, and slow the games that follow."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(_GROUP, signal.SIGTERM)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        sleep(1)
    _end_all()


def _end_all() -> NoReturn:
    """Wordrace itself was killed, and no bot may outlive it."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.killpg(_GROUP, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    main()
