import pytest

from tests.support.matches import AWAY, Evening
from wordrace.refusals import Forbidden, NotFinished, NotInGame
from wordrace.rules import Seat
from wordrace.rules.match import entry, hosting, teams
from wordrace.rules.match.state import HostWords


def finished(players="abc", **fields):
    evening = Evening(players, rounds=1, **fields)
    evening.round(" ".join(f"{player}1" for player in players))
    return evening


def test_the_next_match_has_the_same_rules_teams_bots_and_kicks_and_an_empty_table():
    evening = Evening("abcd", {"clock": 30}, title="Friday", teams=2)
    evening.do(teams.pick, "c", 2)
    evening.do(entry.add_house_bot, "a", "random", 0)
    evening.do(entry.kick, "a", "d")
    evening.next(), evening.play("a1 b1 c1")
    evening.do(hosting.end_round, "a", 1)
    before, were = evening.do(hosting.end, "a"), evening.teams
    match = evening.again("c")
    assert (match.title, match.settings, match.status) == ("Friday", before.settings, "lobby")
    assert (match.roster.host, evening.points) == ("a", {"house-random": 0, "c": 0})
    evening.join("b"), evening.join("a")
    assert evening.teams == were
    assert [team.points for team in evening.view().teams] == [0, 0]
    with pytest.raises(Forbidden):
        evening.join("d")
    assert [one.name for one in evening.view("a").removed] == ["D"]


def test_it_is_for_those_who_were_in_a_match_that_is_over():
    with pytest.raises(NotFinished):
        Evening().again("a")
    evening = finished()
    assert "again" in evening.view("b").actions
    assert "again" not in evening.view("z").actions
    with pytest.raises(NotInGame):
        evening.again("z")


def test_only_whoever_gave_the_words_can_play_them_again():
    evening = finished(words=HostWords("a", 1))
    assert "again" not in evening.view("b").actions
    with pytest.raises(Forbidden):
        evening.again("b")
    assert evening.again("a").words == HostWords("a", 1)


def test_somebody_who_missed_a_night_still_has_their_team_and_gets_past_the_lock():
    evening = finished("abc", teams=3)
    evening.again("a"), evening.join("b")
    evening.do(hosting.change, Seat("a", "A"), locked=True)
    evening.round("a1 b1")
    evening.again("c")
    assert evening.teams == {"c": 3}
    with pytest.raises(Forbidden):
        evening.join("z")


@pytest.mark.parametrize(("scoring", "wait"), [("points", AWAY), ("knockout", 4 * AWAY)])
def test_the_quickest_two_wait_a_while_for_the_others_at_the_table(scoring, wait):
    evening = finished(scoring=scoring)
    evening.sockets("abc")
    evening.again("a"), evening.join("b"), evening.ready("ab")
    assert evening.wait(wait - 1).status == "lobby"
    assert evening.view().expected == 1
    assert evening.wait(1).status == "playing"


def test_somebody_stands_in_for_a_host_who_does_not_come_until_they_do():
    evening = finished()
    evening.again("b")
    roster = evening.wait(AWAY).roster
    assert (roster.host, roster.stands_in_for) == ("b", "a")
    assert "join" in evening.view("a").actions
    assert evening.join("a").roster.host == "a"


def test_a_kick_in_a_round_that_was_dropped_can_be_undone_and_bars_no_new_bot():
    evening = Evening("abc")
    evening.do(entry.add_house_bot, "a", "entropy", 0)
    evening.next()
    evening.do(entry.kick, "a", "b")
    evening.do(entry.kick, "a", "house-entropy")
    evening.do(hosting.end, "a")
    assert evening.again("a").roster.readmissible == {"b": "B"}
    evening.do(entry.add_house_bot, "a", "entropy", 0)
    assert [row.name for row in evening.view().standings] == ["A", "Entropy"]
