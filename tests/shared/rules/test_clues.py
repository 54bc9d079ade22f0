import pytest

from wordrace.rules.clues import gives_away


@pytest.mark.parametrize(
    ("word", "clue"),
    [
        ("art", "Modern ART."),
        ("cat", "Cats do this"),
        ("école", "à l'ECOLE"),
        ("coeur", "par cœur"),
        ("straße", "die STRASSE"),
        ("ışık", "IŞIK"),
        ("walk", "when you are walking"),
        ("teach", "what a teacher does"),
        ("garten", "Kindergarten"),
        ("ice", "ice-cream"),
        ("νερό", "ΝΕΡΟ"),
        ("שלום", "שָׁלוֹם"),
        ("学校", "我的学校很大"),
    ],
)
def test_a_clue_gives_its_word_away(word, clue):
    assert gives_away(word, clue)


@pytest.mark.parametrize(
    ("word", "clue"),
    [
        ("art", "partner"),
        ("art", "an article"),
        ("car", "to care"),
        ("rain", "a train"),
        ("pain", "painter"),
        ("sol", "solid"),
        ("as", "ass"),
        ("other", "mother"),
        ("crane", None),
        ("", "anything"),
    ],
)
def test_letters_that_are_in_a_clue_by_chance_give_nothing_away(word, clue):
    assert not gives_away(word, clue)
