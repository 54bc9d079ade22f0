"""The array code must agree with the rule book, which is its oracle."""

from random import Random

import pytest

from wordrace.rules import Row, score
from wordrace.rules.difficulty import broken_rule
from wordrace.solver import candidates, legal_guesses
from wordrace.solver.lexicon import Lexicon, code_of, mark_table
from wordrace.solver.splits import groups_and_squares
from wordrace.words import Dictionary

ALPHABETS = {
    "repeats": "abc",
    "accents": "añnößu",
    "clusters": ["क", "कि", "की", "म"],
    "wide": [chr(0x4E00 + n) for n in range(700)],
}


def invented(letters, length, count, seed=0):
    chance = Random(seed)
    words = ["".join(chance.choices(letters, k=length)) for _ in range(count)]
    return Dictionary.of("test", words[: count // 2], words)


@pytest.mark.parametrize("length", [2, 5, 6, 10, 11, 15])
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_the_table_holds_the_rules_marks(alphabet, length):
    lexicon = Lexicon(invented(ALPHABETS[alphabet], length, 40))
    expected = [[code_of(score(g, answer)) for g in lexicon.words] for answer in lexicon.words]
    assert mark_table(lexicon.letters, lexicon.letters).tolist() == expected


@pytest.mark.parametrize("difficulty", ["normal", "hard", "ultra"])
@pytest.mark.parametrize("alphabet", ["repeats", "accents", "clusters"])
def test_candidates_and_legal_guesses_follow_the_rules(alphabet, difficulty):
    dictionary, chance = invented(ALPHABETS[alphabet], 5, 120), Random(1)
    for answer in chance.sample(dictionary.answers, 8):
        rows = []
        for word in chance.sample(dictionary.guesses, 3):
            rows.append(Row(word, score(word, answer)))
            assert legal_guesses(dictionary, rows, difficulty) == tuple(
                w for w in dictionary.guesses if not broken_rule(w, rows, difficulty)
            )
            assert candidates(dictionary, rows) == tuple(
                w for w in dictionary.answers if all(score(r.word, w) == r.marks for r in rows)
            )


@pytest.mark.parametrize("count", [1, 2, 30, 160, 161, 300])
def test_both_ways_of_counting_groups_are_exact(count):
    lexicon = Lexicon(invented("abcde", 5, 400))
    table = mark_table(lexicon.letters[:, :count], lexicon.letters[:, :50])
    groups, squares = groups_and_squares(table)
    columns = table.T.tolist()
    assert groups.tolist() == [len(set(column)) for column in columns]
    assert squares.tolist() == [sum(map(column.count, column)) for column in columns]


def test_a_word_off_the_answer_list_is_sought_among_the_guesses():
    dictionary = Dictionary.of("test", ["crane", "slate"], ["fjord", "fiord", "nymph"])
    assert candidates(dictionary, [Row("crane", "BYBBB")]) == ("fiord", "fjord")


def test_a_row_may_hold_letters_that_no_listed_word_has():
    dictionary = Dictionary.of("test", ["crane", "slate"])
    assert candidates(dictionary, [Row("ñrüzq", "BGBBB")]) == ("crane",)
    assert candidates(dictionary, [Row("ñrüzq", "YGBBB")]) == ()


@pytest.mark.parametrize("row", [Row("cat", "GGG"), Row("crane", "GGG"), Row("crane", "GGXGG")])
def test_a_malformed_row_is_refused(row):
    with pytest.raises(ValueError, match="must have 5 tiles"):
        candidates(Dictionary.of("test", ["crane"]), [row])


@pytest.mark.parametrize("length", [2, 8, 15])
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_words_marks_are_those_of_its_parts(alphabet, length):
    lexicon = Lexicon(invented(ALPHABETS[alphabet], length, 40))
    parts, of_words = lexicon.parts
    summed = mark_table(lexicon.letters, parts)[:, of_words].sum(axis=1)
    assert summed.tolist() == mark_table(lexicon.letters, lexicon.letters).tolist()
