"""A match's table and its QR code, without a server."""

import re

import pytest
import segno
from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol.match_viewing import MatchViews
from wordrace.rules.match import hosting
from wordrace_client.terminal.drawing.lines import qr_lines
from wordrace_client.terminal.drawing.standings import standings
from wordrace_client.terminal.text import match_wording
from wordrace_client.terminal.text.lobby import of_match


def table_of(points, viewer, status="between"):
    settings = rules.resolve(rules.Options(mode="race", seats=100))
    match = hosting.new_match("R4TD9WQM", settings, rules.Seat("0", ""), 0)
    members = [
        replace(
            match.roster.members[0], id=str(n), name=f"P{n}·李明-with-a-long-name", points=score
        )
        for n, score in enumerate(points)
    ]
    return MatchViews(replace(match.with_members(members), status=status, round=3), 0).of(viewer)


@pytest.mark.parametrize("count", [2, 17, 18, 30, 100])
@pytest.mark.parametrize("width", [37, 78])
def test_scrolling_reaches_every_row_and_never_loses_your_own(count, width):
    for you in (0, count // 2, count - 1):
        view, seen = table_of(range(count, 0, -1), str(you)), set()
        for first in range(standings(of_match(view, None, None), None, width, 18, 0)[1] + 1):
            lines, _ = standings(of_match(view, None, None), None, width, 18, first)
            assert len(lines) <= 18
            assert max(line.cell_len for line in lines) <= width
            text = "\n".join(line.plain for line in lines)
            assert re.search(rf"\b{you + 1} P{you}\D.*\(you\)", text)
            seen |= set(map(int, re.findall(r"P(\d+)", text)))
        assert seen == set(range(count))


def test_thirty_names_fit_one_screen():
    lines, last_first = standings(of_match(table_of(range(30), None), None, None), None, 78, 18, 0)
    assert last_first == 0
    assert sum(line.plain.count("李明") for line in lines) == 30


def test_joint_leaders_are_all_shown_as_such():
    view = table_of([5, 5, 5, 5, 5, 2, 1], "6", "finished")
    assert (
        sum(
            "=1 P" in line.plain
            for line in standings(of_match(view, None, None), None, 37, 18, 0)[0]
        )
        == 5
    )
    assert re.findall(r"P\d", match_wording.verdict(view)) == ["P0", "P1", "P2", "P3", "P4"]
    places = re.findall(r"^(\w+) P", match_wording.share_text(view, "link"), re.MULTILINE)
    assert places == ["1st"] * 5 + ["7th"]


def test_the_qr_code_has_the_modules_of_the_link():
    link = "http://192.168.1.20:8000/m/R4TD9WQM"
    dark = [
        [int(cell not in lit) for cell in line.plain]
        for line in qr_lines(link)
        for lit in ("█▀", "█▄")
    ]
    assert [row[2:-2] for row in dark[2:-3]] == [list(row) for row in segno.make_qr(link).matrix]


@pytest.mark.parametrize(
    ("asked", "told"), [((), "There is a next match."), (("1",), "P1.* wants to play again.")]
)
def test_only_whoever_asked_is_said_to_want_to_play_again(asked, told):
    view = replace(table_of([2, 1], "0", "finished"), again="NEXT", asked_again=asked)
    assert re.fullmatch(told, match_wording.playing_again(view))
