"""What all kinds of bot share: the time limit, the check of their word, and asking again."""

import reprlib
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from wordrace.rules import tiles
from wordrace.rules.difficulty import broken_rule
from wordrace_client.bots.errors import BotTimedOut, IllegalWord
from wordrace_client.bots.turn import Refused, Turn
from wordrace_client.bots.usage import Usage


@dataclass(frozen=True)
class Answer:
    """A legal word, and what it took to get it."""

    word: str
    refused: tuple[Refused, ...]
    seconds: float
    """For all the tries together."""


class Bot(ABC):
    """Use it with `async with`. It may play several games at once, and goes on after an error."""

    def __init__(self, name: str, time_limit: float | None, retries: int = 0) -> None:
        self.name = name
        self.time_limit = time_limit
        self.retries = retries

    async def __aenter__(self) -> Self:
        try:
            await self._start()
        except BaseException:
            await self._stop()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stop()

    async def guess(self, turn: Turn) -> str:
        """A word, as tiles, that the rules accept, or a `BotError`."""
        return (await self.answer(turn)).word

    async def answer(self, turn: Turn) -> Answer:
        """As `guess`. An illegal word is asked again up to `retries` times, each with full time."""
        began, asked = time.perf_counter(), turn
        for _ in range(self.retries):
            try:
                word = await self._try(asked)
                break
            except IllegalWord as error:
                spent = time.perf_counter() - began
                time_left = turn.time_left and max(0.0, turn.time_left - spent)
                asked = replace(turn, refused=error.refused, time_left=time_left)
        else:
            word = await self._try(asked)
        return Answer(word, asked.refused, time.perf_counter() - began)

    def forget(self, game: str) -> None:  # noqa: B027
        """Drop what the bot remembers of a game that is over."""

    def clock(self) -> float:
        """Seconds. What it gains during `answer` is the time that the bot took."""
        return time.perf_counter()

    def take_usage(self) -> Usage | None:
        """What a language model has used since the last call."""
        return None

    async def _start(self) -> None:  # noqa: B027
        pass

    async def _stop(self) -> None:  # noqa: B027
        pass

    async def _try(self, turn: Turn) -> str:
        return self._checked(await self._think(turn), turn)

    @abstractmethod
    async def _think(self, turn: Turn) -> object: ...

    def _late(self, turn: Turn) -> BotTimedOut:
        return BotTimedOut(self.name, f"gave no word within {self.time_limit:g} s", turn)

    def _no_word(self, shown: str, turn: Turn) -> IllegalWord:
        error = IllegalWord(self.name, f"returned {shown}, not a word", turn)
        return error.offering(shown, "Not a word")

    def _checked(self, reply: object, turn: Turn) -> str:
        if not isinstance(reply, str):
            raise self._no_word(reprlib.repr(reply), turn)
        word, spelling = turn.dictionary.fold(reply), turn.dictionary.spelling
        if len(tiles(word)) != turn.dictionary.length:
            fault: str | None = f"Guess must have {turn.dictionary.length} letters"
        elif word not in turn.dictionary:
            fault = "Not in word list"
            if letter := turn.dictionary.foreign_letter(word):
                fault = f"{spelling.upper(letter)} is not in this game's alphabet"
        else:
            fault = broken_rule(word, turn.rows, turn.settings.difficulty, spelling)
        if fault:
            error = IllegalWord(self.name, f"played {reprlib.repr(reply)}: {fault}", turn)
            raise error.offering(reply, fault)
        return word
