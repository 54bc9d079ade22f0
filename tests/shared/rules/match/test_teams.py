import pytest

from tests.support.matches import Evening
from wordrace.refusals import AlreadyStarted, BadRequest, NotHost
from wordrace.rules import Seat
from wordrace.rules.match import entry, hosting, teams

HOST = Seat("a", "A")


def in_teams(*sides, **fields):
    evening = Evening("".join(sides), teams=fields.pop("teams", len(sides)), **fields)
    for team, players in enumerate(sides, 1):
        for player in players:
            evening.do(teams.pick, player, team)
    return evening


def table(evening):
    return [(team.place, team.name, team.points, team.gained) for team in evening.view().teams]


def test_a_team_gains_the_mean_of_its_seated_members():
    evening = in_teams("ab", "cde", teams=3)
    evening.round("a1 c1 d1 bx ex")
    assert table(evening) == [(1, "Red", 2.5, 2.5), (2, "Blue", 2.3, 2.3), (3, "Green", 0, 0)]
    assert {p.id: p.team for p in evening.played[1].placings} == evening.teams


def test_totals_are_rounded_only_when_shown():
    evening = in_teams("ab", "cde")
    for _ in range(3):
        evening.round("a1 c1 d1 bx ex")
    assert table(evening) == [(1, "Red", 7.5, 2.5), (2, "Blue", 7.0, 2.3)]


def test_a_half_is_rounded_up_and_equal_teams_share_a_place():
    evening = in_teams("abcd", "e")
    evening.round("a1 b1 cx dx ex")
    assert table(evening)[0] == (1, "Red", 2.3, 2.3)
    evening = in_teams("ab", "cd")
    evening.round("a1 c1 d1 b1")
    assert [place for place, *_ in table(evening)] == [1, 1]


def test_somebody_away_does_not_pull_their_team_down():
    evening = in_teams("ab", "c")
    evening.lose("b")
    evening.round("a1 c1")
    assert table(evening) == [(1, "Red", 2, 2), (2, "Blue", 1, 1)]


def test_a_newcomer_or_a_bot_joins_the_smallest_team():
    evening = in_teams("ab", "c", teams=3)
    evening.join("d"), evening.join("e")
    evening.do(entry.add_house_bot, "a", "random", 0)
    assert [*evening.teams.values()] == [1, 1, 2, 3, 2, 3]


def test_only_the_host_moves_anybody_after_the_start_and_old_points_stay_put():
    evening = in_teams("ab", "c")
    with pytest.raises(NotHost):
        evening.do(teams.pick, "b", 1, "c")
    evening.round("b1 c1 ax")
    with pytest.raises(AlreadyStarted):
        evening.do(teams.pick, "b", 2)
    before = table(evening)
    evening.do(teams.pick, "a", 2, "b")
    assert (evening.teams["b"], table(evening)) == (2, before)


def test_the_number_of_teams_changes_only_in_the_lobby_and_evens_them_out():
    evening = Evening("abcd")
    for count, dealt in (2, [1, 2, 1, 2]), (3, [1, 2, 3, 1]), (None, [None] * 4), (2, [1, 2, 1, 2]):
        evening.do(hosting.change, HOST, teams=count)
        assert [*evening.teams.values()] == dealt
    with pytest.raises(BadRequest, match="has 2 teams"):
        evening.do(teams.pick, "b", 3)
    with pytest.raises(BadRequest, match="by points"):
        evening.do(hosting.change, HOST, scoring="wins")
    evening.round("a1 b1 c1 d1")
    with pytest.raises(AlreadyStarted):
        evening.do(hosting.change, HOST, teams=3)
