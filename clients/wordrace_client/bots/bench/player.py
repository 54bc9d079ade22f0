"""A bot in this process, which makes a `Move` of whatever it does."""

import random
import time
from dataclasses import replace
from typing import Self

from wordrace.rules import Row
from wordrace_client.bots.bench.moves import Failure, Move
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.errors import BotError, OutsideFault

_LONGEST_REFUSED = 2_000


class Player:
    """Plays one game at a time. Entering it with `async with` may raise `BotNotLoaded`."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._bot = trial.load()
        self._game = ""

    async def __aenter__(self) -> Self:
        self._seed("loading")
        await self._bot.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._bot.__aexit__()

    async def move(self, game: str, rows: tuple[Row, ...]) -> Move:
        if game != self._game:
            self._bot.forget(self._game)
            self._game = game
            self._seed(game)
        word, failure, began = None, None, time.perf_counter()
        try:
            answer = await self._bot.answer(self._trial.turn(game, rows))
            word, refused = answer.word, answer.refused
        except OutsideFault:
            raise
        except BotError as error:
            failure, refused = Failure.of(error), error.refused
        refused = tuple(replace(each, word=each.word[:_LONGEST_REFUSED]) for each in refused)
        seconds = round(time.perf_counter() - began, 6)
        return Move(word, seconds, refused, failure, self._bot.take_usage())

    def _seed(self, seed: str) -> None:
        if self._trial.spec.kind == "file":
            random.seed(seed)
