"""What came of a turn, and of a game."""

from dataclasses import dataclass
from typing import Literal, Self

from wordrace.rules.cost import cost_of_loss
from wordrace_client.bots.errors import BotError, BotTimedOut, IllegalWord
from wordrace_client.bots.turn import Refused
from wordrace_client.bots.usage import Usage

#: A game is `skipped` once its bot has run out of time in too many before it.
Cause = Literal["crash", "timeout", "illegal", "skipped"]

_LONGEST_TRACE = 20_000


@dataclass(frozen=True)
class Failure:
    cause: Cause
    problem: str
    """Words that follow the bot's name."""
    trace: str = ""

    @classmethod
    def of(cls, error: BotError) -> Self:
        causes: dict[type[BotError], Cause] = {BotTimedOut: "timeout", IllegalWord: "illegal"}
        return cls(causes.get(type(error), "crash"), error.problem, error.trace[-_LONGEST_TRACE:])


@dataclass(frozen=True)
class Move:
    """It has either a `word` or a `failure`."""

    word: str | None = None
    seconds: float | None = None
    """None if the bot was not asked."""
    refused: tuple[Refused, ...] = ()
    failure: Failure | None = None
    usage: Usage | None = None


@dataclass(frozen=True)
class Played:
    number: int
    """The game's place in the order, from 1."""
    answer: str
    moves: tuple[Move, ...]

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(move.word for move in self.moves if move.word)

    @property
    def solved(self) -> bool:
        return self.moves[-1].word == self.answer

    @property
    def failure(self) -> Failure | None:
        return self.moves[-1].failure

    @property
    def refusals(self) -> int:
        return sum(len(move.refused) for move in self.moves)

    @property
    def times(self) -> list[float]:
        return [move.seconds for move in self.moves if move.seconds is not None]

    def is_over(self, max_guesses: int) -> bool:
        return self.solved or self.failure is not None or len(self.moves) >= max_guesses

    def cost(self, max_guesses: int) -> int:
        """Its part of the score."""
        return len(self.moves) if self.solved else cost_of_loss(max_guesses)
