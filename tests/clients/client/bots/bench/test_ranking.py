from random import Random

import pytest

from wordrace_client.bots.bench.moves import Move, Played
from wordrace_client.bots.bench.ranking import paired_interval, ranked
from wordrace_client.bots.bench.results import Result


def result(bot, guesses):
    """A 0 among `guesses` is a lost game."""
    wrong, right = Move("wrong"), Move("right")
    games = ((wrong,) * (taken - 1) + (right,) if taken else (wrong,) * 6 for taken in guesses)
    return Result(bot, 6, tuple(Played(n, "right", moves) for n, moves in enumerate(games, 1)))


def test_losing_the_hard_words_lowers_the_mean_but_not_the_score():
    quitter, finisher = result("quitter", [2, 0]), result("finisher", [2, 6])
    assert quitter.mean < finisher.mean
    order = [(each.result.bot, each.result.score) for each in ranked([quitter, finisher])]
    assert order == [("finisher", 4), ("quitter", 5)]


def test_equal_scores_share_a_rank_and_cannot_be_told_apart():
    results = [result("a", [3, 4] * 5), result("b", [4, 3] * 5), result("c", [0] * 10)]
    standings = [(each.rank, each.gap and each.gap.is_clear) for each in ranked(results)]
    assert standings == [(1, False), (1, True), (3, None)]


def test_pairing_finds_a_small_gap_between_scores_that_vary_much():
    ahead, _ = ranked([result("a", [1, 5, 2, 6] * 5), result("b", [2, 5, 2, 6] * 5)])
    assert (ahead.gap.mean, ahead.gap.is_clear) == (0.25, True)


@pytest.mark.parametrize(("games", "t"), [(6, 2.571), (10, 2.262), (30, 2.045), (1000, 1.962)])
def test_the_interval_agrees_with_the_table_of_students_t(games, t):
    low, high = paired_interval([1, -1] * (games // 2))
    assert (-low, high * (games - 1) ** 0.5) == (high, pytest.approx(t, abs=0.001))


def test_the_interval_holds_the_true_gap_19_times_in_20():
    chance = Random(1)
    samples = (chance.choices([-1, 0, 1, 4], [3, 4, 2, 1], k=100) for _ in range(1000))
    assert 930 < sum(low < 0.3 < high for low, high in map(paired_interval, samples)) < 970


def test_five_games_give_no_interval():
    assert paired_interval([1] * 5) is None
