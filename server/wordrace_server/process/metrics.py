"""Prometheus metrics. With `--workers`, each process writes to a shared folder."""

import os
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
GUESSES = Counter("wordrace_guesses", "Guesses committed")
COMMAND_SECONDS = Histogram(
    "wordrace_command_seconds",
    "Time from reading a game command to its commit or refusal",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5),
)


def render() -> bytes:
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
