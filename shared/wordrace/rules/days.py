"""The daily puzzle's calendar, and streaks."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta, tzinfo

FIRST_DAY = date(2021, 6, 19)


def puzzle_number(day: date) -> int:
    return (day - FIRST_DAY).days


def puzzle_date(number: int) -> date:
    return FIRST_DAY + timedelta(days=number)


def puzzle_at(now: int, zone: tzinfo) -> int:
    """The puzzle of that moment. It goes by calendar dates: a day may have 23 or 25 hours."""
    return puzzle_number(datetime.fromtimestamp(now // 1000, zone).date())


def puzzle_opens_at(number: int, zone: tzinfo) -> int:
    return int(datetime.combine(puzzle_date(number), time(), zone).timestamp()) * 1000


def streaks(won: Collection[int], today: int, lost_today: bool = False) -> tuple[int, int]:
    """The current and the best run, from the puzzles that were begun on their own day and solved.

    A run that reaches yesterday stays current until today's puzzle is lost or missed.
    """
    runs: dict[int, int] = {}
    for number in sorted(won):
        runs[number] = runs.get(number - 1, 0) + 1
    current = 0 if lost_today else runs.get(today) or runs.get(today - 1, 0)
    return current, max(runs.values(), default=0)
