"""Prometheus metrics. With `--workers`, each process writes to a shared folder."""

import os
from bisect import bisect_left
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SOCKETS = Gauge("wordrace_sockets", "Open sockets", multiprocess_mode="livesum")
OPEN_GAMES = Gauge(
    "wordrace_open_games",
    "Unfinished games, busy matches and pending jobs in Redis; the same on every node",
    multiprocess_mode="mostrecent",
)
GAMES_CREATED = Counter("wordrace_games_created", "Games created", ["mode"])
GAMES_ENDED = Counter("wordrace_games_ended", "Games finished or cancelled", ["status"])
CONFLICTS = Counter("wordrace_conflicts", "Commits that lost to another and were decided again")
DATA_LOSSES = Counter("wordrace_data_losses", "Times that Redis was found to have lost its data")
REFUSALS = Counter("wordrace_refusals", "Commands refused", ["code"])

_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, float("inf"))
_GUESSES = Counter("wordrace_guesses", "Guesses committed")
_COMMAND_SECONDS = Histogram(
    "wordrace_command_seconds",
    "Time from reading a game command to its commit or refusal",
    buckets=_BOUNDS,
)


class _Tally:
    """What every guess counts. The library would take three locks for it each time."""

    __slots__ = ("_buckets", "_guesses", "_seconds")

    def __init__(self) -> None:
        self._guesses, self._seconds, self._buckets = 0, 0.0, [0] * len(_BOUNDS)

    def guess(self) -> None:
        self._guesses += 1

    def command(self, seconds: float) -> None:
        self._seconds += seconds
        self._buckets[bisect_left(_BOUNDS, seconds)] += 1

    def hand_over(self) -> None:
        """A histogram has no public way to take many values at once."""
        _GUESSES.inc(self._guesses)
        _COMMAND_SECONDS._sum.inc(self._seconds)
        for bucket, count in zip(_COMMAND_SECONDS._buckets, self._buckets, strict=True):
            bucket.inc(count)
        self._guesses, self._seconds, self._buckets = 0, 0.0, [0] * len(_BOUNDS)


TALLY = _Tally()


def render() -> bytes:
    TALLY.hand_over()
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not folder:
        return generate_latest(REGISTRY)
    for file in Path(folder).glob("gauge_livesum_*.db"):
        if not _running(pid := int(file.stem.rpartition("_")[2])):
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _running(pid: int) -> bool:
    if os.name != "posix":  # elsewhere `kill` with signal 0 is no mere question
        return True
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True
