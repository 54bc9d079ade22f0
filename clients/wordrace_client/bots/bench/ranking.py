"""Bots in order of their scores, and whether the gaps between them are more than luck."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import zip_longest
from statistics import fmean, stdev

from wordrace_client.bots.bench.results import Result

#: With fewer games, even winning all of them is luck more often than one time in twenty.
FEWEST_GAMES = 6


@dataclass(frozen=True)
class Gap:
    """By how much a bot's score is lower than that of the `next`."""

    next: str
    mean: float
    interval: tuple[float, float] | None
    """At 95%, or None if there are too few games."""

    @property
    def is_clear(self) -> bool:
        return self.interval is not None and self.interval[0] > 0


@dataclass(frozen=True)
class Standing:
    rank: int
    """Equal scores share one."""
    result: Result
    gap: Gap | None

    def summary(self) -> dict[str, object]:
        """The object that `wordrace bench --json` prints."""
        result, gap = self.result, self.gap
        return {
            "bot": result.bot,
            "games": len(result.played),
            "solved": result.solved,
            "total_guesses": result.total_guesses,
            "mean": result.mean,
            "worst": result.worst,
            "distribution": result.distribution,
            "points": result.points,
            "failures": [{"answer": g.answer, "guesses": g.guesses} for g in result.failures],
            "score": result.score,
            "rank": self.rank,
            "gap": {**asdict(gap), "clear": gap.is_clear} if gap else None,
            "forfeits": result.forfeits,
            "refusals": result.refusals,
            "seconds_per_guess": result.seconds_per_guess,
            **({"llm": result.llm} if result.sampling else {}),
        }


def ranked(results: Sequence[Result]) -> list[Standing]:
    """The best first. All must have played the same answers in the same order."""
    ordered = sorted(results, key=lambda result: result.score)
    scores = [result.score for result in ordered]
    return [
        Standing(scores.index(result.score) + 1, result, _gap(result, behind) if behind else None)
        for result, behind in zip_longest(ordered, ordered[1:])
    ]


def paired_interval(differences: Sequence[int]) -> tuple[float, float] | None:
    """Student's 95% interval for their mean."""
    if (games := len(differences)) < FEWEST_GAMES:
        return None
    margin = _critical_t(games - 1) * stdev(differences) / math.sqrt(games)
    return fmean(differences) - margin, fmean(differences) + margin


def _gap(ahead: Result, behind: Result) -> Gap:
    differences = [theirs - own for own, theirs in zip(ahead.costs, behind.costs, strict=True)]
    return Gap(behind.bot, fmean(differences), paired_interval(differences))


def _critical_t(freedom: int) -> float:
    """The Cornish-Fisher series, which is within 0.001 from 5 degrees on."""
    z = 1.959963984540054
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
