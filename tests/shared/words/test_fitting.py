import pytest

from wordrace.words import ChoiceNeeded, read_words, shipped


@pytest.mark.parametrize(
    ("data", "language", "suggested"),
    [
        ("école\ngarçon\ncœur", None, "fr"),
        ("école\ngarçon\ncœur".encode("cp1252"), "en", "fr"),
        ("שלום\nכלב", None, "he"),
        ("їжак\nкнига", None, "uk"),
        ("der Tisch\ndie Lampe\nlaufen", None, "de"),
        ("le jardin\nla pomme\nun cheval", "de", "fr"),
        ("niño\nárbol\nperro", "fr", "es"),
        ("house\nwater", "ru", "en"),
        ("नमस्ते\nकिला", None, "none"),
    ],
)
def test_a_list_in_another_language_asks_for_it_and_suggests_one(data, language, suggested):
    with pytest.raises(ChoiceNeeded, match="Choose its language") as caught:
        read_words(data, language=language)
    assert (caught.value.choice, next(iter(caught.value.options))) == ("language", suggested)
    assert len(read_words(data, language=suggested).words) == len(data.splitlines())


def test_a_long_english_list_loses_only_its_borrowed_word_and_says_so():
    found = read_words("\n".join([*shipped().answers[:100], "señor"]))
    assert found.words == shipped().answers[:100]
    assert found.skipped == {"has a letter of another alphabet": ("señor",)}


def test_an_english_word_with_an_accent_is_spelt_for_english_keys():
    found = read_words("because\nfriend\ncafé\npeople\nnaïve")
    assert found.written == ["because", "friend", "cafe", "people", "naive"]
    assert read_words("café\nlait", language="fr").written == ["café", "lait"]
    with pytest.raises(ChoiceNeeded, match="It has 'thé'"):
        read_words("café\nthé\nlait")
