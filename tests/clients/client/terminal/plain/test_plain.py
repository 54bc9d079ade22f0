"""The line mode and the commands, through real pipes."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.clients.client.terminal.driving import hear, say
from wordrace.rules.days import puzzle_date
from wordrace_cli.main import main


@pytest.fixture
def run(piped):
    def to_the_end(*arguments, typed="", status=0):
        process = piped(*arguments)
        output, _ = process.communicate(typed, timeout=60)
        assert process.returncode == status, output
        return output

    return to_the_end


def test_a_game_is_resumed_until_other_settings_are_asked_for(run):
    first = run("play", "--word", "crane", typed="xxxxx\n/nonsense\nSLATE\n")
    assert first.splitlines()[1:] == [
        "XXXXX: Not in the word list.",
        "There is no command /nonsense. /help lists them.",
        "Guess 1 of 6: SLATE: S absent, L absent, A right, T absent, E right.",
        "Unused letters: B C D F G H I J K M N O P Q R U V W X Y Z",
        "Your game is saved: the same command resumes it.",
    ]
    assert "Resumed" not in run("play", "--length", "6")
    resumed = run("play", "--length", "5", typed="crane")
    assert "Resumed" in resumed
    assert "Guess 1 of 6: SLATE" in resumed
    assert resumed.endswith(
        "The word was CRANE.\nLook it up: https://en.wiktionary.org/?search=crane\n"
        "\nWordrace 2/6\n\n⬛⬛🟩⬛🟩\n🟩🟩🟩🟩🟩\n\n"
    )
    assert "5 letters" in run("play", "--new")


def test_a_piped_race_is_watched_and_replayed(piped, run, tmp_path):
    ada = piped("race", "--word", "crane", "--countdown", "1", "--name", "Ada")
    say(ada, "slate\n")
    link = re.search(r"http\S+", hear(ada, "Send this link"))[0]
    watcher = piped("watch", link)
    watcher.stdin.close()
    hear(watcher, "Ada")
    bob = piped("join", link, "--profile", "bob", "--name", "Bob")
    say(bob, "trace\n")
    hear(ada, "Bob, guess 1 of 6: absent, right, right, elsewhere, right.")
    assert f"wordrace watch {link}" in run("join", link, "--profile", "late", status=1)
    say(bob, "crane\n")
    assert "TRACE" not in hear(ada, "Bob wins.")
    say(ada, "/resign\n")
    assert "1st: Bob, solved 2/6" in hear(ada, "TRACE, CRANE")
    hear(watcher, "Bob wins. The word was CRANE.")
    say(bob, "/rematch\n")
    hear(ada, "Bob wants a rematch")
    say(ada, "/rematch\n")
    hear(watcher, "round 2")
    for racer in (ada, bob):
        racer.communicate("/resign\n")
    assert "Nobody found the word." in watcher.stdout.read()
    assert watcher.wait() == 0

    file = str(tmp_path / "race.json")
    assert "Verified" in run("replay", link, "--export", file)
    assert "Bob, guess 1: TRACE" in run("replay", file, "--speed", "1000")


def test_the_commands_follow_what_the_view_offers(run):
    typed = "/help\n/kick\n/bot clever\n/bot Random\n/kick 2\n/help\n/kick random\n/leave\n"
    output = run("race", "--seats", "3", typed=typed)
    alone, with_a_bot = (
        re.findall(r"^/(\w+)(?: NAME)?: ", listing, re.MULTILINE)
        for listing in output.split("A line is a guess")[1:]
    )
    assert alone == ["bot", "invite", "leave", "stats", "leaders", "board", "help", "quit"]
    assert with_a_bot == ["start", "bot", "kick", *alone[1:]]
    for line in [
        "/kick is not possible now.",
        "Type /bot and a name or number: 1 Random (house bot",
        "Type /kick and a name or number: 1 Random (bot).",
        "Random (bot) left.",
        "You left the race.",
    ]:
        assert line in output


def test_a_daily_shows_its_number_the_streak_and_practice(run):
    answer = re.search(r"word was (\w+)", run("play", "--daily", "--profile", "x", typed="/resign"))
    today = run("play", "--daily", typed=f"{answer[1]}\n")
    number = int(re.search(r"Daily (\d+)", today)[1])
    assert f"Wordrace {number} 1/6\n" in today
    assert re.search(r"(?s)Streak: 0\..*Streak: 1\. Next puzzle in [\d:]+\.\n", today)
    run("reset", str(number), "--yes")
    again = run("play", "--daily", str(puzzle_date(number)), typed=f"{answer[1]}\n")
    assert "Practice" in again
    assert f"Wordrace {number} 1/6 (practice)\n" in again
    assert f"daily {number} practice" in run("stats")


def test_a_past_daily_in_french_is_shared_as_such_with_its_link(run):
    said = run("play", "--daily", "7", "--dictionary", "fr", typed="é_o e\n/help\n/resign\n/link\n")
    assert "Wordrace: Daily 7, archive, French words, 26 Jun 2021." in said
    assert "É_O E: Fill in the blanks first." in said
    assert "/resign: give up this word. You see the word, and your one try" in said
    assert "Look it up: https://fr.wiktionary.org/?search=" in said
    assert re.search(r"fr 7 X/6 \(archive\)\n\nhttp\S+/daily\?number=7&dictionary=fr\n", said)
    assert "daily 7 archive" in run("stats")


def test_a_file_is_played_on_a_server_of_its_own(run, tmp_path):
    (words := tmp_path / "farben.txt").write_text("grün\nweiß\n", encoding="utf-8")
    output = run(
        "play",
        "--local",
        "--dictionary",
        str(words),
        "--language",
        "none",
        "--word",
        "weiß",
        typed="gru\u0308n\nWEIẞ\n",
    )
    assert "GRÜN: G absent, R absent, Ü absent, N absent" in output
    assert "The word was WEIß." in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--daily", "soon"], "YYYY-MM-DD"),
        (["play", "--daily", "--length", "6"], "--length does not go with --daily"),
        (["race", "--quick", "--countdown", "0"], "--countdown does not go with --quick"),
        (["race", "--bot", "clever"], "Entropy"),
        (["race", "--countdown", "31"], "0<=x<=30"),
        (["match", "--best-of", "0"], "1<=x<=1000"),
        (["match", "--win", "last"], "'first', 'fewest', 'fewest_tied'"),
        (["race", "--seats", "2", "--bot", "random", "--bot", "random"], "too few seats"),
        (["join", "not a link"], "is not a link or a code"),
        (["replay", "missing.json"], "No such file"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code in (1, 2)
    assert cause in result.output.splitlines()[-1]


def test_the_list_of_commands_does_not_wait_for_the_rules(environment):
    command = [sys.executable, "-X", "importtime", "-m", "wordrace_cli", "--help"]
    imported = subprocess.run(command, env=environment, capture_output=True, text=True).stderr
    assert "wordrace_cli.options.game" in imported
    assert "wordrace.rules" not in imported
