"""The sieve must agree with the rule book, which is its oracle."""

from itertools import product

import pytest

from wordrace.rules import Row, score
from wordrace.rules.difficulty import broken_rule
from wordrace.words.sieve import Sieve

ALPHABETS = ["abc", ["क", "कि", "म"]]


def every_word(letters, length):
    return tuple(map("".join, product(letters, repeat=length)))


@pytest.mark.parametrize("letters", ALPHABETS)
def test_any_marks_leave_the_words_that_would_get_them(letters):
    """Most of these marks cannot occur, and one letter is in no word."""
    words = every_word(letters, 4)
    sieve = Sieve(words, 4)
    for guess in every_word([*letters[:2], "z"], 4):
        scores = [score(guess, word) for word in words]
        for marks in every_word("GYB", 4):
            expected = tuple(w for w, got in zip(words, scores, strict=True) if got == marks)
            assert sieve.named(sieve.fitting([(guess, marks)])) == expected


@pytest.mark.parametrize("difficulty", ["normal", "hard", "ultra"])
def test_the_allowed_words_break_no_rule(difficulty):
    words = every_word("abc", 5)
    sieve = Sieve(words, 5)
    for answer in words[::17]:
        rows = [(guess, score(guess, answer)) for guess in ("aabca", "cbbbc")]
        for played in (rows[:1], rows):
            legal = [not broken_rule(w, [Row(*row) for row in played], difficulty) for w in words]
            found = sieve.allowed(played, difficulty)
            assert sieve.flags(found) == bytes(legal)
            assert sieve.named(found) == tuple(w for w, ok in zip(words, legal, strict=True) if ok)


def test_an_empty_list_leaves_nothing():
    sieve = Sieve((), 3)
    found = sieve.fitting([("cat", "BBB")])
    assert (sieve.named(found), sieve.flags(found)) == ((), b"")
