import pytest

from wordrace import refusals, rules
from wordrace.rules import Options


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"seats": 3}, "seats"),
        ({"mode": "race", "number": 1}, "number"),
        ({"mode": "daily", "length": 5}, "length"),
        ({"mode": "daily", "word": "crane"}, "word"),
        ({"mode": "race", "seats": 101}, "seats"),
        ({"max_guesses": 0}, "max_guesses"),
        ({"difficulty": "easy"}, "difficulty"),
    ],
)
def test_a_bad_setting_is_refused_by_name(options, named):
    with pytest.raises(refusals.BadRequest, match=named):
        rules.resolve(Options(**options))
