"""A bot in a process of its own, which can be killed and is never told an answer.

`worker_process.py` is the other end. It is sent pickles, and replies with a `Move` as a JSON line.
"""

import asyncio
import json
import os
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from dataclasses import replace
from typing import Self

import msgspec

from wordrace.rules import Row
from wordrace_client.bots.bench.moves import Failure, Move
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.errors import BotNotLoaded
from wordrace_client.bots.processes import end_process

LOAD = "load"
ENDED = Failure("crash", "ended the process that was playing it")

_LEAST_SECONDS_TO_LOAD = 5.0
_GRACE_SECONDS = 2.0
_LONGEST_REPLY = 2**24


class Worker:
    """As a `Player`. A bot that hangs or ends its process is loaded afresh for the next move."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial if trial.spec.kind == "builtin" else replace(trial, seed=0)
        self._process: Process | None = None
        self._loaded = False
        self._decided: dict[tuple[Row, ...], str] = {}
        """A built-in bot's words. Most positions recur, and asking costs more than its answer."""

    async def __aenter__(self) -> Self:
        try:
            if failure := await self._load():
                raise BotNotLoaded(self._trial.spec.name, failure.problem, None, failure.trace)
        except BaseException:
            await self._end()
            raise
        return self

    async def __aexit__(self, error: object, *_: object) -> None:
        await self._end(0 if error else _GRACE_SECONDS)

    async def move(self, game: str, rows: tuple[Row, ...]) -> Move:
        if rows in self._decided:
            return Move(self._decided[rows], 0.0)
        if not self._loaded and (failure := await self._load()):
            return Move(failure=failure)
        trial, began = self._trial, time.perf_counter()
        if trial.spec.kind == "builtin":
            move = await self._ask((game, rows))
            if move.word and trial.spec.name != "random":
                self._decided[rows] = move.word
        else:
            move = await self._ask_in_time((game, rows))
        if move.failure and move.failure.cause == "timeout":
            await self._end()  # Or it would go on computing, beside the next games.
        if move.seconds is None:
            return replace(move, seconds=round(time.perf_counter() - began, 6))
        return move

    async def _ask_in_time(self, request: object) -> Move:
        """The process keeps the time itself, but cannot while a bot holds Python's lock."""
        limit = self._trial.time_limit
        late = Failure("timeout", f"gave no word within {limit:g} s")
        try:
            async with asyncio.timeout(limit * (self._trial.retries + 1) + _GRACE_SECONDS):
                move = await self._ask(request)
        except TimeoutError:
            return Move(failure=late)
        if move.word and (move.seconds or 0) > limit * (len(move.refused) + 1):
            return replace(move, word=None, failure=late)
        return move

    async def _load(self) -> Failure | None:
        trial = self._trial
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                # -P, because the current folder may hold an entrant's random.py.
                *(sys.executable, "-P", "-m", f"{__package__}.worker_process"),
                stdin=PIPE,
                stdout=PIPE,
                # A bot that walks through a set then plays the same in every run.
                env={"PYTHONHASHSEED": "0", **os.environ},
                start_new_session=True,
                limit=_LONGEST_REPLY,
            )
            if failure := (await self._ask(trial)).failure:
                return failure
        limit = max(trial.time_limit, _LEAST_SECONDS_TO_LOAD)
        try:
            async with asyncio.timeout(limit if trial.forfeit else None):
                failure = (await self._ask(LOAD)).failure
        except TimeoutError:
            failure = Failure("timeout", f"did not load within {limit:g} s")
        self._loaded = failure is None
        if failure:
            await self._end()
        return failure

    async def _ask(self, request: object) -> Move:
        assert self._process and self._process.stdin and self._process.stdout
        if not self._process.stdin.is_closing():
            self._process.stdin.write(pickle.dumps(request))
        try:
            move = msgspec.convert(json.loads(await self._process.stdout.readline()), Move)
        except ValueError:
            await self._end()
            return Move(failure=ENDED)
        if move.failure == ENDED:
            self._loaded = False
        return move

    async def _end(self, grace: float = 0) -> None:
        process, self._process, self._loaded = self._process, None, False
        if process:
            await end_process(process, grace)
