"""The environments, with words that have a language."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from tests.support.languages import CASES
from wordrace.gym.encoding import MARKS
from wordrace.gym.text import WordraceTextEnv
from wordrace.rules.languages import spelling_of
from wordrace.words import build_dictionaries, read_words


def dictionary_of(case):
    guess = spelling_of(case.language).fold(case.typed)
    found = read_words(f"{case.answer}\n{guess}\n", language=case.language)
    [words] = build_dictionaries("own", found.words, language=case.language).values()
    return words


@pytest.mark.parametrize("case", CASES, ids=str)
def test_every_environment_gives_the_right_marks(case):
    words, hidden = dictionary_of(case), {"answer": case.answer}
    guess = words.fold(case.typed)
    action, marks = words.guesses.index(guess), [MARKS[mark] for mark in case.marks]

    text = WordraceTextEnv(dictionary=words)
    text.reset(options=hidden)
    seen = text.step(case.typed)[0]
    assert " ".join(map("=".join, zip(guess, case.marks, strict=True))) in seen
    assert seen in text.observation_space

    single = gymnasium.make("Wordrace-v0", dictionary=words)
    single.reset(options=hidden)
    assert single.step(action)[0][0, :, 1].tolist() == marks

    many = gymnasium.make_vec("Wordrace-v0", 1, dictionary=words)
    many.reset(options=hidden)
    assert many.step([action])[0][0, 0, :, 1].tolist() == marks


@pytest.mark.parametrize("name", ["Wordrace-v0", "WordraceText-v0"])
def test_a_shipped_language_passes_gymnasium_s_checker(name):
    check_env(gymnasium.make(name, dictionary="de", difficulty="hard").unwrapped)


def test_a_refused_word_is_quoted_with_its_accents():
    env = WordraceTextEnv(dictionary="fr")
    env.reset(seed=1)
    seen = env.step("Éèçœ")[0]
    assert '"Éèçœ" was refused' in seen
    assert seen in env.observation_space
