"""The examples in the players' and teachers' pages print what those pages say."""

import re
import shlex

from click.testing import CliRunner

from tests.support.programs import REPOSITORY
from wordrace_cli.main import main


def block(language, page):
    text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
    (found,) = re.findall(rf"```{language}\n(.*?)```", text, re.S)
    return found


def test_the_guide_to_words_shows_the_real_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_text(block("text", "words.md"), encoding="utf-8")
    command, printed = block("console", "words.md").split("\n", 1)
    assert CliRunner().invoke(main, shlex.split(command)[2:]).output == printed


def test_the_example_of_reading_a_list_runs():
    exec(block("python", "reference/word-lists.md"), names := {})
    assert "äpfel" in names["german"]
