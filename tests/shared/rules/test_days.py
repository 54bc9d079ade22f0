from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from wordrace.rules.days import puzzle_at, puzzle_date, puzzle_number, puzzle_opens_at, streaks

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    ("number", "day"), [(0, "2021-06-19"), (196, "2022-01-01"), (1000, "2024-03-15")]
)
def test_numbers(number, day):
    assert puzzle_number(date.fromisoformat(day)) == number
    assert puzzle_date(number).isoformat() == day


def test_days_are_calendar_dates_not_elapsed_hours():
    assert (
        puzzle_at(int(datetime(2022, 3, 14, 0, 30, tzinfo=NEW_YORK).timestamp() * 1000), NEW_YORK)
        == 268
    )
    for number, hours in [(267, 23), (268, 24), (505, 25)]:
        opens, closes = (puzzle_opens_at(n, NEW_YORK) for n in (number, number + 1))
        assert closes - opens == hours * 3600_000
        assert puzzle_at(opens, NEW_YORK) == puzzle_at(closes - 1, NEW_YORK) == number


@pytest.mark.parametrize(
    ("won", "lost_today", "expected"),
    [
        ([], False, (0, 0)),
        ([10, 8, 9], False, (3, 3)),
        ([8, 9], False, (2, 2)),
        ([8, 9], True, (0, 2)),
        ([7, 8], False, (0, 2)),
        ([5, 6, 7, 10], False, (1, 3)),
    ],
)
def test_streaks(won, lost_today, expected):
    assert streaks(won, 10, lost_today) == expected
