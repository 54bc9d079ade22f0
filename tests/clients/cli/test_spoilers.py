"""A person at a terminal is asked before a command shows a word that they could still play."""

import json

import pytest
from click import unstyle
from click.testing import _NamedTextIOWrapper

from wordrace_cli import display

pytestmark = pytest.mark.slow


@pytest.fixture
def person(monkeypatch):
    """From this call on, the commands take their input and output for a terminal."""

    def sit_down():
        monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda _: True, raising=False)
        monkeypatch.setattr(display, "_is_tty", lambda _: False)

    return sit_down


def test_the_maker_finds_a_challenge_again_and_is_asked_about_its_letters(wordrace, play, person):
    assert "no open challenges" in wordrace("challenge", "--list")
    made = json.loads(wordrace("challenge", "crane", "--json"))
    play("trace", "crane", profile="bob", link=made["link"])
    listed = wordrace("challenge", "--list")
    assert listed.splitlines()[1].split()[:3] == [made["id"], "5", "1"]
    assert made["link"] in listed and "CRANE" not in listed.upper()
    assert (
        json.loads(wordrace("challenge", "--list", "--json"))["challenges"][0]["id"] == made["id"]
    )
    wordrace("challenge", "--list", "crane", status=2)
    wordrace("challenge", made["link"], "--json", "--no-letters", status=2)
    assert "CRANE" in wordrace("challenge", made["id"])
    assert "CRANE" not in wordrace("challenge", made["id"], "--no-letters")

    person()
    hidden = unstyle(wordrace("challenge", made["link"], input="\n"))
    assert " - [-][-](-)[-]" in hidden and made["link"] in hidden
    assert "CRANE" not in hidden and "[R]" not in hidden
    assert "CRANE" in wordrace("challenge", made["link"], input="y\n")
    assert "CRANE" in wordrace("challenge", made["link"], "--letters")
    assert "CRANE" in wordrace("challenge", made["link"], "--profile", "bob")


@pytest.mark.parametrize("command", ["review", "replay --speed 1000", "watch"])
def test_the_game_that_a_challenge_was_made_from_asks_first(wordrace, play, person, command):
    wordrace("challenge", "--from", game := play("crane", word="crane").id)
    own = [*command.split(), game, *["--plain"] * (command != "review")]
    person()
    asked = wordrace(*own, "--profile", "bob", input="\n")
    assert "now a challenge" in asked and "CRANE" not in asked
    if command != "watch":  # which would go on to wait for a rematch
        assert "CRANE" in wordrace(*own, "--profile", "bob", input="y\n")
        assert "now a challenge" not in wordrace(*own)


def test_a_challenge_on_a_dailys_word_asks_whoever_has_that_daily_to_play(wordrace, play, person):
    daily = play(mode="daily", number=300)
    link = json.loads(wordrace("challenge", "--from", daily.id, "--json"))["link"]
    person()
    assert "yet to finish" in wordrace("join", link, "--plain", "--profile", "bob", input="n\n")
    assert json.loads(wordrace("challenge", link, "--json"))["attempt_count"] == 0
    wordrace("join", link, "--plain", "--profile", "bob", input="y\n")
    assert json.loads(wordrace("challenge", link, "--json"))["attempt_count"] == 1
