"""The ways in which a bot can fail."""

from typing import Self

from wordrace_client.bots.turn import Refused, Turn

TIMEOUTS_IN_A_ROW = 5
"""A bot that forfeits this many games in a row on time keeps everybody waiting, and is stopped."""


class BotError(Exception):
    """`str()` of it is one line: the bot, what it did, and the position."""

    def __init__(self, bot: str, problem: str, turn: Turn | None = None, trace: str = "") -> None:
        super().__init__(bot, problem, turn, trace)
        self.bot = bot
        self.problem = problem
        self.turn = turn
        self.trace = trace
        """The traceback within the author's own code, or an empty string."""
        self.answer: str | None = None
        """The hidden word, which only a benchmark knows."""
        self.refused: tuple[Refused, ...] = turn.refused if turn else ()
        """Every answer that was refused in this turn. That of an `IllegalWord` is the last."""

    @property
    def position(self) -> str:
        """The rows before the failure, as `wordrace solve` takes them."""
        return " ".join(f"{row.word}:{row.marks}" for row in self.turn.rows) if self.turn else ""

    def __str__(self) -> str:
        line = f"{self.bot} {self.problem}"
        if self.turn:
            after = f" after {self.position}" if self.turn.rows else ""
            answer = f"; the answer was {self.answer}" if self.answer else ""
            line += f" (guess {len(self.turn.rows) + 1}{after}{answer})"
        return printable(line)


class BotNotLoaded(BotError):
    """There is no such bot, or it cannot be started."""


class OutsideFault(BotError):
    """What the bot depends on has failed, such as a model's endpoint or a sandbox.

    It says nothing of the bot's skill, so it is never a forfeit: the whole run stops.
    """


class BotCrashed(BotError):
    """The bot raised an exception, or its process ended."""


class BotTimedOut(BotError):
    """The bot gave no word within its time limit."""


class IllegalWord(BotError):
    """The bot answered with something that the game would refuse."""

    def offering(self, word: str, reason: str) -> Self:
        self.refused += (Refused(word, reason),)
        return self


def printable(text: str) -> str:
    """`text` on one line, with no character that a terminal would act on."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
