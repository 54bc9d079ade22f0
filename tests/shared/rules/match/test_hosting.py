import msgspec
import pytest
from msgspec.structs import replace

from tests.support.matches import Evening, seat
from wordrace.protocol import Replay, view
from wordrace.protocol.replay import read_replay
from wordrace.refusals import AlreadyStarted, BadRequest, BoardClosed, NotFinished, WrongRound
from wordrace.rules import advance
from wordrace.rules.match import entry, hosting, timing


def test_next_names_its_round_so_it_begins_nothing_twice():
    evening = Evening()
    evening.round("a1 b1")
    match = evening.next()
    assert hosting.next_round(match, "a", 2, 0) is match
    with pytest.raises(NotFinished, match="Round 2 is still being played"):
        evening.next()
    for round in (1, 4):
        with pytest.raises(WrongRound, match="The next round is round 3"):
            hosting.next_round(match, "a", round, 0)


def test_ending_a_round_fails_its_open_boards_and_places_everybody():
    evening = Evening("abc")
    evening.round("b2 c?")
    evening.do(hosting.end_round, "a", 1)
    placings = [(p.id, p.status, p.place, p.points) for p in evening.played[1].placings]
    assert placings == [("b", "solved", 1, 3), ("a", "failed", 2, 0), ("c", "failed", 2, 0)]
    with pytest.raises(BoardClosed, match="Round 1 has ended"):
        evening.play("a1")
    match = evening.next()
    assert hosting.end_round(match, "a", 1) is match
    with pytest.raises(WrongRound):
        hosting.end_round(match, "a", 3)


@pytest.mark.parametrize("countdown", [0, 3])
@pytest.mark.parametrize("scoring", ["points", "wins", "knockout"])
def test_ending_the_match_drops_the_round_in_play(scoring, countdown):
    evening = Evening("abcde", {"countdown": countdown, "win": "fewest"}, scoring=scoring)
    evening.next()
    evening.now += 1000 * countdown
    evening.game = advance(evening.game, evening.now)
    evening.play("a1 b1 c1 d1 e1")
    before = evening.lose("c")
    evening.round("" if countdown else "b2")
    match = evening.do(hosting.end, "a")
    assert (match.status, match.round, match.roster.members) == (
        "finished",
        1,
        before.roster.members,
    )
    assert (list(evening.played), timing.due_at(match)) == ([1], None)
    dropped = view(evening.game, "b", evening.now)
    assert (dropped.status, dropped.winner, dropped.field.danger) == ("cancelled", None, ())
    assert hosting.end(match, "a") is match
    with pytest.raises(AlreadyStarted, match="has ended"):
        evening.next()


def test_a_match_that_ends_with_no_round_finished_is_cancelled():
    assert Evening().do(hosting.end, "a").status == "cancelled"
    evening = Evening()
    evening.round("b1")
    assert evening.do(hosting.end, "a").status == "cancelled"


def test_only_the_clock_makes_a_board_run_out_of_time():
    def causes():
        shown = view(evening.game, None, evening.now)
        replay = read_replay(msgspec.json.encode(Replay(1, shown)))
        assert replay.game.players == shown.players
        return [player.out_of for player in shown.players]

    evening = Evening("abc")
    evening.round("ax b? c1")
    evening.do(hosting.end_round, "a", 1)
    assert causes() == ["guesses", None, None]
    evening.round("ax b? c1")
    evening.wait(400_000)
    assert causes() == ["guesses", "time", None]


def test_a_kicked_leader_keeps_their_points_and_comes_last():
    evening = Evening("abc", scoring="wins", rounds=5)
    evening.do(entry.add_house_bot, "a", "random", 0)
    for _ in range(2):
        evening.round("b1 a1 c1 house-random1")
    evening.round("house-random1 a1 b1 c1")
    evening.do(entry.kick, "a", "house-random")
    evening.round("a1 b1 c1")
    evening.do(entry.kick, "a", "b")
    assert evening.match.status == "between"
    assert (evening.points["b"], evening.places) == (2, {"a": 1, "c": 2, "b": 3, "house-random": 4})


def test_during_a_round_only_the_title_the_lock_and_advance_change():
    evening = Evening()
    evening.next()
    match = evening.do(hosting.change, seat("a"), title="Late", locked=True, advance=5, rounds=None)
    assert (match.title, match.locked, match.advance) == ("Late", True, 5)
    with pytest.raises(NotFinished):
        evening.do(hosting.change, seat("a"), rounds=3)


@pytest.mark.parametrize(
    ("changes", "refusal"), [({"scoring": "wins"}, AlreadyStarted), ({"rounds": 1}, BadRequest)]
)
def test_what_has_been_played_cannot_be_changed(changes, refusal):
    evening = Evening()
    evening.round("a1 b1")
    with pytest.raises(refusal):
        evening.do(hosting.change, seat("a"), **changes)


def test_the_seats_cannot_be_fewer_than_the_players():
    evening = Evening("abc")
    with pytest.raises(BadRequest, match="has 3 players"):
        evening.do(hosting.change, seat("a"), settings=replace(evening.match.settings, seats=2))


def test_a_host_can_step_out_of_play_and_back_in():
    evening = Evening("abc")
    for plays, seated in ((False, "bc"), (True, "bca")):
        settings = replace(evening.match.settings, host_plays=plays)
        evening.do(hosting.change, seat("a"), settings=settings)
        evening.round(" ".join(f"{player}1" for player in seated))
        assert (evening.seated, evening.match.roster.host) == (seated, "a")
