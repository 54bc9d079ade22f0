"""The program that a `Worker` starts.

It is sent a `Trial`, then `LOAD`, then positions, and replies to each. On Linux the bot runs in a
fork, so that one which ends its process in every game is back in milliseconds.
"""

import asyncio
import json
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from threading import Thread
from time import sleep
from typing import Any, NoReturn

from wordrace_client.bots.bench.moves import Failure, Move
from wordrace_client.bots.bench.player import Player
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.bench.worker import ENDED, LOAD
from wordrace_client.bots.errors import BotNotLoaded

#: A `Worker` makes this process the leader of a group, to which its forks belong too.
_GROUP = os.getpid()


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

    def reply(self, move: Move) -> None:
        try:
            self._replies.write(json.dumps(asdict(move)).encode() + b"\n")
            self._replies.flush()
        except OSError:
            _end_all()


def main() -> None:
    channel, parent = _Channel(), os.getppid()
    trial: Trial = next(iter(channel), None) or sys.exit()
    # The solver's start is not on the bot's clock.
    _ = trial.turn("", ()).candidates
    channel.reply(Move())
    for request in channel:
        if request != LOAD:
            continue  # It was meant for a fork that has ended.
        if sys.platform == "linux" and (fork := os.fork()):
            _await_end(fork, parent)
            _end_orphans()
            channel.reply(Move(failure=ENDED))
            continue
        if sys.platform != "linux":
            Thread(target=_end_with, args=[parent], daemon=True).start()
        asyncio.run(_play(trial, channel))
        return
    os._exit(0)  # There is nothing to tidy here, and the next bot is waiting.


async def _play(trial: Trial, channel: _Channel) -> None:
    try:
        async with Player(trial) as player:
            channel.reply(Move())
            for game, rows in channel:
                channel.reply(await player.move(game, rows))
    except BotNotLoaded as error:
        channel.reply(Move(failure=Failure.of(error)))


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
