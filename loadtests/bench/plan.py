"""The sizes of a run. A scenario changes the defaults, and the command line changes those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from loadtests.servers import KINDS, SHIPPED_FSYNC

T = TypeVar("T")


@dataclass(frozen=True)
class Plan:
    rounds: int = 3
    seconds: float = 4
    rate: int = 1000
    games: int = 500
    players: int = 100
    spectators: int = 1000
    pace: float = 8
    waiting: int = 20_000
    fsync: str = SHIPPED_FSYNC
    only: tuple[str, ...] = KINDS
    sizes: tuple[float, ...] = (1, 10)
    stores: tuple[str, ...] = ()
    attach: str | None = None
    against: str | None = None

    @property
    def guesses(self) -> int:
        return max(1, round(self.rate * self.seconds))

    def turns(self, subjects: Sequence[T]) -> Iterator[tuple[int, T]]:
        """Every subject in each round, with a different one going first."""
        for number in range(self.rounds):
            for offset in range(len(subjects)):
                yield number, subjects[(number + offset) % len(subjects)]
