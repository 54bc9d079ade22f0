import pytest

from wordrace.refusals import BadRequest
from wordrace.rules.names import clean_name, clean_title, distinct, player_name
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


@pytest.mark.parametrize(
    "name", ["Sam", "SAM", "\u0405\u0430m", "Ｓａｍ", "𝐒𝐚𝐦", "S\u200bam", "S a m", "Sarn"]
)
def test_a_name_that_looks_like_another_gets_the_first_free_number(name):
    assert distinct(name, ["Ada", "Sam"]) == f"{name} 2"
    assert distinct(name, ["Sam", "sam 2", "Sam 4"]) == f"{name} 3"


@pytest.mark.parametrize(
    "names",
    [("René", "Rene"), ("Маша", "Даша"), ("😀", "😎"), ("सीता", "सोता"), ("Sam (B)", "Sam")],
)
def test_names_that_can_be_told_apart_are_left_alone(names):
    assert distinct(names[0], names[1:]) == names[0]


@pytest.mark.parametrize(
    "name", ["Deleted player", "REMOVED  player", "Entropy (house)", "Ada (you)", "Ada(bot)"]
)
def test_nobody_passes_for_what_the_product_calls_somebody(name):
    assert player_name(name) == f"{name} 2"


def test_a_numbered_name_is_no_longer_than_any_other():
    assert distinct("x" * 24, ["X" * 24]) == "x" * 22 + " 2"
