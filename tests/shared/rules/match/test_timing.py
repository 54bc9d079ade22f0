import pytest

from tests.support.matches import AWAY, Evening
from wordrace.refusals import Forbidden, NotHost, NotStarted
from wordrace.rules.match import entry, hosting, timing
from wordrace.rules.match.timing import IDLE_ROUNDS

TEACHER = {"host_plays": False}


def test_a_member_is_away_after_thirty_seconds_without_a_socket():
    evening = Evening("abc")
    evening.sockets("ab")
    evening.sockets("a")
    assert evening.wait(AWAY - 1).roster.away == ()
    assert evening.wait(1).roster.away == ("b",)
    assert evening.wait(100 * AWAY).roster.away == ("b",), "c has only used REST"
    assert evening.sockets("ab").roster.away == ()


def test_a_round_seats_those_present_and_points_wait_for_those_who_return():
    evening = Evening("abc")
    evening.round("c1 a1 b1")
    evening.lose("c")
    evening.round("a1 b1")
    assert evening.seated == "ab"
    evening.sockets("c")
    evening.round("c1 a1 b1")
    assert evening.points == {"a": 6, "b": 3, "c": 6}


def test_a_command_over_rest_brings_somebody_back_for_a_while():
    evening = Evening("abc")
    evening.lose("c")
    assert evening.join("c").roster.away == ()
    assert evening.wait(AWAY).roster.away == ("c",)


@pytest.mark.parametrize("away_first", [True, False])
def test_a_round_ends_when_every_open_board_belongs_to_somebody_away(away_first):
    evening = Evening("abc")
    evening.round("a1")
    steps = [lambda: evening.lose("c"), lambda: evening.play("b1")]
    statuses = [step().status for step in (steps if away_first else steps[::-1])]
    assert statuses == ["playing", "between"]
    assert evening.game.seat("c").status == "failed"


def test_somebody_who_returns_during_a_round_is_waited_for_again():
    evening = Evening("abc")
    evening.next()
    evening.lose("c")
    evening.sockets("c")
    assert evening.play("a1 b1").status == "playing"


def test_the_clock_ends_a_round_even_if_its_game_never_reports():
    evening = Evening(settings={"clock": 10})
    evening.next()
    assert evening.wait(12_000).status == "between"


def test_a_round_begins_when_everybody_present_is_ready():
    evening = Evening("abc")
    assert timing.waiting_for(evening.ready("ab")) == ["c"]
    assert (evening.lose("c").status, evening.seated) == ("playing", "ab")
    assert not any(member.ready for member in evening.match.roster.members)


def test_one_ready_player_is_not_enough():
    evening = Evening("a")
    assert evening.ready("a").status == "lobby"
    with pytest.raises(NotStarted, match="at least two"):
        evening.next()


def test_being_ready_before_the_round_ends_begins_the_next_after_it_is_counted():
    evening = Evening()
    evening.next()
    evening.ready("ab")
    assert evening.play("a1 b1").status == "between"
    assert evening.wait(0).round == 2


def test_players_never_begin_a_round_for_a_host_who_does_not_play():
    evening = Evening("bc", TEACHER)
    assert (evening.ready("bc").status, timing.waiting_for(evening.match)) == ("lobby", [])
    with pytest.raises(NotHost):
        evening.do(hosting.next_round, "b", 1, evening.now)


def test_advance_counts_from_the_end_of_a_round_and_not_in_the_lobby():
    evening = Evening(advance=10)
    assert evening.wait(60_000).status == "lobby"
    assert evening.round("a1 b1").next_at == evening.now + 10_000
    assert evening.wait(9_999).status == "between"
    assert (evening.wait(1).round, evening.match.next_at) == (2, None)


def test_advance_waits_until_there_are_enough():
    evening = Evening(advance=60)
    evening.round("a1 b1")
    assert evening.lose("b").next_at is None
    assert evening.wait(3600_000).round == 1
    assert evening.sockets("b").next_at == evening.now + 60_000


def test_house_bots_do_not_play_on_by_themselves():
    evening = Evening("a", advance=60)
    for _ in range(2):
        evening.do(entry.add_house_bot, "a", "random", 0)
    assert evening.match.status == "lobby"
    evening.round("a1 house-random1 house-random-21")
    evening.lose("a")
    assert (evening.wait(3600_000).round, timing.due_at(evening.match)) == (1, None)


def test_an_endless_match_stops_when_nobody_plays_and_goes_on_when_somebody_does():
    evening = Evening(settings={"clock": 1}, advance=0)
    evening.next()
    assert (evening.wait(3600_000).round, timing.due_at(evening.match)) == (IDLE_ROUNDS, None)
    assert evening.join("b").round == IDLE_ROUNDS + 1


def test_a_host_who_plays_hands_over_after_a_minute_to_the_first_person_present():
    evening = Evening("a")
    evening.do(entry.add_house_bot, "a", "random", 0)
    evening.join("b"), evening.join("c")
    evening.lose("b"), evening.lose("a")
    assert evening.wait(AWAY - 1).roster.host == "a"
    assert evening.wait(1).roster.host == "c"
    assert evening.sockets("a").roster.host == "a"


@pytest.mark.parametrize("leaves", [True, False])
def test_with_nobody_there_the_first_to_return_is_host(leaves):
    evening = Evening("abc")
    evening.lose("b"), evening.lose("c")
    evening.do(entry.leave, "a") if leaves else evening.lose("a")
    assert (evening.wait(3600_000).roster.host, timing.due_at(evening.match)) == ("a", None)
    assert evening.sockets("c").roster.host == "c"


def test_a_host_who_does_not_play_never_hands_over_and_leaving_ends_the_match():
    evening = Evening("bc", TEACHER)
    evening.round("b1 cx")
    evening.round("c1")
    evening.lose("a")
    assert evening.wait(2 * AWAY).roster.host == "a"
    assert (evening.do(entry.leave, "a").status, evening.points) == ("finished", {"b": 2, "c": 0})


def test_no_round_draws_from_a_private_list_while_its_owner_is_away():
    evening = Evening("abc", list_owner="a", advance=5)
    evening.do(timing.attend, "abc", "bc", evening.now)
    match = evening.wait(2 * AWAY)
    assert (match.roster.host, match.needs_owner) == ("b", True)
    with pytest.raises(Forbidden, match="one player's own"):
        evening.next()
    evening.ready("bc")
    assert (evening.wait(10 * AWAY).round, timing.due_at(evening.match)) == (0, None)
    evening.do(timing.attend, "bc", "abc", evening.now)
    assert evening.next().round == 1
    evening.do(timing.attend, "abc", "bc", evening.now)
    assert (evening.wait(1000 * AWAY).round, evening.match.status) == (1, "between")
