import pytest

from wordrace.rules import Row, score
from wordrace.solver import NoWordFits, review_board
from wordrace.solver.position import position_of
from wordrace.solver.ranking import best_guesses
from wordrace.words import Dictionary, shipped

WORDS = Dictionary.of(
    "test", ["bight", "fight", "light", "might"], ["blimp", "crane", "tight", "wight"]
)


def review(answer, *words, dictionary=WORDS, **options):
    rows = [Row(word, score(word, answer)) for word in words]
    return [
        (row.before, row.after, row.best, row.skill, row.luck)
        for row in review_board(dictionary, rows, answer, **options)
    ]


def test_a_perfect_split_has_full_skill_and_no_luck_either_way():
    assert review("light", "blimp", "light") == [(4, 1, "blimp", 99, 50), (1, 1, "light", 99, 50)]


def test_a_guess_that_tells_nothing_has_no_skill():
    assert review("light", "crane") == [(4, 4, "blimp", 0, 50)]
    assert review("light", "blimp", "bight")[1] == (1, 1, "light", 0, 50)


def test_luck_is_the_outcome_against_the_other_outcomes():
    # Four words need 1.88 guesses, BLIMP leaves 1 and LIGHT 0.75 * 1.743: 99 * 0.573 / 0.88 = 64.
    assert review("light", "light") == [(4, 1, "blimp", 64, round(99 * 3.5 / 4))]
    assert review("fight", "light") == [(4, 3, "blimp", 64, round(99 * 1.5 / 4))]


def test_on_the_last_row_only_a_word_that_fits_is_good():
    assert review("light", "blimp", max_guesses=1) == [(4, 1, "bight", 0, 50)]
    assert review("light", "might", max_guesses=1)[0][2:4] == ("might", 99)


def test_the_best_guess_is_legal():
    assert review("light", "tight", "might")[1][2] == "blimp"
    assert review("light", "tight", "might", difficulty="hard")[1][2:4] == ("might", 99)


def test_a_chosen_word_is_counted_among_the_allowed_guesses():
    assert [row[:2] for row in review("wight", "blimp", "wight")] == [(8, 3), (3, 1)]
    free = Dictionary.of("free", WORDS.answers, any_letters=True)
    assert [row[:2] for row in review("zzzzz", "light", "zzzzz", dictionary=free)] == [
        (5, 1),
        (1, 1),
    ]


def test_an_empty_board_and_a_foreign_one():
    assert review("light") == []
    with pytest.raises(NoWordFits):
        review_board(WORDS, [Row("light", "YYYYY")], "light")


@pytest.mark.parametrize("name", ["en", "de", "it"])
def test_screening_the_openings_finds_the_best_of_them_all(name):
    opening = position_of(shipped(name), [], "normal")
    found = (best_guesses(opening, 6, 3, 36_000_000, screened=how) for how in (True, False))
    assert next(found).tolist() == next(found).tolist()
