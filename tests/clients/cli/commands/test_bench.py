import json
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from wordrace.words import shipped
from wordrace_cli.main import main

EXAMPLES = Path(__file__).parents[4] / "examples"
FIRST_BOT = str(EXAMPLES / "first_bot.py")
IGHT = [f"{letter}ight" for letter in "bflmnrsw"]


def bench(*arguments):
    return CliRunner().invoke(main, ["bench", *arguments], catch_exceptions=False)


def summaries(*arguments):
    done = bench(*arguments, "--json")
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def ight(write):
    guesses = write("blimp\nfrown", "guesses.txt")
    return ["--answers", write("\n".join(IGHT), "answers.txt"), "--guesses", guesses]


@pytest.fixture
def hundred(write):
    return ["--answers", write("\n".join(shipped().answers[::20][:100]), "hundred.txt")]


def test_the_figures_of_a_bot_that_walks_down_the_list(ight):
    assert summaries(FIRST_BOT, *ight) == [
        {
            "bot": FIRST_BOT,
            "games": 8,
            "solved": 6,
            "total_guesses": 21,
            "mean": 3.5,
            "worst": 6,
            "distribution": dict.fromkeys("123456", 1),
            "points": 45,
            "failures": [{"answer": answer, "guesses": IGHT[:6]} for answer in IGHT[6:]],
        }
    ]


def test_a_win_after_the_sixth_guess_has_no_points(ight):
    (result,) = summaries(FIRST_BOT, *ight, "--max-guesses", "8")
    assert (result["solved"], result["worst"], result["points"]) == (8, 8, 45)


def test_the_opener_is_played_and_a_bot_may_win_nothing(ight):
    options = ["expert", *ight, "--opener", "BLIMP", "--max-guesses", "1"]
    (result,) = summaries(*options)
    assert (result["mean"], result["worst"]) == (None, None)
    assert {tuple(game["guesses"]) for game in result["failures"]} == {("blimp",)}
    assert "0.00%" in bench(*options).stdout


def test_the_difficulty_binds_the_bot(ight):
    lost = [
        len(summaries("expert", *ight, "--opener", "bight", *flags)[0]["failures"])
        for flags in ([], ["--hard"], ["--ultra"])
    ]
    assert lost == [0, 2, 2]


def test_the_table_fits_80_columns_and_lists_the_losses(ight):
    lines = bench("random", "frequency", "vowels", "entropy", "expert", *ight).stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert ["Won", "75.00%", "75.00%"] in [line.split()[:1] + line.split()[2:4] for line in lines]
    assert "  wight: bight fight light might night right" in lines


@pytest.mark.parametrize("flags", [[], ["--ultra"]])
def test_the_examples_play(hundred, flags):
    command = shlex.join([sys.executable, str(EXAMPLES / "exec_bot.py")])
    stateful = str(EXAMPLES / "stateful_bot.py")
    results = summaries(FIRST_BOT, stateful, "--exec", command, *hundred, *flags, "--sample", "20")
    assert [(r["games"], r["solved"]) for r in results] == [(20, 20)] * 3


def test_results_depend_on_the_seed_and_not_on_the_cores(hundred, write):
    dice = write("""
        import random
        print("loading")
        def guess(turn):
            print("thinking")
            return random.choice(turn.candidates)
    """)
    options = [dice, "random", *hundred, "--sample", "70", "--max-guesses", "2"]
    alone = summaries(*options, "--jobs", "1")
    assert alone == summaries(*options, "--jobs", "2")
    assert alone != summaries(*options, "--jobs", "1", "--seed", "1")


def test_a_crash_in_a_worker_names_the_position_and_spares_the_other_bots(hundred, write):
    path = write("def guess(turn):\n    return [turn.candidates[0]][len(turn.rows)]")
    done = bench(path, "expert", *hundred, "--jobs", "2", "--json")
    assert done.exit_code == 1
    assert json.loads(done.stdout)["solved"] == 100
    assert 'bot.py", line 2, in guess' in done.stderr
    assert f"list index out of range (guess 2 after {shipped().answers[0]}:" in done.stderr
    assert "; the answer was " in done.stderr


def test_a_bot_that_ends_its_worker_is_reported(hundred, write):
    done = bench(write("import os\ndef guess(turn): os._exit(1)"), *hundred, "--jobs", "2")
    assert done.exit_code == 1
    assert "ended the process" in done.stderr


def test_a_list_of_mixed_lengths_needs_a_length(write):
    options = ["frequency", "--dictionary", write("cat\ndog\nbird", "mixed.txt")]
    assert "--length may be 3, 4" in bench(*options).stderr
    assert summaries(*options, "--length", "3")[0]["games"] == 2


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ([], "Name a bot"),
        (["clever"], "clever is no bot: name one of random,"),
        (["missing.py"], "no such file"),
        (["random", "--opener", "zzzzz"], "'zzzzz' is not in the word list"),
        (["random", "--opener", "cat"], "must have 5 letters"),
        (["random", "--answers", "missing.txt"], "missing.txt: No such file"),
        (["random", "--length", "12"], "4 to 8 letters"),
        (["random", "--dictionary", "xx"], "No dictionary is called 'xx'"),
        (["random", "--dictionary", "en", "--answers", "a.txt"], "not both"),
        (["random", "--time-limit", "nan"], "--time-limit"),
    ],
)
def test_bad_input_gets_its_cause(arguments, says):
    done = bench(*arguments)
    assert done.exit_code != 0
    assert says in done.stderr.splitlines()[-1]
