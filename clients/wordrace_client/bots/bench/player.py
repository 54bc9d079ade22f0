"""A bot in a benchmark, which makes a `Move` of whatever it does."""

from dataclasses import replace
from typing import Self

from wordrace.rules import Row
from wordrace_client.bots.bench.moves import Failure, Move
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.bench.worker import Worker
from wordrace_client.bots.errors import BotError, OutsideFault

_LONGEST_REFUSED = 2_000


class Player:
    """Plays one game at a time. Entering it with `async with` may raise `BotNotLoaded`."""

    def __init__(self, trial: Trial, own_process: bool) -> None:
        self._trial = trial
        self._bot = Worker(trial) if own_process else trial.load()
        self._game = ""
        self._decided: dict[tuple[Row, ...], Move] = {}

    async def __aenter__(self) -> Self:
        await self._bot.__aenter__()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._bot.__aexit__(*error)

    async def move(self, game: str, rows: tuple[Row, ...]) -> Move:
        if self._decided and rows in self._decided:
            return self._decided[rows]
        bot = self._bot
        if game != self._game:
            bot.forget(self._game)
            self._game = game
        word, failure, began = None, None, bot.clock()
        try:
            answer = await bot.answer(self._trial.turn(game, rows))
            word, refused = answer.word, answer.refused
        except OutsideFault:
            raise
        except BotError as error:
            failure, refused = Failure.of(error), error.refused
        if refused:
            refused = tuple(replace(each, word=each.word[:_LONGEST_REFUSED]) for each in refused)
        if word and self._trial.repeats_itself:
            self._decided[rows] = Move(word, 0.0)
        return Move(word, round(bot.clock() - began, 6), refused, failure, bot.take_usage())
