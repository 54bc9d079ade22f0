import re

import pytest

from wordrace.prompts import prompt
from wordrace.rules import Row, Settings
from wordrace.words import Dictionary, shipped

ROWS = [Row("trace", "BGGYG")]


def test_it_gives_the_board_and_no_candidate():
    text = prompt(Settings(), shipped(), ROWS)
    assert "1. trace: t=B r=G a=G c=Y e=G" in text
    assert "guess 2 of 6" in text
    assert {"crane", "crave", "craze"}.isdisjoint(re.findall(r"\w+", text))


@pytest.mark.parametrize(
    ("difficulty", "modes"), [("normal", []), ("hard", ["Hard"]), ("ultra", ["Ultra"])]
)
def test_it_gives_the_rule_of_its_difficulty(difficulty, modes):
    assert re.findall(r"(\w+) mode", prompt(Settings(difficulty=difficulty), shipped())) == modes


def test_it_names_the_letters_of_another_alphabet_and_keeps_tiles_whole():
    words = Dictionary.of("hi", ["पानी", "नानी"])
    text = prompt(Settings(length=2), words, [Row("नानी", "BG")])
    assert "letters: ना नी पा\n" in text
    assert "1. नानी: ना=B नी=G" in text


def test_it_says_when_any_letters_will_do():
    assert "any 5 letters" in prompt(Settings(), Dictionary.of("few", ["crane"], any_letters=True))
    assert "any 5 letters" not in prompt(Settings(), shipped())


def test_a_refused_reply_takes_one_short_line():
    text = prompt(Settings(), shipped(), refused=[("a\nb" + "c" * 9000, "Too many letters")])
    assert f'\n"a\ufffdb{"c" * 34}..." was refused: Too many letters.\n' in text


@pytest.mark.parametrize(
    ("marks", "ending"), [("GGGGG", "You found the word."), ("GGGGB", "You are out of guesses.")]
)
def test_a_closed_board_asks_for_nothing(marks, ending):
    assert prompt(Settings(max_guesses=1), shipped(), [Row("crane", marks)]).endswith(ending)
