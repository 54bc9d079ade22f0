from random import Random

import pytest

from scripts.house_bot_leak import Observer, Study
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.words import Dictionary, shipped

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def words():
    return Dictionary.of("en", Random(1).sample(shipped("en", 5).answers, 120), [])


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
@pytest.mark.parametrize("bot", BOT_NAMES)
def test_a_house_bot_keeps_the_word_to_itself(words, bot, difficulty):
    assert max(Observer([Study(bot, words, difficulty)]).leak()) < 0.1


@pytest.mark.parametrize("bots", [["frequency"], ["expert"], ["vowels", "random"]])
def test_the_observer_finds_the_word_from_marks_that_are_shown(words, bots):
    studies = [Study(bot, words, "normal") for bot in bots]
    assert min(Observer(studies, hidden=False).leak()) > 0.95
