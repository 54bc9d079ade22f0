"""Every command that takes a list or a word, in a language."""

import json

import pytest

from wordrace.rules import LANGUAGES, Row
from wordrace_cli.commands.solve.rows import BadRow, read_row

FRENCH = "élève\ncœur\nécole\ncoupe\nветер\n"
SKIPPED = "Skipped 1 (has a letter of another alphabet): 'ветер'"


@pytest.fixture
def french(tmp_path):
    (path := tmp_path / "mots.txt").write_text(FRENCH, "utf-8")
    return str(path)


@pytest.mark.parametrize("command", ["words x", "solve", "bench", "play", "race", "match", "bot"])
def test_an_unknown_code_is_refused_with_the_known_ones(wordrace, command):
    assert "da, de, el, en" in wordrace(*command.split(), "--language", "xx", status=2)


def test_words_shows_true_spellings_and_what_does_not_fit(wordrace, french):
    shown = wordrace("words", french, "--language", "FR")
    assert SKIPPED in shown
    assert "5 letters:       4  élève, cœur, école, coupe" in shown


def test_solve_folds_its_rows_and_spells_its_words(wordrace, french):
    solve = ["solve", "--answers", french, "--language", "fr"]
    shown = wordrace(*solve, "ÉCOLE:GBBYG")
    assert SKIPPED in shown
    assert "1 word left: élève" in shown
    advice = json.loads(wordrace(*solve, "coupe:GGYBY", "--json").splitlines()[-1])
    assert (advice["candidates"], advice["spellings"]) == (["coeur"], {"coeur": "cœur"})
    assert "В is not in the alphabet of fr" in wordrace(*solve, "ветер:BBBBB", status=1)


def test_marks_follow_the_letters_of_a_right_to_left_word():
    hebrew = LANGUAGES["he"]
    for marks in ("BBBBY", "\u200e🟨⬛⬛⬛⬛"):
        assert read_row(f"לבנים:{marks}", 5, hebrew) == Row("לבנימ", "BBBBY")
    with pytest.raises(BadRow, match="either way"):
        read_row("לבנים:🟨⬛⬛⬛⬛", 5, hebrew)


@pytest.mark.slow
def test_a_benched_bot_is_told_the_language_and_its_replies_fold(wordrace, french, tmp_path):
    (bot := tmp_path / "speller.py").write_text(
        "def guess(turn):\n"
        "    assert turn.settings.language == 'fr' and '\"fr\"' in turn.prompt\n"
        "    return turn.dictionary.spelt(turn.candidates[0]).upper()\n"
    )
    flags = ["--answers", french, "--language", "fr", "--opener", "Cœur", "--jobs", "1", "--json"]
    result = json.loads(wordrace("bench", str(bot), *flags).splitlines()[-1])
    assert (result["games"], result["failures"]) == (4, [])
