"""Nobody loses to a sleeping phone or a stray tap."""

import pytest

from tests.support.matches import AWAY, Evening
from wordrace.protocol import view
from wordrace.refusals import Forbidden, NotHost, NotStarted
from wordrace.rules import Seat
from wordrace.rules.match import entry, hosting
from wordrace.rules.match.scoring import LEVEL_ROUNDS
from wordrace.rules.names import DELETED


def with_stand_in():
    evening = Evening("abc")
    evening.lose("a"), evening.wait(AWAY)
    assert (evening.view().host, evening.view().stands_in_for) == ("b", "a")
    return evening


def test_a_stand_in_cannot_turn_on_the_host_who_has_the_role_back():
    evening = with_stand_in()
    for rule, *arguments in (
        (entry.kick, "a"),
        (hosting.rename_member, "a", "X"),
        (hosting.hand_over, "c"),
    ):
        with pytest.raises(Forbidden, match="only standing in"):
            evening.do(rule, "b", *arguments)
    evening.do(entry.leave, "b")
    assert (evening.view().host, evening.view().stands_in_for) == ("c", "a")
    evening.sockets("a")
    assert (evening.view().host, evening.view().stands_in_for) == ("a", None)


def test_a_host_who_leaves_or_hands_over_does_not_get_the_role_back():
    evening = with_stand_in()
    evening.do(entry.leave, "a"), evening.join("a")
    assert (evening.view().host, evening.view().stands_in_for) == ("b", None)
    for _ in range(2):
        assert evening.do(hosting.hand_over, "b", "c").roster.real_host == "c"
    with pytest.raises(NotHost):
        evening.do(hosting.hand_over, "b", "a")


@pytest.mark.parametrize("played", [False, True])
def test_a_kick_can_be_undone_even_in_a_locked_match(played):
    evening = Evening("abc")
    if played:
        evening.round("c1 a1 b1")
    evening.do(hosting.change, Seat("a", "A"), locked=True)
    evening.do(entry.kick, "a", "c")
    assert [(one.id, one.name) for one in evening.view("a").removed] == [("c", "C")]
    assert evening.view("b").removed == ()
    evening.do(entry.readmit, "a", "c")
    assert (evening.view("c").kicked, evening.view("a").removed) == (False, ())
    assert evening.join("c").roster.present[-1].id == "c"
    assert evening.points["c"] == 3 * played


@pytest.mark.parametrize("missed_a_round", [False, True])
def test_a_survivor_who_is_let_back_in_before_the_next_round_is_still_in(missed_a_round):
    evening = Evening("abcde", {"win": "fewest_tied"}, scoring="knockout")
    evening.round("a1 b1 c1 d1 e1")
    evening.do(entry.kick, "a", "e")
    if missed_a_round:
        evening.round("a1 b1 c1 d1")
    evening.do(entry.readmit, "a", "e"), evening.join("e")
    assert evening.out == "e" * missed_a_round


def test_names_that_look_alike_get_numbers_that_stay():
    evening = Evening("a")
    for id, name in ("b", "Sam"), ("c", "SAM"), ("d", "Sam 2"), ("e", DELETED):
        evening.do(entry.join, Seat(id, name), evening.now)
    assert evening.names == ["A", "Sam", "SAM 2", "Sam 2 2", "Deleted player 2"]
    evening.do(entry.leave, "b")
    evening.do(entry.join, Seat("c", "SAM"), evening.now)
    evening.do(entry.rename, "d", "a")
    assert evening.names[:3] == ["A", "SAM 2", "a 2"]


def test_a_name_that_the_host_gave_shows_in_the_round_and_only_deletion_changes_it():
    evening = Evening("ab")
    evening.next()
    evening.do(hosting.rename_member, "a", "b", " Bea ")
    evening.do(entry.rename, "b", "Rude"), evening.join("b")
    assert evening.names == [seat.name for seat in evening.game.seats] == ["A", "Bea"]
    evening.do(entry.rename, "b", DELETED)
    assert evening.names == ["A", DELETED]


def test_leaving_the_lobby_does_not_shed_a_name_that_the_host_gave():
    evening = Evening("ab")
    evening.do(hosting.rename_member, "a", "b", "Bea")
    evening.do(entry.leave, "b"), evening.join("b")
    assert evening.names == ["A", "Bea"]


def finalists(**fields):
    evening = Evening("abc", scoring="knockout", **fields)
    evening.sockets("abc")
    evening.round("a1 b1 c1")
    return evening


def reasons(evening):
    return {row.id: row.out_because for row in evening.view().standings if row.out}


@pytest.mark.parametrize("advance", [None, 0])
def test_a_knockout_waits_two_minutes_for_a_finalist_and_says_so(advance):
    evening = finalists()
    dropped = evening.now
    evening.sockets("ac"), evening.ready("a")
    evening.do(hosting.change, Seat("a", "A"), advance=advance)
    assert evening.wait(4 * AWAY - 1).status == "between"
    shown = evening.view("a")
    assert (shown.held_for, shown.held_until) == (("b",), dropped + 4 * AWAY)
    assert "next" not in shown.actions
    with pytest.raises(NotStarted, match="waiting for a player"):
        evening.next()
    assert evening.wait(1).status == "finished"
    assert reasons(evening) == {"b": "away", "c": "cut"}


def test_a_finalist_who_is_back_in_time_plays_the_final():
    evening = finalists()
    evening.lose("b"), evening.ready("a"), evening.wait(2 * AWAY)
    evening.sockets("abc"), evening.ready("b")
    assert (evening.seated, evening.view().held_for) == ("ab", ())


def test_a_knockout_waits_as_long_during_a_round():
    evening = finalists()
    evening.round("a1")
    evening.sockets("ac")
    assert evening.wait(4 * AWAY - 1).status == "playing"
    assert evening.wait(1).status == "finished"
    assert reasons(evening)["b"] == "away"


def test_when_everybody_has_gone_home_the_first_to_return_has_not_won():
    evening = finalists()
    evening.sockets(""), evening.wait(1000 * AWAY)
    evening.sockets("a"), evening.ready("a")
    assert (evening.wait(AWAY).status, evening.view().held_for) == ("between", ("b",))


def test_survivors_who_stay_level_share_first_place():
    evening = Evening("abc", {"win": "fewest_tied"}, scoring="knockout")
    evening.round("a1 b1 cx")
    for left in reversed(range(LEVEL_ROUNDS)):
        assert not evening.match.over
        evening.round("a2 b2")
        assert evening.view().rounds_to_tie == left
    assert (evening.match.status, evening.places) == ("finished", {"a": 1, "b": 1, "c": 3})
    assert reasons(evening) == {"c": "unsolved"}


def test_a_bot_does_not_begin_the_match_of_a_host_who_was_ready_alone():
    evening = Evening("a", scoring="knockout")
    assert "ready" not in evening.view("a").actions
    evening.ready("a")
    assert evening.do(entry.add_house_bot, "a", "random", 0).status == "lobby"
    assert evening.ready("a").status == "playing"


@pytest.mark.parametrize("scoring", ["points", "wins", "knockout"])
def test_whoever_wins_a_round_gains_something(scoring):
    evening = Evening("ab", scoring=scoring)
    evening.round("b- ax")
    won = view(evening.game, "a", evening.now).outcome.you == "won"
    assert won == bool(evening.points["a"]) == (scoring != "points")


def test_a_house_bot_that_is_let_back_in_takes_the_seat_of_somebody_who_is_away():
    evening = Evening("ab", {"seats": 3})
    evening.do(entry.add_house_bot, "a", "entropy", 0)
    evening.round("a1 b2 house-entropy3")
    evening.do(entry.kick, "a", "house-entropy")
    evening.join("c")
    evening.lose("c")
    evening.do(entry.readmit, "a", "house-entropy")
    assert [(member.name, member.ready) for member in evening.match.roster.staying] == [
        ("A", False),
        ("B", False),
        ("Entropy", True),
    ]
