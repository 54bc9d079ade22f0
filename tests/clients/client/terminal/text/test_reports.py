import pytest
from rich.console import Console

from wordrace import protocol as p
from wordrace.rules import Settings
from wordrace_client.terminal.text import reports

MARKUP = "[bold]:cat:\x1b[2J[/]"
WIDE = "語" * 24


def render(report):
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(report)
    return captured.get()


def reports_with(name, word):
    marks = "GY" + "B" * (len(word) - 2)
    row = p.RowReview(word, marks, 500_000, 120_000, word[::-1], 99, 0)
    attempt = p.Attempt("a", name, True, "K7", "solved", [p.RowView(word, marks, 65_000)])
    return [
        reports.review_report(p.Review("K7", word, [p.BoardReview("a", name, True, [row])]), "a"),
        reports.challenge_report(
            p.Challenge("K7", p.Player("a", name, False), Settings(), 0, 1, None, word, [attempt])
        ),
        reports.leaderboard_report(
            p.Leaderboard([p.Ranked(1, "a", name, 1500, 30, False, 60)]), "a"
        ),
        reports.leaderboard_report(p.Leaderboard([], None, [p.Unranked("a", name, 1500, 3, 200)])),
        reports.daily_report(p.DailyLeaderboard(7, [p.DailyResult(1, "a", name, None, 1)], [])),
    ]


@pytest.mark.parametrize("report", reports_with(MARKUP, "crane"))
def test_names_stay_text(report):
    assert "[bold]:cat:\ufffd[2J[/]" in render(report)


@pytest.mark.parametrize("report", reports_with(WIDE, "incomprehensive")[:2])
def test_the_longest_words_and_names_lose_no_tile_in_80_columns(report):
    assert "[I](N) C  O  M  P  R  E  H  E  N  S  I  V  E" in render(report)


def test_the_histogram_shows_every_count_and_a_bar_for_the_smallest():
    stats = p.Stats(1002, 1001, 0.999, 2, 9, {"3": 1000, "8": 1}, p.RaceRecord(), None)
    lines = [line.rstrip() for line in render(reports.stats_report(stats)).splitlines()]
    assert {"1 0", f"3 {'█' * 40} 1,000", "8 █ 1"} <= set(lines)
    assert "1,001 (99%)" in lines[1]


@pytest.mark.parametrize(
    ("ms", "text"),
    [(-5, "0 s"), (59_999, "59.9 s"), (185_000, "3 min 5 s"), (25_920_000, "7 h 12 min")],
)
def test_durations(ms, text):
    assert reports.duration(ms) == text


@pytest.mark.parametrize("rank", [1, 250])
def test_a_leaderboard_shows_your_own_row_once(rank):
    top = p.Ranked(1, "a", "Ada", 1900, 30, False, 60)
    own = p.Ranked(rank, "b", "Bob", 1400, 10, False, 99)
    first, late = p.DailyResult(1, "a", "Ada", 2, 1000), p.DailyResult(rank, "b", "Bob", 5, 9000)
    for report in (
        reports.leaderboard_report(p.Leaderboard([top, own] if rank == 1 else [top], own), "b"),
        reports.daily_report(
            p.DailyLeaderboard(7, [first, late] if rank == 1 else [first], [], late), "b"
        ),
    ):
        assert render(report).count(f"{rank}  Bob (you)") == 1
