import random
from itertools import accumulate

import pytest

from tests.support.waiting import eventually
from wordrace_server.live import pacing
from wordrace_server.live.pacing import BURST, GATHER, INTERVAL, LARGE, LULL, Pace


def paced(per_second, seconds):
    """The times of the pushes for changes that come at random, and the longest wait for one."""
    chance, pace, pushes, longest = random.Random(1), Pace(()), [], 0
    for now in accumulate(chance.expovariate(per_second) for _ in range(per_second * seconds)):
        if not pushes or pushes[-1] < now:
            pushes.append(pace.due(now))
            pace.pushed(pushes[-1])
        longest = max(longest, pushes[-1] - now)
    return pushes, longest


def test_a_big_race_waits_only_to_gather():
    pushes, longest = paced(12, seconds=40)
    assert longest == pytest.approx(GATHER)
    assert len(pushes) / pushes[-1] < 8.5


def test_a_flood_is_pushed_once_per_interval_after_a_burst():
    pushes, longest = paced(1000, seconds=10)
    assert len(pushes) == pytest.approx(pushes[-1] / INTERVAL + BURST, abs=1)
    assert longest <= INTERVAL + 1e-9


def test_a_change_after_a_lull_does_not_wait():
    pace = Pace(())
    pace.pushed(0)
    assert pace.due(LULL) == LULL + GATHER
    assert pace.due(later := LULL + 2 * INTERVAL) == later


def test_a_run_of_new_stages_runs_up_no_debt():
    pace = Pace(())
    for _ in range(100):
        pace.pushed(0)
    assert pace.due(0) == pytest.approx(INTERVAL)


class Screen:
    """It is sent a view of this size whenever the record, a list, has grown."""

    def __init__(self, player, size):
        self.player, self.size, self.shown = player, size, []

    def push(self, record):
        if self.shown[-1:] == [len(record)]:
            return 0
        self.shown.append(len(record))
        return self.size


async def test_after_a_large_view_only_a_stage_or_ones_own_change_comes_at_once(monkeypatch):
    monkeypatch.setattr(pacing, "BYTES_PER_SECOND", 1)
    monkeypatch.setattr(pacing, "LONGEST_REST", 3600)
    small, large = Screen("ada", LARGE), Screen("bob", LARGE + 1)
    pace, record = Pace([small, large]), []

    def change(stage, *concerned):
        record.append(stage)
        pace.changed(record, stage, concerned)

    change("lobby")
    change("lobby")
    await eventually(lambda: small.shown == [1, 2])
    assert large.shown == [1]
    change("lobby", "bob")
    assert large.shown == [1, 3]
    change("playing")
    assert large.shown == [1, 3, 4]


async def test_whoever_was_passed_over_catches_up_without_another_change():
    screen = Screen("ada", 10**6)
    pace, record = Pace([screen]), []
    for _ in range(3):
        record.append(None)
        pace.changed(record, "lobby", ())
    await eventually(lambda: screen.shown == [1, 3])
