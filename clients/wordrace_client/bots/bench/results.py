"""What a benchmark measures."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple


class Played(NamedTuple):
    answer: str
    guesses: tuple[str, ...]

    @property
    def solved(self) -> bool:
        return self.guesses[-1] == self.answer


@dataclass(frozen=True)
class Result:
    """One bot's games. The guesses of a lost game count only in `failures`."""

    bot: str
    max_guesses: int
    played: tuple[Played, ...]

    @property
    def distribution(self) -> dict[int, int]:
        """The games won in each number of guesses, from 1 to the limit."""
        wins = Counter(len(game.guesses) for game in self.played if game.solved)
        return {guesses: wins[guesses] for guesses in range(1, self.max_guesses + 1)}

    @property
    def failures(self) -> list[Played]:
        return [game for game in self.played if not game.solved]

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

    def summary(self) -> dict[str, object]:
        """The object that `wordrace bench --json` prints."""
        return {
            "bot": self.bot,
            "games": len(self.played),
            "solved": self.solved,
            "total_guesses": self.total_guesses,
            "mean": self.mean,
            "worst": self.worst,
            "distribution": self.distribution,
            "points": self.points,
            "failures": [game._asdict() for game in self.failures],
        }
