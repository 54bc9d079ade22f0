from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.games import START, play, race, solo
from wordrace import rules
from wordrace.protocol import Replay, view
from wordrace.protocol.replay import BadReplay, verify
from wordrace.refusals import BoardClosed
from wordrace.rules.ranking import running_score, standings


@pytest.mark.parametrize(
    ("win", "moves", "places", "winner"),
    [
        ("first", "a:slate a:crane", {"a": 1}, "a"),
        ("first", "a:slate a:crane b:crane", {"a": 1, "b": 2}, "a"),
        ("fewest", "a:slate a:crane", {}, None),
        ("fewest", "a:slate a:crane b:crane", {"b": 1, "a": 2}, "b"),
        ("fewest", "a:slate a:crane b:slate", {"a": 1}, "a"),
        ("fewest_tied", "a:slate a:crane b:slate", {"a": 1}, None),
        ("fewest_tied", "a:crane b:crane", {"a": 1, "b": 1}, None),
        ("fewest_tied", "a:crane b:slate", {"a": 1}, "a"),
        ("first", "a:-", {}, None),
        ("first", "a:- b:-", {"a": 1, "b": 1}, None),
        ("first", "a:- b:slate b:slate b:slate", {"b": 1, "a": 2}, "b"),
    ],
)
def test_a_duel(win, moves, places, winner):
    assert standings(play(race(win=win, max_guesses=3), *moves.split())) == (places, winner)


def test_solvers_then_the_failed_then_the_resigned():
    game = play(race("abcd", max_guesses=1), "a:-", "b:slate", "c:slate", "d:crane")
    assert standings(game).places == {"d": 1, "b": 2, "c": 2, "a": 4}


@pytest.mark.parametrize(
    ("players", "rated", "moves", "places", "winner"),
    [
        ("ab", False, "a:-", {"a": 1, "b": 1}, None),
        ("ab", False, "a:slate a:-", {"a": 1, "b": 1}, None),
        ("ab", False, "a:- b:slate", {"b": 1, "a": 2}, "b"),
        ("ab", False, "a:slate", {"a": 1, "b": 1}, None),
        ("abc", False, "a:- c:slate", {"c": 1, "a": 2, "b": 2}, "c"),
        ("abc", False, "a:- c:-", {"a": 1, "b": 1, "c": 1}, None),
        ("ab", True, "a:slate", {"a": 1, "b": 2}, "a"),
        ("ab", True, "", {"a": 1, "b": 1}, None),
    ],
)
def test_nobody_wins_by_not_playing(players, rated, moves, places, winner):
    game = play(replace(race(players), rated=rated), *moves.split())
    game = rules.advance(game, START + 10**9)
    assert standings(game) == (places, winner)
    assert running_score(game) == ({winner: 1} if winner else {})
    verify(Replay(1, view(game, None, START)))


def test_a_race_that_an_older_server_gave_to_the_absent_rival_stands_and_verifies():
    game = rules.advance(play(race(), "a:-"), START + 10**9)
    older = game.with_seats(replace(seat, forfeit=False) for seat in game.seats)
    seen = view(older, None, START)
    assert seen.winner == "b"
    verify(Replay(1, seen))
    with pytest.raises(BadReplay, match="places"):
        verify(Replay(1, replace(seen, winner="a")))


def test_only_a_solved_solo_game_has_a_winner():
    assert standings(play(solo(), "a:crane")).winner == "a"
    assert standings(play(solo(), "a:-")).winner is None


@given(
    st.sampled_from(["first", "fewest", "fewest_tied"]),
    st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from(["slate", "slate", "crane", "-"]))),
)
def test_what_has_been_announced_never_changes(win, moves):
    game, announced = race("abcd", win=win, max_guesses=3), []
    for move in moves:
        with suppress(BoardClosed):
            game = play(game, ":".join(move))
        announced.append(standings(game))
    final = standings(rules.advance(game, START + 10**9))
    assert len(final.places) == 4
    firsts = [id for id, place in final.places.items() if place == 1]
    assert final.winner == (firsts[0] if len(firsts) == 1 else None)
    for places, winner in announced:
        assert places.items() <= final.places.items()
        assert winner in (None, final.winner)
