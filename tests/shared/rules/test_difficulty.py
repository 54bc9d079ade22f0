import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordrace.rules import Row, score
from wordrace.rules.difficulty import broken_rule

words = st.text("abcd", min_size=4, max_size=4)


def rows(answer, *played):
    return [Row(word, score(word, answer)) for word in played]


@pytest.mark.parametrize(
    ("answer", "played", "guess", "hard", "ultra"),
    [
        ("crane", "trace", "cease", "2nd letter must be R", "2nd letter must be R"),
        ("crane", "trace", "grade", "Guess must contain C", "Guess must contain C"),
        ("crane", "trace", "brace", None, "4th letter can't be C"),
        ("crane", "trace", "crate", None, "Guess can't contain T"),
        ("skill", "alley", "slows", "Guess must contain two Ls", "Guess must contain two Ls"),
        ("abide", "speed", "edged", None, "Guess can't contain more than one E"),
    ],
)
def test_the_refusal_names_the_rule(answer, played, guess, hard, ultra):
    before = rows(answer, played)
    assert broken_rule(guess, before, "normal") is None
    assert broken_rule(guess, before, "hard") == hard
    assert broken_rule(guess, before, "ultra") == ultra


def test_hard_does_not_add_up_a_letter_over_rows():
    assert broken_rule("plant", rows("plant", "lucky", "hilly"), "hard") is None


@given(words, st.lists(words, max_size=3), words)
def test_ultra_allows_exactly_what_could_be_the_answer(answer, played, guess):
    before = rows(answer, *played)
    fits = all(score(row.word, guess) == row.marks for row in before)
    assert (broken_rule(guess, before, "ultra") is None) == fits
    if fits:
        assert broken_rule(guess, before, "hard") is None
