import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordrace.protocol import AboutGame, NewMatch, Reset
from wordrace.refusals import BadRequest
from wordrace.rules import Options, resolve
from wordrace.validation import Allowed, allowed, decode


def create(**settings):
    return json.dumps({"type": "create", "settings": settings})


@pytest.mark.parametrize(
    ("text", "reason", "detail"),
    [
        (create(length=1), "out_of_range", '"length" must be a whole number from 2 to 15'),
        (create(seats=900), "out_of_range", '"seats" must be a whole number from 2 to 100'),
        (create(seats="2"), "out_of_range", '"seats" must be a whole number from 2 to 100'),
        (create(mode="duel"), "not_a_choice", '"mode" must be one of daily, race, solo'),
        (create(host_plays=1), "not_a_switch", '"host_plays" must be true or false'),
        (create(date="soon"), "not_a_date", '"date" must be a date such as 2025-03-31'),
        (create(word=5), "not_text", '"word" must be text'),
        (create(dictionary="x" * 33), "text_too_long", "must be text of at most 32 characters"),
        (create(lenght=5), "unknown_field", 'There is no field "lenght"'),
        ('{"type": "create", "settings": 5}', "wrong_form", '"settings" has the wrong form'),
        ('{"type": "guess", "game": "A"}', "missing_field", 'The field "word" is missing'),
        ('{"type": "guess", "game": "A", "word": "", "row": 0}', "too_small", "1 or more"),
        ('{"type": "shout"}', "unknown_command", 'There is no command "shout"'),
        ('{"type": []}', "unknown_command", 'There is no command "[]"'),
        ('{"type": "ping", "ref": "", "ref": 1}', "repeated_field", "given twice"),
        ("{}", "missing_field", 'The field "type" is missing'),
        ("[]", "not_an_object", "must be a JSON object"),
        ('{"type": 5', "malformed", "not valid JSON"),
    ],
)
def test_a_fault_is_named_in_a_sentence(text, reason, detail):
    with pytest.raises(BadRequest) as refused:
        decode(text, AboutGame)
    assert refused.value.reason == reason
    assert refused.value.detail.endswith(detail)


def test_settings_built_in_python_are_refused_in_the_same_words():
    with pytest.raises(BadRequest) as refused:
        resolve(Options(mode="race", seats=900))
    assert refused.value.params == {"field": "seats", "least": 2, "most": 100}


values = st.none() | st.booleans() | st.integers() | st.floats(0, 9) | st.lists(st.none())
fields = st.sampled_from([*Options.__struct_fields__, "all"])


@settings(derandomize=True)
@given(st.dictionaries(fields, values, min_size=1), st.sampled_from([Options, Reset]))
def test_no_word_of_the_decoder_gets_out(given, type):
    try:
        decode(json.dumps(given), type)
    except BadRequest as refusal:
        assert refusal.params["field"] in given
        assert not re.search(r"\$|`|\b(int|str|bool|null|Expected)\b", refusal.detail)


def test_ranges_and_choices_are_read_from_the_declaration():
    game, match = allowed(Options), allowed(NewMatch)
    assert game["countdown"] == Allowed(int, 0, 30)
    assert game["win"].choices == ("first", "fewest", "fewest_tied")
    assert game["host_plays"] == Allowed(bool)
    assert (match["rounds"], match["title"].most) == (Allowed(int, 1, 1000), 60)
