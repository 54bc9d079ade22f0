"""Whether a rating's deviation can be believed, by simulated ladders."""

from itertools import combinations, cycle, islice
from math import hypot
from random import Random
from statistics import fmean

import pytest

from wordrace_server.services.results.ratings import NEWCOMER, after_duel, shown
from wordrace_server.store.records import StoredRating

#: How often a bot needs 2, 3, 4, 5, 6 or more guesses. About a third of their games are drawn.
STRONG, FAIR, WEAK = (4, 52, 41, 3, 0, 0), (6, 39, 41, 11, 2, 1), (4, 25, 40, 22, 7, 2)
TWINS = {"a1": STRONG, "a2": STRONG, "b1": FAIR, "b2": FAIR, "c1": WEAK, "c2": WEAK}


def play(ratings, one, other, winner):
    after = after_duel({id: ratings[id] for id in (one, other)}, winner)
    ratings |= {id: StoredRating(*new, ratings[id].games + 1) for id, new in after.items()}


def ladder(chance, bots, games, ratings=None):
    """The ratings once each bot has had this many games more, against its rivals in turn."""
    ratings, pairs = ratings or dict.fromkeys(bots, NEWCOMER), [*combinations(bots, 2)]
    chance.shuffle(pairs)
    for pair in islice(cycle(pairs), games * len(bots) // 2):
        one, other = (chance.choices(range(6), bots[id])[0] for id in pair)
        play(ratings, *pair, None if one == other else pair[one > other])
    return ratings


@pytest.mark.parametrize(
    ("games", "ladders"),
    [
        (10, 100),
        (100, 20),
        *(
            pytest.param(*size, marks=pytest.mark.long)
            for size in [(10, 1000), (100, 300), (5000, 50)]
        ),
    ],
)
@pytest.mark.timeout(900)
def test_equal_bots_come_out_within_their_uncertainty(games, ladders):
    """The second check fails for a deviation that is safe only by being far too wide."""
    chance, gaps, margins = Random(games), [], []
    for _ in range(ladders):
        ratings = ladder(chance, TWINS, games)
        for kind in "abc":
            one, other = (shown(ratings[kind + number]) for number in "12")
            gaps.append(abs(one.rating - other.rating))
            margins.append(2 * hypot(one.deviation, other.deviation))
    shares = [gap / margin for gap, margin in zip(gaps, margins, strict=True)]
    beyond = sum(share > 1 for share in shares)
    print(f"{games}: ±{2 * one.deviation}, gap {fmean(gaps):.0f}, {beyond} of {len(gaps)} beyond")
    assert beyond <= 0.05 * len(gaps)
    assert fmean(shares) > 0.2  # 0.4 if the deviation were exactly the error


def test_copies_of_one_bot_always_draw_and_that_closes_their_gap():
    ratings = {"house": StoredRating(1675, 100), "copy": StoredRating(1500, 100)}
    for _ in range(100):
        play(ratings, "house", "copy", None)
    assert 0 < ratings["house"].mu - ratings["copy"].mu < 15


def test_a_draw_with_a_newcomer_costs_the_leader():
    ratings = {"leader": StoredRating(1700, 40), "new": NEWCOMER}
    play(ratings, "leader", "new", None)
    assert 1500 < ratings["new"].mu < ratings["leader"].mu < 1700


def test_a_bot_whose_code_changes_moves_however_long_it_has_played():
    chance, bots = Random(1), {"strong": STRONG, "weak": WEAK, "changed": WEAK}
    ratings = dict.fromkeys(bots, StoredRating(1500, 1, 1_000_000))
    ratings = ladder(chance, bots, 2000, ratings)
    assert ratings["strong"].mu - ratings["changed"].mu > 150
    ratings = ladder(chance, bots | {"changed": STRONG}, 1000, ratings)
    assert abs(ratings["strong"].mu - ratings["changed"].mu) < 70
