import pytest

from tests.support.matches import Evening, seat
from wordrace.refusals import AlreadyStarted, BadRequest, Forbidden, GameFull, NotHost, NotInGame
from wordrace.rules.match import entry, hosting
from wordrace.rules.match.entry import MAX_ROSTER


def test_a_latecomer_plays_the_next_round():
    evening = Evening()
    evening.next()
    evening.join("c")
    assert (evening.play("a1 b1").status, evening.seated) == ("between", "ab")
    evening.next()
    assert evening.seated == "abc"


def test_leaving_resigns_the_board_and_keeps_the_points():
    evening = Evening("abc")
    evening.round("b1 a1 c1")
    evening.next()
    evening.do(entry.leave, "b")
    assert evening.game.seat("b").status == "resigned"
    with pytest.raises(NotInGame):
        evening.ready("b")
    evening.play("a1 c1")
    evening.join("b")
    evening.next()
    assert (evening.seated, evening.points["b"]) == ("abc", 3)


def test_somebody_who_never_played_leaves_no_row():
    evening = Evening("abc")
    evening.do(entry.leave, "b")
    evening.do(entry.kick, "a", "c")
    assert list(evening.points) == ["a"]


def test_a_kick_resigns_the_board_sticks_and_keeps_earlier_results():
    evening = Evening("abc")
    evening.round("c1 a1 b1")
    evening.round("a1 b1")
    match = evening.do(entry.kick, "a", "c")
    assert (match.status, evening.points["c"]) == ("between", 3)
    assert entry.kick(match, "a", "c") is match
    with pytest.raises(Forbidden, match="removed you"):
        evening.join("c")


def test_only_the_host_kicks_and_not_themselves():
    with pytest.raises(NotHost):
        Evening().do(entry.kick, "b", "a")
    with pytest.raises(BadRequest):
        Evening().do(entry.kick, "a", "a")


def test_a_lock_keeps_out_newcomers_only():
    evening = Evening("abc")
    evening.round("a1 b1 c1")
    evening.do(entry.leave, "c")
    evening.do(hosting.change, seat("a"), locked=True)
    with pytest.raises(Forbidden, match="locked"):
        evening.join("d")
    assert evening.join("c").roster.is_member("c")
    evening.do(hosting.change, seat("a"), locked=False)
    assert evening.join("d").roster.is_member("d")


def test_nobody_enters_a_knockout_that_has_begun():
    evening = Evening(scoring="knockout")
    evening.next()
    with pytest.raises(AlreadyStarted, match="only watch"):
        evening.join("c")
    with pytest.raises(AlreadyStarted):
        evening.do(entry.add_house_bot, "a", "random", 0)


def test_seats_and_the_whole_table_have_limits():
    with pytest.raises(GameFull):
        Evening("abc", {"seats": 2})
    evening = Evening("a")
    for number in range(MAX_ROSTER - 1):
        evening.join(guest := f"guest{number}")
        evening.round(f"a1 {guest}1")
        evening.do(entry.leave, guest)
    with pytest.raises(GameFull):
        evening.join("b")
    assert evening.join("guest0").roster.is_member("guest0")


def test_a_host_who_locks_an_empty_lobby_and_leaves_can_come_back():
    evening = Evening("a")
    evening.do(hosting.change, seat("a"), locked=True)
    evening.do(entry.leave, "a")
    assert evening.join("a").roster.is_host("a")


def test_a_newcomer_to_a_full_match_takes_one_seat_and_the_hosts_last():
    evening = Evening("abc", {"seats": 3})
    evening.sockets("abc")
    evening.sockets("")
    evening.wait(30_000)
    seated = ["".join(m.id for m in evening.join(player).roster.members) for player in "def"]
    assert seated == ["acd", "ade", "def"]
    assert evening.match.roster.host == "d"
