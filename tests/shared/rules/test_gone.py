"""A single race waits for nobody who has gone."""

import pytest

from tests.support.games import START, lobby, play, race
from wordrace import rules
from wordrace.protocol import view
from wordrace.refusals import Forbidden, GameFull
from wordrace.rules import Seat, Secret, rematches, timing
from wordrace.rules import lobby as lobby_rules
from wordrace.rules.lobby import add_house_bot, attend, join, kick, start
from wordrace.rules.play import actions

GONE = 120_000
LATER = START + GONE


def closing(game, players):
    return attend(game, list(players), (), START)


def rematch(game, player, now=LATER, names=None):
    return rematches.rematch(game, player, "NEXT", Secret("slate", "salt"), now, names)[1]


def ready(game, players, now=LATER):
    for player in players:
        game = lobby_rules.ready(game, player, now)
    return game


def seated(game):
    return "".join(seat.id for seat in game.seats)


def finished(players="abc"):
    return play(race(players), *(f"{player}:crane" for player in players))


def test_a_rematch_neither_seats_nor_waits_for_somebody_gone():
    following = rematch(closing(finished(), "c"), "a")
    assert (seated(following), ready(following, "ab").status) == ("ab", "playing")


def test_somebody_who_comes_back_is_seated_and_waited_for_again():
    following = join(rematch(closing(finished(), "c"), "a"), Seat("c", "C"), LATER)
    assert (seated(following), ready(following, "ab").status) == ("abc", "lobby")


def test_somebody_who_goes_while_the_others_wait_is_left_behind():
    following = ready(rematch(closing(finished(), "c"), "a", START), "ab", START)
    assert (seated(following), timing.due_at(following)) == ("abc", LATER)
    begun = rules.advance(following, LATER)
    assert (seated(begun), begun.status) == ("ab", "playing")


def test_somebody_who_missed_a_round_can_ask_for_the_next_and_is_not_waited_for():
    second = play(ready(rematch(closing(finished(), "c"), "a"), "ab"), "a:slate", "b:slate")
    assert "rematch" in actions(second, "c")
    assert ready(rematch(second, "a"), "ab").status == "playing"


def test_a_deleted_host_leaves_a_free_seat_and_names_are_the_present_ones():
    following = rematch(finished("ab"), "b", names={"b": "Bea"})
    assert (following.host, [seat.name for seat in following.seats]) == ("b", ["Bea"])
    assert ready(following, "b").status == "lobby"


def test_a_host_who_has_gone_hands_over_and_keeps_their_seat():
    game = closing(lobby("ab", seats=3), "a")
    assert rules.advance(game, LATER - 1).host == "a"
    game = rules.advance(game, LATER)
    assert (game.host, seated(game), game.status) == ("b", "ab", "lobby")
    assert [player.away for player in view(game, "b", LATER).players] == [True, False]
    assert attend(game, (), ["a"], LATER).roster.away == ()


def test_a_host_alone_hands_over_only_when_somebody_comes():
    game = rules.advance(closing(lobby("a"), "a"), LATER)
    assert (game.host, game.status) == ("a", "lobby")
    assert join(game, Seat("b", "B"), LATER).host == "b"


def test_a_newcomer_takes_the_seat_of_somebody_gone_only():
    game = closing(lobby("ab"), "b")
    with pytest.raises(GameFull):
        join(game, Seat("c", "C"), START)
    assert seated(join(rules.advance(game, LATER), Seat("c", "C"), LATER)) == "ac"


def test_house_bots_do_not_begin_without_the_person_who_added_them():
    game = lobby("a", seats=3)
    for _ in range(2):
        game = add_house_bot(game, "a", "random", 0, START)
    assert rules.advance(closing(game, "a"), LATER).status == "lobby"


def test_a_kick_sticks_through_rematches():
    game = kick(lobby("abc"), "a", "c", START)
    following = rematch(play(start(game, "a", START), "a:crane", "b:crane"), "a")
    for each in (game, following):
        assert "join" not in actions(each, "c")
        with pytest.raises(Forbidden, match="removed you"):
            join(each, Seat("c", "C"), START)


def test_somebody_who_returns_and_inherits_a_rematch_can_sit_in_it():
    second = play(ready(rematch(closing(finished(), "c"), "a"), "ab"), "a:slate", "b:slate")
    third = join(rematch(closing(second, "a"), "c"), Seat("c", "C"), LATER)
    assert (third.host, seated(third), ready(third, "bc").status) == ("c", "bc", "playing")


def test_a_host_without_a_seat_who_has_gone_does_not_make_the_race_smaller():
    game = rules.advance(closing(lobby("a", seats=3, host_plays=False), "a"), LATER)
    for player in "bc":
        game = lobby_rules.ready(join(game, Seat(player, player), LATER), player, LATER)
    assert (game.host, game.status) == ("b", "lobby")
    played = play(race("abc", host_plays=False, seats=3), "b:crane", "c:crane")
    following = rematch(closing(played, "a"), "b")
    assert (following.host, ready(following, "bc").status) == ("b", "lobby")


def test_somebody_who_was_ready_still_is_on_coming_back():
    game = rules.advance(closing(ready(lobby("a"), "a", START), "a"), LATER)
    game = join(attend(game, (), ["a"], LATER), Seat("b", "B"), LATER)
    assert ready(game, "b").status == "playing"
