import pytest

from wordrace.protocol import Day, RaceRecord, Stats
from wordrace.rules.days import puzzle_date
from wordrace_client.terminal.text.resets import plan_all, plan_one

TODAY = 100


def record(solved, current, best):
    days = [Day(n, puzzle_date(n), "G", "solved", 3, True, False) for n in solved]
    return Stats(len(days), len(days), 1.0, current, best, {}, RaceRecord(), None), days, TODAY


@pytest.mark.parametrize(
    ("number", "past", "streak", "best"),
    [
        (98, record([96, 97, 98, 99, 100], 5, 5), "fall from 5 to 2", "fall from 5 to 2"),
        (100, record([98, 99, 100], 3, 3), "fall from 3 to 0", "fall from 3 to 2"),
        (99, record([98, 99], 2, 2), "fall from 2 to 0", "fall from 2 to 1"),
        (50, record([50, 98, 99], 2, 2), "stay at 2", "stay at 2"),
        # Today's has been cleared already, so no list of days shows it.
        (50, record([50, 98, 99], 0, 2), "stay at 0", "stay at 2"),
    ],
)
def test_clearing_one_puzzle_foretells_the_streaks(number, past, streak, best):
    streaks, today, *_ = plan_one(number, *past).effects
    assert streaks == f"Your streak will {streak}, and your best will {best}."
    assert ("count as missed" in today) == (number == TODAY)


def test_clearing_everything_spares_a_daily_that_is_not_begun():
    assert "Today's daily is not affected." in plan_all("Ada", *record([99], 1, 1)).effects
    assert "only as practice" in plan_all("Ada", *record([100], 1, 1)).effects[1]
