import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordrace.rules import Row, score, tiles
from wordrace.rules.marks import keyboard
from wordrace.rules.spelling import normalize, upper

pairs = st.integers(2, 8).flatmap(
    lambda n: st.tuples(*[st.text("abcß", min_size=n, max_size=n)] * 2)
)


@pytest.mark.parametrize(
    ("answer", "guess", "marks"),
    [
        ("qualm", "adieu", "YBBBY"),
        ("qualm", "taunt", "BYYBB"),
        ("qualm", "fraud", "BBGYB"),
        ("qualm", "guano", "BGGBB"),
        ("qualm", "quart", "GGGBB"),
        ("qualm", "qualm", "GGGGG"),
        ("later", "early", "YGYYB"),
        ("vesta", "state", "YBYGY"),
        ("vesta", "seats", "YGYGB"),
        ("rebus", "guess", "BYYBG"),
        ("quake", "queen", "GGYBB"),
        ("abide", "speed", "BBYBY"),
        ("those", "geese", "BBBGG"),
        ("größe", "grüße", "GGBGG"),
        ("año", "ano", "GBG"),
    ],
)
def test_marks(answer, guess, marks):
    assert score(guess, answer) == marks


@given(pairs)
def test_marks_match_a_definition_by_counting(pair):
    guess, answer = pair
    missed = [i for i in range(len(guess)) if guess[i] != answer[i]]

    def mark(i):
        if i not in missed:
            return "G"
        claims = sum(guess[j] == guess[i] for j in missed if j <= i)
        return "Y" if claims <= sum(answer[j] == guess[i] for j in missed) else "B"

    assert score(guess, answer) == "".join(map(mark, range(len(guess))))


@pytest.mark.parametrize(
    ("typed", "word", "count"),
    [
        (" CRANE\n", "crane", 5),
        ("GRÖẞE", "größe", 5),
        (unicodedata.normalize("NFD", "AÑO"), "año", 3),
        ("İZMİR", "izmir", 5),
        (unicodedata.normalize("NFD", "İZ"), "iz", 2),
        ("ΛΟΓΟΣ", "λογοσ", 5),
        ("λογος", "λογοσ", 5),
        ("किताब", "किताब", 3),
        ("n\u0308o", "n\u0308o", 2),
    ],
)
def test_normalising_keeps_the_tiles(typed, word, count):
    assert normalize(typed) == word
    assert len(tiles(word)) == len(tiles(upper(word))) == count


def test_a_key_shows_its_best_mark():
    rows = [Row(word, score(word, "those")) for word in ("geese", "shore", "earth")]
    keys = keyboard(rows)
    assert (keys["e"], keys["s"], keys["h"], keys["t"], keys["g"]) == ("G", "G", "G", "Y", "B")
    assert "z" not in keys
