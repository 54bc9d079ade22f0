import random
from itertools import accumulate

import pytest

from wordrace_server.live.pacing import BURST, GATHER, INTERVAL, LULL, Pace


def paced(per_second, seconds):
    """The times of the pushes for changes that come at random, and the longest wait for one."""
    chance, pace, pushes, longest = random.Random(1), Pace(print), [], 0
    for now in accumulate(chance.expovariate(per_second) for _ in range(per_second * seconds)):
        if not pushes or pushes[-1] < now:
            pushes.append(pace.due(now, "playing"))
            pace.pushed(pushes[-1], "playing")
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
    pace = Pace(print)
    pace.pushed(0, "playing")
    assert pace.due(LULL, "playing") == LULL + GATHER
    assert pace.due(later := LULL + 2 * INTERVAL, "playing") == later


def test_new_stages_never_wait_and_run_up_no_debt():
    pace = Pace(print)
    for stage in range(100):
        assert pace.due(0, stage) == 0
        pace.pushed(0, stage)
    assert pace.due(0, stage) == pytest.approx(INTERVAL)
