import pytest
from click.testing import CliRunner

from tests.support.spreadsheets import xlsx
from wordrace_cli.main import main


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week.txt").write_text("Week 3\n\nzorpy\nnecessary\n")
    (tmp_path / "cards.csv").write_text("English,Spanish\nhouse,perro\nwater,fuego\n")


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_a_list_is_reported_or_printed():
    assert "Read 2 words" in run("words", "week.txt").stdout
    assert run("words", "week.txt", "--list").stdout == "zorpy\nnecessary\n"


def test_clues_are_shown_and_one_with_its_own_word_is_pointed_out(tmp_path):
    (tmp_path / "terms.txt").write_text("art - what my partner paints\nwalk - go Walking slowly\n")
    assert run("words", "terms.txt").stdout.endswith(
        "Clues:\n  art: what my partner paints\n  walk: go Walking slowly\n"
        "Clues that contain their own word:\n  walk: go Walking slowly\n"
    )


@pytest.mark.parametrize(
    ("command", "way"),
    [
        ("words verbs.csv --column 2", "--header"),
        ("solve --answers verbs.csv#column=2 went:GGGG", "#header=yes"),
    ],
)
def test_a_first_row_that_is_played_is_named(tmp_path, command, way):
    (tmp_path / "verbs.csv").write_text("present,past\ngo,went\nsing,sang\n")
    said = run(*command.split()).output
    assert "The first row is played: 'present', 'past'" in said
    assert way in said


def test_a_missing_file():
    failed = run("words", "absent.txt")
    assert failed.exit_code == 1
    assert failed.stderr == "Error: absent.txt: No such file or directory\n"


def test_several_columns_are_offered_and_none_is_taken():
    failed = run("words", "cards.csv", "--list")
    assert (failed.exit_code, failed.stdout) == (1, "")
    assert failed.stderr == (
        "Error: cards.csv: The list has several columns of words. Choose column"
        " 1 ('English', 'house', 'water'), 2 ('Spanish', 'perro', 'fuego') or all, with --column\n"
    )


@pytest.mark.parametrize("source", ["cards.csv --column Spanish", "cards.csv#column=2"])
def test_a_chosen_column_is_read(source):
    assert run("words", *source.split(), "--list").stdout == "perro\nfuego\n"


def test_the_assistant_takes_a_column_of_its_answers():
    result = run("solve", "--answers", "cards.csv#column=Spanish", "perro:BYBBG")
    assert "fuego" in result.stdout
    assert "Warning" not in result.stderr


@pytest.mark.parametrize("command", ["solve --answers", "bench frequency --answers"])
def test_no_command_guesses_a_column_or_a_language(tmp_path, command):
    (tmp_path / "mots.txt").write_text("école\nélève\nforêt\n", "utf-8")
    for name, said in [("cards.csv", "#column=CHOICE"), ("mots.txt", "such as fr")]:
        failed = run(*command.split(), name)
        assert (failed.exit_code, said in failed.stderr) == (1, True)
    assert run(*command.split(), "mots.txt", "--language", "none").exit_code == 0


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("book.xlsx --sheet cards --column 2 --no-header", "spanish perro"),
        ("book.xlsx#sheet=2#header=no#column=2", "spanish perro"),
        ("book.xlsx --sheet 1 --header", "slate"),
        ("book.xlsx#header=yes#sheet=plain", "slate"),
    ],
)
def test_a_sheet_and_a_header_are_chosen_by_flag_or_by_ending(tmp_path, source, words):
    sheets = {"Plain": "crane\nslate", "Cards": "English\tSpanish\ndog\tperro"}
    (tmp_path / "book.xlsx").write_bytes(xlsx(sheets))
    assert "1 ('Plain'), 2 ('Cards'), with --sheet" in run("words", "book.xlsx").stderr
    assert run("words", *source.split(), "--list").stdout.split() == words.split()
