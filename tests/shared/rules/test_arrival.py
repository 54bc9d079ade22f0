import pytest
from msgspec.structs import replace

from tests.support.games import START, play, race
from wordrace import rules
from wordrace.protocol import Outcome, view
from wordrace.protocol.viewing import Views
from wordrace.rules import arrival, timing


def dealt(*seen, **options):
    game = arrival.awaiting(race(**options), 10_000)
    for player in seen:
        game = arrival.see(game, player)
    return game


@pytest.mark.parametrize("moves", ["", "a:slate", "a:crane", "a:-"])
def test_a_game_that_one_player_never_saw_is_void_whatever_the_other_did(moves):
    game = play(dealt("a"), *moves.split())
    assert view(game, "a", START).outcome is None
    assert rules.advance(game, START + 9999) is game
    void = rules.advance(game, START + 10**9)
    assert (void.status, void.active_at) == ("cancelled", START + 10_000)
    assert arrival.see(void, "b") is void
    for viewer in ("a", "b", None):
        seen = view(void, viewer, START)
        assert (seen.outcome, seen.winner, seen.actions) == (Outcome("cancelled"), None, ())


def test_the_wait_counts_from_the_end_of_the_countdown():
    game = rules.advance(dealt("a", countdown=5), START + 5000)
    assert timing.due_at(game) == START + 15_000


def test_to_see_it_and_leave_is_a_loss():
    game = rules.advance(play(dealt("a", "b"), "a:crane"), START + 10**9)
    assert (game.status, view(game, "b", START).outcome.you) == ("finished", "lost")


def test_a_player_who_is_deleted_before_seeing_it_voids_it():
    assert play(dealt("a"), "a:crane", "b:-").status == "cancelled"


@pytest.mark.parametrize("viewer", ["b", None])
def test_nobody_can_look_at_the_rivals_board_before_they_are_bound(viewer):
    fresh, game = dealt("a"), play(dealt("a"), "a:slate", "a:crane")
    assert view(replace(game, rematch="NEXT"), viewer, START) == view(fresh, viewer, START)
    assert b"solved" not in Views(game, START).encoded(viewer)
    assert view(game, "a", START).me.status == "solved"
    assert view(arrival.see(game, "b"), viewer, START).winner == "a"
