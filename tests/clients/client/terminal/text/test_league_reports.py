from datetime import date

import pytest
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console

from wordrace.protocol import Player
from wordrace.protocol.league_viewing import league_view
from wordrace.rules.league import Go, League, span
from wordrace_client.terminal.text.league_reports import (
    league_report,
    leagues_report,
    where_you_stand,
)

TODAY = date(2025, 1, 31)
NAMES = {"a": "Ada", "b": "[red]Bob", "c": "李" * 24}


def view(period, viewer="a", day=TODAY):
    """Ada solves every daily in two. Bob loses the period's first, and the third plays none."""
    days = span(period, day)
    puzzles = days.puzzles[: (TODAY - days.first).days + 1]
    goes = {
        "a": dict.fromkeys(puzzles, Go("solved", 2, True, False)),
        "b": {puzzles[0]: Go("failed", 6, True, False)},
        "c": {},
    }
    players = {id: Player(id, name, False) for id, name in NAMES.items()}
    return league_view(League("L", "Family", (*NAMES,)), players, goes, days, TODAY, viewer)


def drawn(report, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(report)
    return captured.get().splitlines()


def line_of(name, lines):
    return " ".join(next(line for line in lines if name in line).split())


def test_a_week_shows_each_day_up_to_today():
    lines = drawn(league_report(view("week")))
    assert line_of("Place", lines) == "Place Name Points Played Mo Tu We Th Fr"
    assert line_of("Ada", lines) == "1 Ada (you) (owner) 25 5 2 2 2 2 2"
    assert line_of("Bob", lines) == "2 [red]Bob 0 1 X - - - -"
    assert line_of("李", lines).startswith("- ")


@pytest.mark.parametrize(("width", "days"), [(80, "2" * 31), (40, "")])
def test_a_months_days_are_whole_or_left_out(width, days):
    lines = drawn(league_report(view("month")), width)
    assert line_of("Ada", lines).endswith(f"155 31 {days}".strip())
    assert max(map(cell_len, lines)) <= width


@pytest.mark.parametrize(("day", "heading"), [(7, "1"), (14, "1 8"), (15, "1 8 15")])
def test_a_month_that_has_begun_is_headed_only_with_its_days_so_far(day, heading):
    lines = drawn(league_report(replace(view("month"), today=TODAY.replace(day=day))))
    assert line_of("Place", lines) == f"Place Name Points Played {heading}"


def test_where_you_stand():
    assert where_you_stand(view("week")) == "Family: 1st of 3 this week, with 25 points"
    assert where_you_stand(view("day", "b")) == "Family: joint 2nd of 3 today, with 0 points"
    assert where_you_stand(view("week", None)) == ""
    assert line_of("Family", drawn(leagues_report([view("month")]))) == "Family 1st of 3 155 L"
