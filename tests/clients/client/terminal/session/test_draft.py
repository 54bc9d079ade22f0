import pytest

from wordrace.rules.languages import LANGUAGES
from wordrace_client.terminal.session.draft import Draft


def after(*steps):
    """`<` is Backspace, a newline Enter, `!` a refusal and `+` an acceptance."""
    draft = Draft(5)
    keys = {"<": draft.erase, "\n": draft.enter, "!": draft.refused, "+": draft.accepted}
    for key in "".join(steps):
        keys.get(key, lambda key=key: draft.type(key))()
    return [line.text + "\n" * line.entered for line in draft.lines]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("CRanes", ["crane"]),
        ("c r-4a", ["cra"]),
        ("\n\n<", [""]),
        ("GRÖẞE", ["größe"]),
        ("gro\u0308ße", ["größe"]),
        ("passe\u0301", ["passé"]),
        ("n\u0303<", [""]),
        ("\u0301a", ["a"]),
        ("İçΣς", ["içσσ"]),
        ("crane\nsla", ["crane\n", "sla"]),
        ("crane\nslate\n+", ["slate\n", ""]),
        ("crxne\n!", ["crxne"]),
        ("crxne\nslate\n!", ["crxne", "slate"]),
        ("crxne\nslate\n!<<<ane\n+", ["slate"]),
        ("crxne\nsl!ate\n", ["crxne", "slate"]),
        ("crxne\n<<<an!e", ["crane"]),
        ("crane\n<+sl", ["sl"]),
        ("_r_n", ["_r_n"]),
        ("_r_necax", ["crane"]),
        ("_r_ne\n!ca", ["crane"]),
        ("a_\u0301", ["a_"]),
    ],
)
def test_keys(keys, lines):
    assert after(keys) == lines


@pytest.mark.parametrize(
    ("text", "lines", "due"),
    [
        ("Crane", ["crane"], None),
        (" crane, slate\r\n", ["crane", "slate", ""], "crane"),
        ("gro\u0308ße\n", ["größe", ""], "größe"),
    ],
)
def test_paste(text, lines, due):
    draft = Draft(5)
    assert draft.paste(text)
    assert ([line.text for line in draft.lines], draft.due) == (lines, due)


def test_a_pasted_word_is_never_cut_down_to_another():
    draft = Draft(5)
    assert not draft.paste("cranes\n")
    assert [line.text for line in draft.lines] == [""]


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        ("fr", "CŒURS", "coeur"),
        ("fr", "e\u0301COLE\u0301", "ecole"),
        ("es", "suen\u0303ó", "sueño"),
        ("tr", "KADIN", "kadın"),
        ("tr", "KİTAP", "kitap"),
        ("he", "לְבָנִים", "לבנימ"),
        ("ar", "\u064eأَسْـنَان", "اسنان"),
        ("en", "ｃｒａｎｅ", "crane"),
    ],
)
def test_letters_fold_as_they_are_typed(language, typed, word):
    draft = Draft(5, LANGUAGES[language].fold)
    for key in typed:
        draft.type(key)
    assert draft.lines[0].text == word
