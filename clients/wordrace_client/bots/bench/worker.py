"""A bot in a process of its own, which can be killed and is never told an answer.

`worker_process.py` is the other end. It only calls the bot: the rules and the time are kept here.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from pathlib import Path

import msgspec

from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.bench.worker_process import ENDED, LOAD, Callee, Reply
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.bot_file import BotFile
from wordrace_client.bots.builtin import BuiltInBot
from wordrace_client.bots.errors import BotCrashed, BotError, BotNotLoaded, BotTimedOut
from wordrace_client.bots.processes import TimeLimit, end_process
from wordrace_client.bots.turn import Turn

_LEAST_SECONDS_TO_LOAD = 5.0
_SECONDS_TO_END = 2.0
#: A bot is judged by its process's own clock, so the way there and back gets time of its own.
_SECONDS_IN_TRANSIT = 0.2
_LONGEST_REPLY = 2**24
_REPLIES = msgspec.json.Decoder(Reply)


class Worker(Bot):
    """Plays one game at a time. A bot that hangs or ends its process is then loaded afresh."""

    def __init__(self, trial: Trial) -> None:
        name, built_in = trial.spec.name, trial.spec.kind == "builtin"
        super().__init__(name, None if built_in else trial.time_limit, trial.retries)
        self._trial = trial
        self._callee: Callee = (
            BuiltInBot(name, False, trial.seed, trial.cache_dir, trial.effort)
            if built_in
            else BotFile(name, Path(name).resolve(), own_process=True)
        )
        self._process: Process | None = None
        self._loaded = False
        self._thought = 0.0
        self._in_time = TimeLimit(self.time_limit, _SECONDS_IN_TRANSIT)

    def clock(self) -> float:
        return self._thought

    async def __aexit__(self, error: object = None, *_: object) -> None:
        await self._end(0 if error else _SECONDS_TO_END)

    async def _start(self) -> None:
        try:
            await self._load()
        except BotError as error:
            raise BotNotLoaded(self.name, error.problem, None, error.trace) from None

    async def _stop(self) -> None:
        await self._end()

    async def _think(self, turn: Turn) -> object:
        if not self._loaded:
            await self._load(turn)
        limit, began = self.time_limit, super().clock()
        request = turn.game, [(row.word, row.marks) for row in turn.rows], turn.refused
        try:
            async with self._in_time():
                outcome, text, trace, seconds = await self._ask(request)
            late = limit is not None and seconds > limit
        except TimeoutError:
            late = True
        if late:
            self._thought += limit or 0
            await self._end()  # Or it would go on computing, beside the next games.
            raise self._late(turn)
        self._thought += super().clock() - began if outcome == "ended" else seconds
        if outcome == "text":
            return text
        if outcome == "other":
            raise self._no_word(text, turn)
        raise BotCrashed(self.name, text, turn, trace)

    async def _load(self, turn: Turn | None = None) -> None:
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
            if (await self._ask((self._callee, trial.settings, trial.dictionary)))[0] == "ended":
                raise BotCrashed(self.name, ENDED, turn)
        limit = max(trial.time_limit, _LEAST_SECONDS_TO_LOAD)
        try:
            async with asyncio.timeout(limit if trial.forfeit else None):
                outcome, problem, trace, _ = await self._ask(LOAD)
        except TimeoutError:
            await self._end()
            raise BotTimedOut(self.name, f"did not load within {limit:g} s", turn) from None
        if outcome != "text":
            await self._end()
            raise BotCrashed(self.name, problem, turn, trace)
        self._loaded = True

    async def _ask(self, request: object) -> Reply:
        assert self._process and self._process.stdin and self._process.stdout
        if not self._process.stdin.is_closing():
            self._process.stdin.write(pickle.dumps(request))
        try:
            reply: Reply = _REPLIES.decode(await self._process.stdout.readline())
        except ValueError:
            await self._end()
            return "ended", ENDED, "", 0
        if reply[0] == "ended":
            self._loaded = False
        return reply

    async def _end(self, grace: float = 0) -> None:
        process, self._process, self._loaded = self._process, None, False
        self._in_time.stop()
        if process:
            await end_process(process, grace)
