"""The users' own arithmetic refuses a table that is wrong."""

from contextlib import nullcontext
from datetime import date
from types import SimpleNamespace as Shown

import pytest

from loadtests.users.boards import Fault, check_beside_hosts
from loadtests.users.tables import Daily, MatchTable, check_league
from wordrace.protocol import RowView

DAY = date(2025, 3, 31)
RESULTS = """round,word,player_id,name,status,guesses,seconds,place,points
1,crane,a,A,solved,1,1,1,2
1,crane,b,B,solved,1,2,1,2
1,crane,c,C,failed,1,3,3,0
"""


def refused(complaint):
    return pytest.raises(Fault, match=complaint) if complaint else nullcontext()


def one_round(win):
    boards = [("a", "crane", 1000), ("b", "crane", 2000), ("c", "slate", 3000)]
    seats = [Shown(id=id, rows=[Shown(word=word, ms=ms)]) for id, word, ms in boards]
    table = MatchTable()
    table.count(1, Shown(settings=Shown(win=win), answer="crane", players=seats))
    return table


@pytest.mark.parametrize(
    ("win", "rows", "complaint"),
    [
        ("first", [("a", 1, 3), ("b", 2, 2), ("c", 3, 0)], None),
        ("fewest_tied", [("a", 1, 2), ("b", 1, 2), ("c", 3, 0)], None),
        ("fewest_tied", [("a", 1, 3), ("b", 2, 2), ("c", 3, 0)], "points do not fit"),
        ("fewest_tied", [("a", 1, 2), ("b", 2, 2), ("c", 3, 0)], "places"),
        ("first", [("b", 2, 2), ("a", 1, 3), ("c", 3, 0)], "places"),
        ("first", [("a", 1, 3), ("b", 2, 2)], "points do not fit"),
    ],
)
def test_a_match_table(win, rows, complaint):
    standings = [Shown(id=id, place=place, points=points) for id, place, points in rows]
    with refused(complaint):
        one_round(win).check(Shown(standings=standings), "abc")


@pytest.mark.parametrize(
    ("you", "bot", "row", "complaint"),
    [
        (None, False, (None, "GGGGG", None), None),
        ("a", False, ("crane", "GGGGG", 0), None),
        (None, True, ("crane", "GGGGG", 0), None),
        (None, False, ("crane", "GGGGG", None), "leak"),
        ("b", False, (None, "GGGGG", 0), "leak"),
        (None, False, (None, "GGGGB", None), "wrong mark"),
        (None, True, (None, "GGGGG", None), "wrong mark"),
    ],
)
def test_a_final_view_in_a_class(you, bot, row, complaint):
    def view(*row):
        seat = Shown(id="a", bot=bot, rows=[RowView(*row)])
        return Shown(you=you, answer="crane", players=[seat])

    with refused(complaint):
        check_beside_hosts(view(*row), view("crane", "GGGGG", 0))


@pytest.mark.parametrize(
    ("file", "complaint"),
    [
        (RESULTS, None),
        (RESULTS.replace("failed", "solved"), "downloaded"),
        (RESULTS + RESULTS.splitlines()[-1], "downloaded"),
        ("", "downloaded"),
    ],
)
def test_a_download(file, complaint):
    with refused(complaint):
        one_round("fewest_tied").check_download(file.encode())


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([("a", 1, 3, {DAY: 4}), ("b", 2, 0, {})], None),
        ([("b", 1, 6, {DAY: 1}), ("a", 2, 3, {DAY: 4})], None),
        ([("a", 1, 0, {}), ("b", 1, 0, {})], "differs from the dailies"),
        ([("a", 1, 4, {DAY: 4}), ("b", 2, 0, {})], "points do not fit"),
        ([("a", 1, 3, {DAY: 4})], "other members"),
    ],
)
def test_a_league_table(rows, complaint):
    standings = [Shown(id=id, place=n, points=points, days=days) for id, n, points, days in rows]
    with refused(complaint):
        check_league(Shown(standings=standings, from_=DAY, to=DAY), "ab", {"a": Daily(DAY, 4)})
