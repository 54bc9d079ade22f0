"""What a benchmark measures."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, get_args

from wordrace_client.bots.bench.moves import Cause, Played
from wordrace_client.bots.usage import Sampling, Usage


@dataclass(frozen=True)
class Result:
    """One bot's games, in the order of play. A forfeited game is a lost one."""

    bot: str
    max_guesses: int
    played: tuple[Played, ...]
    sampling: Sampling | None = None
    """Only a language model has it."""

    @property
    def usage(self) -> Usage:
        return Usage.total(move.usage for game in self.played for move in game.moves)

    @property
    def llm(self) -> dict[str, Any]:
        """A language model's settings and usage, or nothing for another bot."""
        return asdict(self.sampling) | asdict(self.usage) if self.sampling else {}

    @cached_property
    def distribution(self) -> dict[int, int]:
        """The games won in each number of guesses, from 1 to the limit."""
        wins = Counter(len(game.guesses) for game in self.played if game.solved)
        return {guesses: wins[guesses] for guesses in range(1, self.max_guesses + 1)}

    @property
    def failures(self) -> list[Played]:
        """In the order of the alphabet."""
        lost = (game for game in self.played if not game.solved)
        return sorted(lost, key=lambda game: game.answer)

    @property
    def solved(self) -> int:
        return sum(self.distribution.values())

    @property
    def total_guesses(self) -> int:
        return sum(guesses * wins for guesses, wins in self.distribution.items())

    @property
    def mean(self) -> float | None:
        return self.total_guesses / self.solved if self.solved else None

    @property
    def worst(self) -> int | None:
        return max((guesses for guesses, wins in self.distribution.items() if wins), default=None)

    @property
    def points(self) -> int:
        """10 for a win within three guesses, 5 for one in four to six."""
        return sum(
            wins * (10 if guesses <= 3 else 5)
            for guesses, wins in self.distribution.items()
            if guesses <= 6
        )

    @cached_property
    def costs(self) -> list[int]:
        return [game.cost(self.max_guesses) for game in self.played]

    @cached_property
    def score(self) -> float:
        return fmean(self.costs)

    @property
    def forfeits(self) -> dict[Cause, int]:
        counts = Counter(game.failure.cause for game in self.played if game.failure)
        return {cause: counts[cause] for cause in get_args(Cause)}

    @property
    def refusals(self) -> int:
        return sum(game.refusals for game in self.played)

    @property
    def seconds_per_guess(self) -> float | None:
        times = [seconds for game in self.played for seconds in game.times]
        return fmean(times) if times else None
