"""What all kinds of bot share: the time limit, and the check of their word."""

import asyncio
import reprlib
from abc import ABC, abstractmethod
from typing import Self

from wordrace.rules import broken_rule, normalize, tiles
from wordrace_client.bots.errors import BotTimedOut, IllegalWord
from wordrace_client.bots.turn import Turn


class Bot(ABC):
    """Use it with `async with`. It may play several games at once, and goes on after an error."""

    def __init__(self, name: str, time_limit: float | None) -> None:
        self.name = name
        self.time_limit = time_limit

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
        """A normalised word that the rules accept, or a `BotError`."""
        return self._checked(await self._think(turn), turn)

    def forget(self, game: str) -> None:  # noqa: B027
        """Drop what the bot remembers of a game that is over."""

    async def _start(self) -> None:  # noqa: B027
        pass

    async def _stop(self) -> None:  # noqa: B027
        pass

    @abstractmethod
    async def _think(self, turn: Turn) -> object: ...

    async def _in_time(self, answer: asyncio.Future[object], turn: Turn) -> object:
        try:
            # Not `asyncio.timeout`, whose TimeoutError looks the same as one from the bot.
            await asyncio.wait([answer], timeout=self.time_limit)
            if not answer.done():
                raise BotTimedOut(self.name, f"gave no word within {self.time_limit:g} s", turn)
            return answer.result()
        finally:
            answer.cancel()

    def _checked(self, answer: object, turn: Turn) -> str:
        if not isinstance(answer, str):
            raise IllegalWord(self.name, f"returned {reprlib.repr(answer)}, not a word", turn)
        word = normalize(answer)
        if len(tiles(word)) != turn.dictionary.length:
            fault: str | None = f"Guess must have {turn.dictionary.length} letters"
        elif word not in turn.dictionary:
            fault = "Not in word list"
        else:
            fault = broken_rule(word, turn.rows, turn.settings.difficulty)
        if fault:
            raise IllegalWord(self.name, f"played {reprlib.repr(answer)}: {fault}", turn)
        return word
