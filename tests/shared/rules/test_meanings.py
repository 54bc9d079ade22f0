import pytest

from tests.support.games import START, play, solo
from wordrace.protocol import view
from wordrace.rules import Settings
from wordrace.rules.meanings import SMALL_IN_GERMAN, meaning_url
from wordrace.words import shipped


@pytest.mark.parametrize(
    ("word", "dictionary", "language", "edition", "title"),
    [
        ("crane", "en", None, "en", "crane"),
        ("école", "fr", "fr", "fr", "école"),
        ("strom", "de", "de", "de", "Strom"),
        ("ärger", "de", "de", "de", "Ärger"),
        ("klein", "de", "de", "de", "klein"),
        ("eichhörnchen", "class", "de", "de", "Eichhörnchen"),
        ("ёжик", "en", "ru", "ru", "ёжик"),
        ("blåbær", "class", "nb", "no", "blåbær"),
    ],
)
def test_a_word_is_looked_up_as_it_is_written(word, dictionary, language, edition, title):
    url = meaning_url(word, Settings(dictionary=dictionary, language=language))
    assert url == f"https://{edition}.wiktionary.org/?search={title}"


@pytest.mark.parametrize(
    ("word", "dictionary"), [("crane", "club"), ("maus", "de"), ("ねこ", "en")]
)
def test_a_word_of_no_known_language_has_no_link(word, dictionary):
    assert meaning_url(word, Settings(dictionary=dictionary)) is None


def test_the_german_exceptions_are_shipped_answers():
    german = shipped("de", 5)
    assert set(map(german.spelt, german.answers)) >= SMALL_IN_GERMAN


def test_the_link_comes_only_with_the_answer():
    assert view(play(solo("qualm"), "a:adieu"), "a", START).meaning is None
    assert view(play(solo("qualm"), "a:qualm"), "a", START).meaning.endswith("=qualm")
