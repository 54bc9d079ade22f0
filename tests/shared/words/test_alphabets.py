from string import ascii_lowercase as latin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordrace.words import keyboard_rows


@pytest.mark.parametrize(
    ("alphabet", "rows"),
    [
        (latin, "qwertyuiop asdfghjkl zxcvbnm"),
        ("crane", "qwertyuiop asdfghjkl zxcvbnm"),
        (latin + "ßäöü", "qwertyuiopü asdfghjklöä zxcvbnmß"),
        (latin + "ñ", "qwertyuiop asdfghjklñ zxcvbnm"),
        (latin + "ñáéíóú", "qwertyuiop asdfghjkl zxcvbnm áéíñóú"),
        ("словоыё", "йцукенгшщзхъ фывапролджэ ячсмитьбюё"),
        ("їжакі", "йцукенгшщзхї фівапролджє ячсмитьбю"),
        ("λόγοσ", "ερτυθιοπ ασδφγηξκλ ζχψωβνμ ό"),
        ("აბგდევზთიკლმნო", "აბგდევზ თიკლმნო"),
    ],
)
def test_layouts(alphabet, rows):
    assert " ".join(map("".join, keyboard_rows(alphabet))) == rows


@settings(derandomize=True, deadline=None)
@given(st.sets(st.sampled_from([*latin, *"åğüöäæøñşßçёґéжїλόאبあ", "कि"])))
def test_every_tile_has_exactly_one_key(alphabet):
    rows = keyboard_rows(alphabet)
    keys = [key for row in rows for key in row]
    assert len(keys) == len(set(keys))
    assert alphabet <= set(keys)
    assert all(1 <= len(row) <= 12 for row in rows)
