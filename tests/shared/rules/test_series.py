from tests.support.games import START, play, race
from wordrace import rules
from wordrace.rules import Seat, Secret

NEXT = ("NEXT", Secret("slate", "pepper"), START)


def test_there_is_one_rematch_with_a_running_score():
    game, following = rules.rematch(play(race(), "b:slate", "b:crane"), "b", *NEXT)
    assert rules.rematch(game, "b", "OTHER", *NEXT[1:]) == (game, None)
    assert (following.status, following.round, following.settings) == ("lobby", 2, game.settings)
    assert following.seats == (Seat("a", "A"), Seat("b", "B"))
    second = play(rules.start(following, "a", START), "b:slate")
    assert rules.running_score(second) == {"b": 2}


def test_a_rematch_made_before_the_winner_is_known_gets_the_score_later():
    game, following = rules.rematch(play(race(win="fewest"), "b:slate", "b:crane"), "b", *NEXT)
    assert following.score == {}
    corrected = rules.carry_score(following, over := play(game, "a:crane"))
    assert corrected.score == {"a": 1}
    assert rules.carry_score(corrected, over) is corrected
