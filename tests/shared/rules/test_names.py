import pytest

from wordrace.refusals import BadRequest
from wordrace.rules.names import clean_name, clean_title
from wordrace.text import printable

FAMILY = "👩\u200d👩\u200d👧"


@pytest.mark.parametrize(
    "name", ["A", "x" * 24, "李" * 24, "می\u200cرود", FAMILY * 24, "[b]<i>{0}"]
)
def test_any_script_is_kept_as_it_is(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name",
    [
        *("", "  ", "x" * 25, "é" * 25, "\u200b", "\u3164", "\u0301", "a" + "\u0301" * 50),
        *(
            "a\n",
            "a\tb",
            "\x1b[31m",
            "a\x00",
            "a\x9b",
            "a\u202eb",
            "a\u2066",
            "\u200f",
            "a\u2028b",
        ),
    ],
)
def test_bad_names(name):
    with pytest.raises(BadRequest, match="name"):
        clean_name(name)


@pytest.mark.parametrize("pasted", ["{}\u200f", "\u200e{}", "\u200f {} \u061c "])
def test_pasted_direction_marks_are_dropped(pasted):
    for name in ("דני כהן", "ع" * 24):
        assert clean_name(pasted.format(name)) == clean_title(pasted.format(name)) == name


def test_printable_text_cannot_steer_a_terminal():
    assert printable("a\x1b[2J\u202eß") == "a\ufffd[2J\ufffdß"
