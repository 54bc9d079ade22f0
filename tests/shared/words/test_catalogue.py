import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from wordrace.words import SHIPPED, Dictionary, shipped

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("length", SHIPPED["en"])
def test_each_length_is_sorted_unique_and_allows_its_answers(length):
    english = shipped("en", length)
    assert english.hash == Dictionary.of("en", english.answers, english.guesses).hash
    assert all(re.fullmatch(f"[a-z]{{{length}}}", word) for word in english.guesses)
    assert len(english.answers) >= (1800 if length == 5 else 1000)


def test_a_dictionary_is_read_once():
    assert shipped() is shipped("en", length=5)


@pytest.mark.parametrize(
    ("name", "length", "cause"),
    [("xx", 5, "ships en"), ("en", 9, "4 to 8"), ("fr", 6, "of 5 letters, not 6")],
)
def test_an_unknown_dictionary_is_refused(name, length, cause):
    with pytest.raises(ValueError, match=cause):
        shipped(name, length)


@pytest.mark.parametrize(
    ("words", "answer", "guess"),
    [
        ("glass focus basis speed breed bleed chaos need thing baker shoulder", True, True),
        ("cats boxes tried baked wolves women cacti stopped bigger biggest making", False, True),
        ("soare roate tarse colour cafe bitch slave peter", False, True),
        ("maths vocab", False, True),
        ("fondle nudity sadist behead heroin cocaine adultery lingerie lewd", False, True),
        ("deject milker demount flooder outlaid landslid overdrew hove", False, True),
        ("kike dagos wetbacks tokyo aaaaa", False, False),
    ],
)
def test_what_may_be_an_answer_or_a_guess(words, answer, guess):
    for word in words.split():
        english = shipped("en", len(word))
        assert (word in english.answers, word in english) == (answer, guess), word


def test_the_shipped_files_are_what_the_script_builds(tmp_path):
    if not Path("/usr/share/dict/scowl").is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("scowl is not installed")
    command = [sys.executable, "-m", "scripts.build_words", "en", "--target", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    built, committed = (
        {path.name: path.read_bytes() for path in folder.iterdir()}
        for folder in (tmp_path / "en", ROOT / "shared/wordrace/words/en")
    )
    assert built.keys() == committed.keys()
    assert [name for name in built if built[name] != committed[name]] == []
