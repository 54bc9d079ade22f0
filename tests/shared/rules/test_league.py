from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordrace.refusals import Refusal
from wordrace.rules import league as rules
from wordrace.rules.league import Go, League
from wordrace.rules.names import distinct

FAMILY = League("L", "Family", ("ada", "bob", "cy"))


def reason(rule, *arguments):
    with pytest.raises(Refusal) as refused:
        rule(*arguments)
    return refused.value.reason


def solved(guesses):
    return Go("solved", guesses, on_time=True, practice=False)


@pytest.mark.parametrize(
    ("go", "points", "days", "can_still_score"),
    [
        (solved(1), 6, {9: 1}, False),
        (solved(6), 1, {9: 6}, False),
        (Go("failed", 6, True, False), 0, {9: None}, False),
        (Go("resigned", 1, True, False), 0, {9: None}, False),
        (Go("playing", 0, True, False), 0, {}, True),
        (Go("solved", 1, on_time=False, practice=False), 0, {}, False),
        (Go("solved", 1, on_time=True, practice=True), 0, {}, False),
        (Go("playing", 0, on_time=False, practice=True), 0, {}, False),
    ],
)
def test_what_a_daily_counts_for(go, points, days, can_still_score):
    assert rules.table({"ada": {9: go}}) == {"ada": (1, points, days)}
    assert rules.can_still_score(go) == can_still_score


def test_equal_points_share_a_place_and_nobody_leads_with_none():
    goes = {"a": {}, "b": {1: solved(3)}, "c": {1: solved(5), 2: solved(5)}, "d": {2: solved(6)}}
    table = rules.table(goes)
    assert [(id, row.place) for id, row in table.items()] == [
        ("c", 1),
        ("b", 1),
        ("d", 3),
        ("a", 4),
    ]
    assert rules.leaders(table) == ["c", "b"]
    assert rules.leaders(rules.table({"a": {1: Go("failed", 6, True, False)}})) == []


@given(st.sampled_from(["day", "week", "month"]), st.dates(date(2021, 7, 1), date(2100, 1, 1)))
def test_periods_cover_the_calendar_without_a_gap(period, day):
    span = rules.span(period, day)
    assert span.first <= day <= span.last
    assert rules.span(period, span.before()).last == span.first - timedelta(1)
    assert rules.span(period, span.after(date.max)).first == span.last + timedelta(1)
    assert span.after(day) is None
    assert period != "week" or (span.first.weekday(), len(span.puzzles)) == (0, 7)
    assert period != "month" or (span.first.day, span.last.month) == (1, day.month)


@pytest.mark.parametrize("period", ["day", "week", "month"])
def test_no_period_comes_before_the_first_puzzle(period):
    assert rules.span(period, date(2021, 6, 19)).before() is None


def test_the_member_of_longest_standing_inherits_and_coming_back_does_not_undo_that():
    assert rules.join(FAMILY, "ada") == FAMILY
    back = rules.join(rules.leave(FAMILY, "ada"), "ada")
    assert (back.owner, back.members) == ("bob", ("bob", "cy", "ada"))
    assert rules.forget(FAMILY, {"ada", "bob"}).owner == "cy"


def test_only_the_owner_kicks_and_a_kick_sticks():
    assert reason(rules.kick, FAMILY, "bob", "cy") == "owner_kicks"
    assert reason(rules.kick, FAMILY, "ada", "ada") == "kick_self_from_league"
    assert reason(rules.kick, FAMILY, "ada", "dee") == "not_a_member"
    after = rules.kick(FAMILY, "ada", "cy")
    assert rules.kick(after, "ada", "cy") == after
    assert (
        reason(rules.join, rules.leave(rules.leave(after, "cy"), "ada"), "cy")
        == "kicked_from_league"
    )
    offered = [rules.actions(after, who) for who in ("ada", "bob", "cy", "dee", None)]
    assert offered == [("change", "kick", "leave"), ("leave",), (), ("join",), ("join",)]


def test_a_league_takes_200_members():
    full = rules.join(League("L", "Office", tuple(map(str, range(199)))), "last")
    assert reason(rules.join, full, "late") == "league_full"
    assert (rules.join(full, "last"), rules.actions(full, "late")) == (full, ())


def test_a_name_is_cleaned_like_a_players():
    assert rules.new_league("L", f" {'é' * 40} ", "ada").name == "é" * 40
    for name, why in (("x" * 41, "name_length"), (" ", "name_length"), ("a\nb", "name_controls")):
        assert reason(rules.new_league, "L", name, "ada") == why


@given(st.lists(st.sampled_from(["Sam", "SAM", "Sam 2", "Sam 3", "Deleted player", "x" * 24])))
def test_each_name_is_made_distinct_from_those_before_it(names):
    shown = []
    for name in names:
        shown.append(distinct(name, shown))
    assert rules.shown_names(names) == shown
