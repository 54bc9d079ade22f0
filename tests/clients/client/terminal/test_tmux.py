"""Two real terminals, two server processes and one real Redis."""

import re

import pytest

from tests.support.panes import Pane
from tests.support.waiting import until

GERMAN = "Deutsche Wörter zum Üben\r\n\r\nGRÖßE\r\nGRÜßE\r\nÄPFEL\r\nBÄUME\r\nSTRAßE\r\n"


def test_a_german_race_and_its_rematch_across_two_nodes(tmux, start_server, redis_url, tmp_path):
    (words := tmp_path / "deutsch.txt").write_bytes(GERMAN.encode("cp1252"))
    one, two = (
        start_server(redis_url=redis_url, dictionary=f"de={words}", language="de=de")
        for _ in range(2)
    )

    settings = ["--dictionary", "de", "--word", "größe", "--countdown", "1"]
    ada = Pane(tmux, "Ada", "race", "--server", one.url, *settings)
    code = re.search(r"/g/(\w+)", ada.sees("Send this link", "/g/"))[1]
    bob = Pane(tmux, "Jürgen", "join", f"{two.url}/g/{code}")
    for pane in (ada, bob):
        pane.sees("Ada", "Jürgen", "Press Enter")
        pane.press("Enter")
    for pane in (ada, bob):
        pane.sees("left", "Ü", "Ö Ä", "ß")

    ada.press("grüße", "Enter")
    ada.sees("[G] [R] Ü [ß] [E]")
    bob.sees("1/6", "[ ] [ ] × [ ] [ ]")
    bob.press("a\u0308pfel", "Enter")
    bob.sees("Ä P F (E) L")
    ada.sees("1/6", "× × × ( ) ×")
    bob.press("GRÖßE", "Enter")
    bob.sees("You win!")
    ada.sees("Jürgen found it")
    ada.press("größe", "Enter")
    ada.sees("Jürgen wins.", "The word was GRÖßE.", "Ä P F (E) L", "Rematch")
    bob.sees("[G] [R] Ü [ß] [E]", "2nd Ada")

    ada.press("r")
    bob.sees("Ada wants a rematch", "Score: Jürgen 1, Ada 0")
    bob.press("r")
    for pane in (ada, bob):
        pane.sees("round 2", "left", "0/6")
    ada.press("bäume", "Enter")
    bob.sees("1/6")
    bob.press("Escape")
    bob.sees("Wordrace 2/6", "🟩🟩🟩🟩🟩", "wordrace join", "exit 0")


def test_a_bare_command_opens_the_home_and_prints_the_last_result(tmux, server):
    ada = Pane(tmux, "Ada", "--server", server.url)
    ada.sees("Welcome!", "Solo")
    ada.press("s")
    ada.sees("Resign")
    ada.press("slate", "Enter", "C-r")
    ada.sees("Give up this word?")
    ada.press("Down", "Enter")
    ada.sees("You resigned.")
    ada.press("C-c")
    ada.sees("X/6", "exit 0")


@pytest.mark.parametrize("command", [("play", "--daily"), ("home",)])
def test_a_new_player_is_asked_for_a_name(tmux, server, command):
    ada = Pane(tmux, "Ada", *command, "--server", server.url, profile="default")
    if command == ("home",):
        ada.sees("Change your name")
        ada.press("d")
    ada.sees("will see it")
    # The full screen's field stops at its limit, where a prompt can only refuse the line.
    ada.press("x" * 50, *["Enter"] * (command != ("home",)))
    ada.sees("characters")
    ada.press("C-u")
    until(lambda: command != ("home",) or "xxx" not in ada.text())
    ada.press("Grace", "Enter")
    ada.sees("Daily", "Resign")
    Pane(tmux, "Again", "me", "--server", server.url, profile="default").sees("Grace", "exit 0")


def test_a_name_that_is_unfit_for_homework_is_asked_for_again(tmux, server, write):
    words = write("crane\nslate\n", "words.txt")
    lee = Pane(tmux, "Lee", "challenge", "--words", words, "--server", server.url)
    link = re.search(r"\S+/c/\w+", lee.sees("exit 0"))[0]
    ada = Pane(tmux, "Ada", "join", link, "--name", "shit")
    ada.sees("cannot be used in a class", "Your name in this class")
    ada.press("Grace", "Enter")
    ada.sees("word 1 of 2")
    Pane(tmux, "Again", "challenge", link, profile="Lee").sees("Grace 0/2", "Show the words?")
