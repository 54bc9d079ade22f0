"""What the solver advises or plays live is fit for a class, unless nothing else can be the word."""

from dataclasses import replace

import pytest

from tests.support.solving import play
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules import Row, score
from wordrace.solver import advise, candidates, choose, review_board
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace.words.catalogue import unfit_words


def board(answer, *words):
    return [Row(word, score(word, answer)) for word in words]


@pytest.mark.parametrize(
    ("code", "answer", "opener", "rude"),
    [
        ("en", "clone", "radon", "shite"),
        ("fr", "aucun", "prose", "catin"),
        ("it", "mondo", "unire", "cagna"),
        ("pt", "louro", "atras", "peido"),
    ],
)
def test_the_review_names_the_best_word_that_is_fit_to_show(code, answer, opener, rude):
    words, rows = shipped(code), board(answer, opener, "zzzzz")
    without = replace(words, guesses=tuple(sorted(set(words.guesses) - unfit_words(code))))
    best = review_board(words, rows, answer)[1].best
    assert rude in words
    assert best != rude
    assert best == review_board(without, rows, answer)[1].best


@pytest.mark.parametrize(
    ("code", "rude"),
    [
        *[("en", "spunk"), ("es", "putas"), ("fr", "merde"), ("de", "arsch")],
        *[("pt", "porra"), ("it", "cazzo"), ("nl", "kutje")],
    ],
)
def test_a_rude_word_is_passed_over_where_it_alone_tells_the_answers_apart(code, rude, tmp_path):
    answers = [f"{letter}bbbb" for letter in dict.fromkeys(rude)]
    words = Dictionary.of(code, answers, [rude], spelling=shipped(code).spelling)
    assert rude in shipped(code)
    assert review_board(words, board(answers[0], answers[0]), answers[0])[0].best in answers
    for effort in (1, 2):
        advice = advise(words, [], effort=effort)
        assert {guess.word for guess in advice.suggestions} == set(answers)
        assert advice.unlikely == ()
    # A benchmark shows nobody its boards, so it looks for the best there is, and saves that opener.
    assert choose("expert", words, [], cache_dir=tmp_path) == rude
    for bot in BOT_NAMES:
        assert choose(bot, words, [], quick=True, cache_dir=tmp_path) in answers


def test_a_hosts_word_from_off_the_list_is_reviewed_in_its_own_language():
    spanish = shipped("es").spelling
    words = Dictionary.of("es", ["comer"], ["putas", "rutas", "patas"], spelling=spanish)
    rows = board("rutas", "patas", "zzzzz", "rutas")
    assert [row.best for row in review_board(words, rows, "rutas")][1:] == ["rutas", "rutas"]


@pytest.mark.parametrize("bot", BOT_NAMES)
def test_a_bot_plays_a_rude_word_only_when_no_other_fits(bot):
    words = Dictionary.of("en", ["crane"], ["spunk", "stunk"])
    rows = board("stunk", "crane")
    assert play(bot, words, "stunk", rows=rows) == ["crane", "stunk"]
    assert play(bot, words, "spunk", rows=rows) == ["crane", "stunk", "spunk"]
    assert candidates(words, rows) == ("spunk", "stunk")
    assert advise(words, rows).unlikely == ("stunk",)
    assert advise(words, board("spunk", "crane", "stunk")).unlikely == ("spunk",)


def test_a_rude_answer_of_an_older_list_is_not_advised():
    words = Dictionary.of("en", ["fondle", "fondly"])
    assert review_board(words, board("fondly", "zzzzzz"), "fondly")[0].best == "fondly"


def test_the_forms_of_a_rude_word_are_unfit_and_no_answer_is():
    assert {"wanked", "bitches", "fucking", "orgasmic", "ass", "kikes"} <= unfit_words(None)
    for length in SHIPPED["en"]:
        assert unfit_words(None).isdisjoint(shipped("en", length).answers)
