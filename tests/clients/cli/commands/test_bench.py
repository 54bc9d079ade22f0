import json
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from wordrace import solver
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


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["."], "There is no .py file in the folder"),
        (["--sample", "5", "--draw", "5"], "--sample or --draw, not both"),
        (["--csv", "--json"], "only one of"),
        (["-o", "table.txt"], "a .csv or .md file"),
        (["-o", "a.csv", "--games-csv", "./a.csv"], "their own file"),
        (["--games-csv", "missing/games.csv"], "there is no such folder"),
    ],
)
def test_a_slip_in_a_contest_is_found_before_any_game(arguments, says, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    done = bench("random", *arguments)
    assert done.exit_code != 0
    assert says in done.stderr.splitlines()[-1]


def test_a_bot_gains_nothing_by_remembering_its_last_answer(hundred, write):
    remembers = write("""
        last = ""
        def guess(turn):
            global last
            last = next((word for word in turn.candidates if word > last), turn.candidates[0])
            return last
    """)
    assert summaries(remembers, *hundred, "--jobs", "1")[0]["mean"] > 2


def test_names_stay_text_in_the_published_table(ight):
    # Neither can be started, which is enough to be named.
    names = ["--exec", "=SUM(1)", "--exec", "- [x](y) | <b>"]
    options = ["frequency", "vowels", *names, *ight, "--forfeit", "--seed", "7"]
    assert "\n,'=SUM(1)," in bench(*options, "--csv").stdout
    page = bench(*options, "--markdown").stdout
    assert "\n- \\- \\[x\\]\\(y\\) \\| &lt;b&gt; cannot be started" in page
    assert "cannot be told apart:\n\n- frequency and vowels\n" in page
    assert "| 1 | frequency | 4.625 | 6 | 0.000 (0.000 to 0.000) |" in page


def test_a_transcript_of_other_settings_is_refused_and_kept(ight, tmp_path):
    path = tmp_path / "turns.jsonl"
    options = ["frequency", *ight, "--transcript", str(path)]
    first, recorded = summaries(*options), path.read_bytes()
    refusal = bench(*options, "--seed", "3", "--hard").stderr
    assert "--seed was 0 and is now 3; the difficulty was normal and is now hard" in refusal
    assert summaries(*options) == first
    assert path.read_bytes() == recorded


@pytest.mark.parametrize("text", ["my notes", "my\nnotes\n", '{"type": "other"}'])
def test_another_file_is_not_taken_for_a_transcript(write, text):
    path = write(text, "notes.txt")
    assert "is not a transcript" in bench("random", "--transcript", path).stderr
    assert Path(path).read_text() == text


def test_a_transcript_may_be_cut_anywhere(ight, tmp_path):
    path = tmp_path / "turns.jsonl"
    options = ["frequency", *ight, "--transcript", str(path)]
    (whole,), recorded = summaries(*options), path.read_bytes()
    for size in [3, recorded.index(b"\n"), *range(0, len(recorded), 397), len(recorded) - 1]:
        path.write_bytes(recorded[:size])
        assert summaries(*options)[0]["distribution"] == whole["distribution"]
        assert all(map(json.loads, path.read_bytes().splitlines()))


def test_a_mended_bot_goes_on_from_its_failure_with_a_warning(ight, write, tmp_path):
    path = write("def guess(turn): return turn.candidates[0] if turn.guesses_left > 1 else 0")
    options = [path, *ight, "--transcript", str(tmp_path / "turns.jsonl"), "--seed", "1"]
    assert bench(*options).exit_code == 1
    write("def guess(turn): return turn.candidates[0]")
    done = bench(*options, "--json")
    assert json.loads(done.stdout)["score"] == 37 / 8
    assert "has changed since" in done.stderr


def test_the_effort_reaches_the_expert(ight, monkeypatch):
    efforts, choose = [], solver.choose

    def noting(*arguments, **options):
        efforts.append(options["effort"])
        return choose(*arguments, **options)

    monkeypatch.setattr(solver, "choose", noting)
    summaries("expert", *ight, "--effort", "2")
    assert len(efforts) > 1
    assert set(efforts) == {2}
