import json

import psutil
import pytest

from tests.support.waiting import until


def stats(wordrace, *options):
    return json.loads(wordrace("stats", "--json", *options))


def test_stats_page_through_the_history(wordrace, play):
    older, newer = play("fuzzy"), play("slate", "crane", word="crane")
    until(lambda: len(stats(wordrace)["games"]) == 2)
    assert (stats(wordrace)["played"], stats(wordrace, "--limit", "1")["next_page"]) == (1, 2)
    first, second = (wordrace("stats", "--limit", "1", "--page", page) for page in "12")
    assert all(part in first for part in ("Next puzzle", "CRANE", "2/6", newer.id, "--page 2"))
    assert older.id in second
    assert older.id not in first
    assert "history ends" in wordrace("stats", "--page", "9", status=1)


def test_review_shows_marks_without_colour(wordrace, play):
    game = play("trace", "crane", word="crane")
    assert " T [R][A](C)[E]" in wordrace("review", game.id.lower(), "--profile", "stranger")
    until(lambda: stats(wordrace)["games"])
    rows = json.loads(wordrace("review", "--json"))["players"][0]["rows"]
    assert [row["word"] for row in rows] == ["trace", "crane"]


def test_reset_clears_one_puzzle_or_after_a_yes_everything(wordrace, play):
    play("fuzzy", mode="daily", number=196)
    play("fuzzy")
    until(lambda: stats(wordrace)["played"] == 2)
    assert "have not played" in wordrace("reset", "today", status=1)
    said = wordrace("reset", "2022-01-01")
    assert "Today's daily is not affected.\nPuzzle 196 is cleared" in said
    assert play(mode="daily", number=196).practice
    wordrace("reset", status=2)
    wordrace("reset", "soon", status=2)
    wordrace("reset", "--all", input="n\n", status=1)
    assert stats(wordrace)["played"] > 0
    wordrace("reset", "--all", input="y\n")
    assert stats(wordrace)["played"] == 0


@pytest.mark.slow
def test_a_reset_says_first_what_it_does_to_the_streak_and_to_today(wordrace, play):
    play(play(mode="daily", profile="scout").answer, mode="daily")
    said = wordrace("reset", "--all", input="n\n", status=1)
    assert "streak will fall from 1 to 0, and your best will fall from 1 to 0" in said
    assert said.index("only as practice") < said.index("for good?")
    assert stats(wordrace)["current_streak"] == 1
    assert "fall from 1 to 0" in wordrace("reset", "today")
    assert (stats(wordrace)["current_streak"], stats(wordrace)["best_streak"]) == (0, 0)


def test_the_daily_leaderboard_points_you_out_and_spoils_nothing(wordrace, play):
    answer = play(mode="daily").answer
    until(lambda: "Default (you)" in wordrace("leaderboard", "daily"))
    assert f'"{answer}"' not in wordrace("leaderboard", "daily", "--json", "--profile", "new")
    assert "entries" in json.loads(wordrace("leaderboard", "--json"))


def test_a_challenge_shows_its_results_only_to_those_who_know_the_word(wordrace, play):
    made = wordrace("challenge", "--max-guesses", "4", input="planet\n")
    assert "planet" not in made
    assert made.startswith("http")
    link = next(line for line in made.splitlines() if line.startswith("http"))
    play("plates", "planet", profile="bob", link=link)
    until(lambda: "2/4" in wordrace("challenge", link))
    assert "Bob (you)" in wordrace("challenge", link, "--profile", "bob")
    assert "PLANET" in wordrace("review", link, "--profile", "bob")
    assert "PLANET" not in wordrace("challenge", link, "--profile", "cy")


def test_a_challenge_reuses_the_word_of_a_finished_game(wordrace, play):
    game = play(length=7)
    link = json.loads(wordrace("challenge", "--from", game.id, "--json"))["link"]
    assert json.loads(wordrace("challenge", link, "--json"))["answer"] == game.answer


def test_a_link_of_the_local_server_wakes_it(wordrace, start_server, monkeypatch):
    local = start_server()
    monkeypatch.setenv("WORDRACE_DATA_DIR", str(local.data_dir))
    link = json.loads(wordrace("challenge", "crane", "--local", "--json"))["link"]
    local.stop()
    try:
        assert "The word is CRANE" in wordrace("challenge", link)
    finally:
        for started in psutil.Process().children():
            if str(local.data_dir) in started.cmdline():
                started.terminate()
                started.wait(20)
