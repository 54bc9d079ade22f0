import pytest
from click.testing import CliRunner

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


def test_the_assistant_warns_of_columns_even_when_it_skips_nothing(tmp_path):
    (tmp_path / "grid.csv").write_text("about,guess,house\nwater,light,green\n")
    result = run("solve", "--answers", "grid.csv", "about:GGGGB")
    assert "Warning: The list has several columns of words" in result.stderr
