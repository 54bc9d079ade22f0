import pytest

from tests.support.matches import AWAY, Evening
from wordrace.rules.match import entry
from wordrace.rules.match.scoring import knocked_out, places_to_stay


@pytest.mark.parametrize(
    ("win", "moves", "points"),
    [
        ("first", "a4 b2 c3 dx e-", [5, 4, 3, 0, 0]),
        ("fewest", "a4 b2 c3 dx e-", [3, 5, 4, 0, 0]),
        ("fewest_tied", "a3 b3 c4", [2, 2, 1]),
        ("first", "ax b-", [0, 0]),
    ],
)
def test_a_solver_gets_one_and_one_for_each_player_below(win, moves, points):
    evening = Evening("abcde"[: len(points)], {"win": win})
    evening.round(moves)
    assert list(evening.points.values()) == points
    assert [member.gained for member in evening.match.roster.members] == points


def test_equal_totals_share_a_place():
    evening = Evening("abc", rounds=2)
    evening.round("a1 b1 cx")
    match = evening.round("b1 a1 cx")
    assert (match.status, evening.points) == ("finished", {"a": 5, "b": 5, "c": 0})
    assert evening.places == {"a": 1, "b": 1, "c": 3}
    assert [(member.wins, member.solved) for member in match.roster.members] == [
        (1, 2),
        (1, 2),
        (0, 0),
    ]


@pytest.mark.parametrize(
    ("rounds", "winners", "ends_after"),
    [(5, "aaa", 3), (5, "abaa", 4), (5, "ababa", 5), (4, "aabb", 4), (4, "a=a", 3), (3, "===", 3)],
)
def test_best_of_ends_once_the_leader_cannot_be_caught(rounds, winners, ends_after):
    evening = Evening(scoring="wins", rounds=rounds)
    moves = {"a": "a1 b1", "b": "b1 a1", "=": "ax bx"}
    statuses = [evening.round(moves[winner]).status for winner in winners]
    assert statuses == ["between"] * (ends_after - 1) + ["finished"]
    assert evening.points == {player: winners.count(player) for player in "ab"}


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("a1 b1 c1 d1 e1 f1 g1 h1", "gh"),
        ("a1 b1 c1 d1 e1 fx gx h-", "fgh"),
        ("a1 b1 c1 d1 e1 f1 g1 hx", "gh"),
        ("ax bx cx dx ex fx gx h-", ""),
        ("a1 b1 c1 d1 e1", "de"),
        ("b1 a1", "a"),
    ],
)
def test_a_knockout_loses_the_unsolved_and_at_least_a_quarter(moves, out):
    evening = Evening("abcdefgh"[: len(moves.split())], scoring="knockout")
    evening.round(moves)
    assert evening.out == out


@pytest.mark.parametrize(("moves", "out"), [("a2 b3 c4 d4", ""), ("a2 b3 c3 d4", "d")])
def test_those_tied_with_somebody_who_stays_stay(moves, out):
    evening = Evening("abcd", {"win": "fewest_tied"}, scoring="knockout")
    evening.round(moves)
    assert evening.out == out


def test_a_knockout_places_by_the_round_reached_and_ends_with_one():
    evening = Evening("abcde", scoring="knockout")
    evening.round("a1 b1 c1 dx ex")
    evening.round("c1 b1 a1")
    assert evening.seated == "abc"
    assert evening.round("c1 b1").status == "finished"
    assert evening.places == {"c": 1, "b": 2, "a": 3, "d": 4, "e": 4}


def test_survivors_share_first_place_when_the_rounds_run_out():
    evening = Evening("abcd", scoring="knockout", rounds=1)
    assert evening.round("a1 b1 c1 d1").status == "finished"
    assert evening.places == {"a": 1, "b": 1, "c": 1, "d": 4}


def test_a_survivor_who_leaves_is_out_but_above_those_who_went_before():
    evening = Evening("abc", scoring="knockout")
    evening.round("a1 b1 cx")
    assert evening.do(entry.leave, "b").status == "finished"
    assert evening.places == {"a": 1, "b": 2, "c": 3}


def test_the_only_solver_leaving_does_not_take_everybody_with_them():
    evening = Evening("abc", scoring="knockout")
    evening.round("c1")
    evening.do(entry.leave, "c")
    assert (evening.play("ax bx").status, evening.out) == ("between", "c")


def test_a_survivor_who_is_away_when_a_round_begins_is_out():
    evening = Evening("abcd", scoring="knockout")
    evening.round("a1 b1 c1 d1")
    evening.lose("c")
    evening.next()
    assert (evening.seated, evening.out) == ("ab", "cd")


def test_the_last_survivor_present_wins_without_playing_alone():
    evening = Evening("abc", scoring="knockout")
    evening.round("a1 b1 c1")
    evening.lose("b")
    evening.wait(3 * AWAY)
    assert (evening.next().status, evening.match.round) == ("finished", 1)
    assert evening.places == {"a": 1, "b": 2, "c": 3}


def test_the_danger_is_who_would_go_now():
    evening = Evening("abcd", scoring="knockout")
    evening.next()
    assert (places_to_stay(evening.game), knocked_out(evening.game)) == (3, [])
    evening.play("b1")
    assert knocked_out(evening.game) == ["a", "c", "d"]
