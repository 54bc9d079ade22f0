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
    found = [json.loads(line) for line in done.stdout.splitlines()]
    for each in found:
        del each["seconds_per_guess"]  # It alone differs from run to run.
    return found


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
            "score": 37 / 8,
            "rank": 1,
            "gap": None,
            "forfeits": {"crash": 0, "timeout": 0, "illegal": 0, "skipped": 0},
            "refusals": 0,
            "seed": 0,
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
    assert ["1", "expert", "3.000", "0"] in map(str.split, bench(*options).stdout.splitlines())


def test_the_difficulty_binds_the_bot(ight):
    lost = [
        len(summaries("expert", *ight, "--opener", "bight", *flags)[0]["failures"])
        for flags in ([], ["--hard"], ["--ultra"])
    ]
    assert lost == [0, 2, 2]


def test_the_table_fits_80_columns_and_lists_the_losses(ight):
    lines = bench("random", "frequency", "vowels", "entropy", "expert", *ight).stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert "  frequency: sight, wight" in lines


def test_a_bot_that_gives_up_on_hard_words_is_ranked_last(ight, write):
    quits = write("def guess(turn): return 'bight'")
    assert [(r["bot"], r["mean"], r["score"]) for r in summaries(quits, "frequency", *ight)] == [
        ("frequency", 3.5, 37 / 8),
        (quits, 1, 57 / 8),
    ]
    report = bench(quits, "frequency", *ight).stdout
    ranks = [line.split() for line in report.splitlines() if line.startswith(("   1", "   2"))]
    assert [(rank[0], rank[2]) for rank in ranks] == [("1", "4.625"), ("2", "7.125")]
    assert ranks[0][1] == "frequency"
    assert "1.000" not in report


@pytest.fixture
def entries(tmp_path):
    (tmp_path / "entries").mkdir()
    return str(tmp_path / "entries")


@pytest.fixture
def known_secret(monkeypatch):
    """So that no run of luck can fail a test."""
    monkeypatch.setattr("secrets.randbelow", lambda limit: 271828182845904)


def test_knowing_the_seed_0_wins_no_contest(hundred, write, entries, known_secret):
    cheat = """
        from wordrace_client.bots.bench.schedule import {0}
        games = []
        def guess(turn):
            if turn.rows:
                return turn.candidates[0]
            games.append(turn.game)
            return {0}(turn.dictionary.answers, 0, 100)[len(games) - 1]
    """
    order, _ = (write(cheat.format(way), f"entries/{way}.py") for way in ("shuffled", "drawn"))
    options = [*hundred, "--jobs", "1"]
    assert summaries(order, *options)[0]["score"] == 1
    assert summaries(entries, *options, "--seed", "0")[0]["score"] == 1
    assert summaries(entries, *options)[0]["score"] > 2


def test_crossing_off_answers_wins_no_contest(ight, write, entries, known_secret):
    crosses_off = """
        seen, last = set(), None
        def guess(turn):
            global last
            if not turn.rows:
                seen.add(last)
            last = min(turn.candidates, key=lambda word: word in seen)
            return last
    """
    cheat = write(crosses_off, "entries/crosses_off.py")
    options = [cheat, FIRST_BOT, *ight, "--max-guesses", "8", "--jobs", "1"]

    def gain(*flags):
        scores = {result["bot"]: result["score"] for result in summaries(*options, *flags)}
        return scores[FIRST_BOT] - scores[cheat]

    assert gain("--every-answer") > 1
    assert gain() < 0.5


@pytest.mark.parametrize(
    ("names", "contest"),
    [
        ("entries", True),
        ("entries/ada.py bob.py", True),
        ("bob.py --exec missing", True),
        ("bob.py frequency random", False),
        ("bob.py bob.py", False),
    ],
)
def test_which_runs_are_contests(ight, write, entries, monkeypatch, names, contest):
    monkeypatch.chdir(Path(entries).parent)
    for name in ("entries/ada.py", "bob.py"):
        write("def guess(turn): return turn.candidates[0]", name)
    report = bench(*names.split(), *ight).stdout
    assert report.startswith("Answers: 8 drawn from 8." if contest else "Answers: 8.")
    assert ("\nSeed: 0.\n" in report) != contest


def test_the_seed_in_its_report_repeats_a_contest(hundred, write, entries):
    write("def guess(turn): return turn.candidates[-1]", "entries/ada.py")
    options = [entries, "random", *hundred, "--jobs", "1"]
    first = summaries(*options)
    assert summaries(*options, "--seed", str(first[0]["seed"])) == first


def test_a_contest_that_ranks_nobody_still_gives_its_seed(ight, write, entries, known_secret):
    write("def guess(turn): return 1 / 0", "entries/ada.py")
    assert "Seed: 271828182845904." in bench(entries, *ight).stderr


def test_one_entry_goes_on_from_the_transcript_of_its_contest(ight, write, entries, tmp_path):
    ada = write("def guess(turn): return turn.candidates[0]", "entries/ada.py")
    options = [*ight, "--transcript", str(tmp_path / "turns.jsonl")]
    assert summaries(entries, *options) == summaries(ada, *options)


def test_a_contest_does_not_take_the_seed_0_from_a_transcript(ight, write, entries, tmp_path):
    write("def guess(turn): return turn.candidates[0]", "entries/ada.py")
    options = [*ight, "--transcript", str(tmp_path / "turns.jsonl")]
    summaries("frequency", *options)
    assert "which any bot can know" in bench(entries, *options).stderr
    assert summaries(entries, *options, "--seed", "0")[0]["score"] == 37 / 8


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
        (["--sample", "5", "--draw", "5"], "only one of --sample, --draw and"),
        (["--csv", "--json"], "only one of"),
        (["-o", "table.txt"], "a .csv or .md file"),
        (["-o", "a.csv", "--games-csv", "./a.csv"], "their own file"),
        (["--json", "--games-csv", "-"], "their own file"),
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
    options = ["frequency", "vowels", *names, *ight, "--forfeit", "--every-answer"]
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


def test_a_transcript_may_be_cut_anywhere(ight, tmp_path):
    path = tmp_path / "turns.jsonl"
    options = ["frequency", *ight, "--transcript", str(path)]
    (whole,), recorded = summaries(*options), path.read_bytes()
    for size in [3, recorded.index(b"\n"), *range(0, len(recorded), 397), len(recorded) - 1]:
        path.write_bytes(recorded[:size])
        assert summaries(*options)[0]["distribution"] == whole["distribution"]
        assert all(map(json.loads, path.read_bytes().splitlines()))


def test_a_changed_file_is_not_given_the_games_of_its_last_version(ight, write, tmp_path):
    path = write("def guess(turn): return 'bight'")
    options = [path, *ight, "--transcript", str(tmp_path / "turns.jsonl")]
    assert summaries(*options)[0]["score"] == 57 / 8
    write("def guess(turn): return turn.candidates[0]")
    done = bench(*options, "--json")
    assert json.loads(done.stdout)["score"] == 37 / 8
    assert "has changed" in done.stderr
    write("def guess(turn): return 'bight'")
    assert "8 of 8 games are in the transcript" in bench(*options).stderr


def test_the_effort_reaches_the_expert(ight, monkeypatch):
    efforts, choose = [], solver.choose

    def noting(*arguments, **options):
        efforts.append(options["effort"])
        return choose(*arguments, **options)

    monkeypatch.setattr(solver, "choose", noting)
    summaries("expert", *ight, "--effort", "2")
    assert len(efforts) > 1
    assert set(efforts) == {2}


def test_a_bot_is_asked_anew_in_a_position_that_recurs_and_may_spoil_its_lists(ight, write):
    spoils = write("""
        turns = 0
        def guess(turn):
            global turns
            turns += 1
            assert len(turn.candidates) == 8 and len(turn.legal_guesses) == 10
            word = turn.candidates[turns % 8]
            turn.candidates.clear()
            turn.legal_guesses.clear()
            return word
    """)
    games = bench(spoils, *ight, "--max-guesses", "1", "--games-csv", "-").stdout.splitlines()
    assert [game.split(",")[6] for game in games[1:]] == [*IGHT[1:], IGHT[0]]


def test_whatever_a_bot_returns_reaches_its_retry(ight, write):
    tries = write(r"""
        import asyncio, numpy
        ODD = ["\ud800", "x" * 10**7, "a\nb", None]
        def guess(turn):
            if len(turn.refused) < len(ODD):
                return ODD[len(turn.refused)]
            assert [each.word[:6] for each in turn.refused] == ["\\ud800", "xxxxxx", "a\nb", "None"]
            return asyncio.run(asyncio.sleep(0, numpy.str_(turn.candidates[0])))
    """)
    (result,) = summaries(tries, *ight, "--retries", "4", "--sample", "1", "--max-guesses", "1")
    assert result["refusals"] == 4


def test_a_word_that_comes_late_is_a_timeout(ight, write):
    slow = write("import time\ndef guess(turn): return time.sleep(0.05) or turn.candidates[0]")
    (result,) = summaries(slow, *ight, "--time-limit", "0.02", "--sample", "1", "--forfeit")
    assert result["forfeits"]["timeout"] == 1
