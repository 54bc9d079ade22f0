"""What a reset will do, in sentences, before it is done."""

from collections.abc import Sequence
from typing import NamedTuple

from wordrace.protocol import Day, Stats
from wordrace.rules.days import streaks
from wordrace_client.terminal.text.wording import date_of

_TODAY_IS_LOST = (
    "Today's daily will count as missed, and leave the leaderboard."
    " You can play it again only as practice."
)


class Plan(NamedTuple):
    effects: list[str]
    question: str


def plan_one(
    number: int, stats: Stats, days: Sequence[Day], today: int, dictionary: str | None = None
) -> Plan:
    won = _won(days)
    # A streak of 0 may be that of a day that is lost or cleared, which `days` does not show.
    current, best = streaks(won - {number}, today, number == today or not stats.current_streak)
    effects = [
        _streaks(stats, current, best),
        _TODAY_IS_LOST if number == today else "Today's daily is not affected.",
        *["Its points will go from any league that you are in."] * (number in won),
    ]
    where = f" in {dictionary}" if dictionary else ""
    return Plan(effects, f"Clear puzzle {number} ({date_of(number)}){where} for good?")


def plan_series(dictionary: str, stats: Stats, days: Sequence[Day], today: int) -> Plan:
    effects = [
        _streaks(stats, 0, 0),
        _today(days, today),
        *["Their points will go from any league that you are in."] * bool(_won(days)),
        "Your other games stay.",
    ]
    return Plan(effects, f"Clear your dailies in {dictionary} ({len(days):,} begun) for good?")


def plan_all(name: str, stats: Stats, days: Sequence[Day], today: int) -> Plan:
    effects = [
        _streaks(stats, 0, 0),
        _today(days, today),
        "Your dailies and streaks in every other dictionary will go too.",
        *["Your points will go from any league that you are in."] * bool(_won(days)),
        *["Your rating stays."] * bool(stats.rating),
    ]
    played = f"{stats.played:,} played"
    return Plan(effects, f"Clear the statistics and history of {name} ({played}) for good?")


def _today(days: Sequence[Day], today: int) -> str:
    begun = any(day.number == today for day in days)
    return _TODAY_IS_LOST if begun else "Today's daily is not affected."


def _won(days: Sequence[Day]) -> set[int]:
    return {d.number for d in days if d.status == "solved" and d.on_time and not d.practice}


def _streaks(stats: Stats, current: int, best: int) -> str:
    def change(now: int, then: int) -> str:
        return f"stay at {now}" if now == then else f"fall from {now} to {then}"

    return (
        f"Your streak will {change(stats.current_streak, current)},"
        f" and your best will {change(stats.best_streak, best)}."
    )
