"""Every command that takes a list or a word, in a language."""

import json

import pytest
from click.testing import CliRunner

from wordrace.rules import Row
from wordrace.rules.languages import LANGUAGES
from wordrace_cli.commands.solve.rows import BadRow, read_row
from wordrace_cli.main import main
from wordrace_client import Profile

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


def test_bench_spells_the_games_lost(wordrace, french):
    flags = ["--answers", french, "--language", "fr", "--opener", "coeur", "--max-guesses", "1"]
    shown = wordrace("bench", "random", *flags, "--jobs", "1")
    assert "opener cœur." in shown
    assert "  random: coupe, école, élève\n" in shown


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("words", "2  ?????, ?????"),
        ("solve לבנים:BBBBY --answers", "1 word left: ?????"),
        ("bench random --jobs 1 --max-guesses 1 --opener לבנים --answers", "  random: ?????"),
    ],
    ids=["words", "solve", "bench"],
)
def test_an_output_that_lacks_the_alphabet_gets_question_marks(tmp_path, line, shown):
    (path := tmp_path / "milim.txt").write_text("מוגדר\nלבנים\n", "utf-8")
    arguments = [*line.split(), str(path), "--language", "he"]
    result = CliRunner(charset="cp1252").invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, shown in result.output) == (0, True)


def test_solve_says_how_to_bring_words_that_are_not_shipped(wordrace):
    assert "Give a list with --answers" in wordrace("solve", "--language", "ru", status=1)


def test_a_bot_reports_its_guesses_as_they_are_spelt(wordrace, tmp_path):
    (bot := tmp_path / "pupil.py").write_text("def guess(turn):\n    return 'eleve'\n")
    shown = wordrace("bot", str(bot), "--solo", "--language", "fr", "--word", "eleve")
    assert "ÉLÈVE  solved in 1: élève" in shown


@pytest.mark.parametrize("line", ["play --daily", "race --quick", "bot random --queue"])
def test_a_daily_or_a_queue_refuses_a_language_that_it_cannot_give(wordrace, server, line):
    assert "no words in ru" in wordrace(*line.split(), "--language", "ru", status=1)
    assert "has its own" in wordrace(*f"{line} --dictionary fr --language de".split(), status=2)
    assert Profile(server.url).dictionary() is None


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--dictionary", "--language"])
def test_a_bot_queues_in_a_language(wordrace, flag):
    code = wordrace("bot", "frequency", "--queue", "--games", "1", flag, "it").splitlines()[-1][:8]
    exported = wordrace("replay", code, "--export", "-")
    game = json.JSONDecoder().raw_decode(exported, exported.index("{"))[0]["game"]
    assert (game["quick"], game["settings"]["dictionary"]) == (True, "it")
