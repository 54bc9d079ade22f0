"""`wordrace bench` as a contest, run as an organiser runs it."""

import csv
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[4] / "examples"
COMMAND = [str(Path(sys.executable).with_name("wordrace")), "bench"]
IGHT = [f"{letter}ight" for letter in "bflmnrsw"]
WORDS = ["--answers", "answers.txt#header=no", "--guesses", "guesses.txt#header=no"]


def playing(*lines, top=""):
    """A bot that runs `lines`, and then walks down the list: 1 to 6 guesses, and two losses."""
    body = "".join(f"    {line}\n" for line in (*lines, "return turn.candidates[0]"))
    return f"import os, sys, time\n{top}\ndef guess(turn):\n{body}"


def failing(row, how, top=""):
    return playing(f"if len(turn.rows) == {row - 1}: {how}", top=top)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    write("\n".join(IGHT), "answers.txt")
    write("blimp\nfrown", "guesses.txt")
    (tmp_path / "entries").mkdir()


def bench(*arguments, status=0):
    done = subprocess.run([*COMMAND, *WORDS, *arguments], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.long
def test_twenty_bots_are_ranked_rightly_by_one_command(write):
    probe = "if len(turn.candidates) > 1 and len(turn.rows) < 2: return PROBES[len(turn.rows)]"
    # Each with its guesses over the eight answers, a loss counting as 8, and its forfeits.
    entries = {
        "probes": (playing(probe, top="PROBES = 'blimp', 'frown'"), 21, {}),
        "walks": (playing(), 37, {}),
        "prints": (playing("print('wight')", "os.write(1, b'{}\\n')", top="print('hi')"), 37, {}),
        "random": (playing("import random; random.random()"), 37, {}),
        "waits": ("async def guess(turn): return turn.candidates[-1]", 37, {}),
        "leaves_a_thread": (playing(top="__import__('threading').Timer(999, int).start()"), 37, {}),
        "spins": (failing(6, "exec('while True: pass')"), 39, {"timeout": 3}),
        "raises": (failing(5, "1 / 0"), 42, {"crash": 4}),
        "exits": (failing(4, "sys.exit()"), 46, {"crash": 5}),
        "ends": (failing(3, "os._exit(0)"), 51, {"crash": 6}),
        "segfaults": (failing(2, "__import__('ctypes').string_at(0)"), 57, {"crash": 7}),
        "misspells": (failing(2, "return 'zzzzz'"), 57, {"illegal": 7}),
        "returns_none": (failing(3, "return"), 51, {"illegal": 6}),
        "reads": (failing(1, "input()"), 64, {"crash": 8}),
        "repeats": ("def guess(turn): return 'blimp'", 64, {}),
        "hangs": (failing(1, "time.sleep(999)"), 64, {"timeout": 5, "skipped": 3}),
    }
    unloadable = {
        "hangs_at_import": ("while True: __import__('time').sleep(1)", "did not load within 5 s"),
        "ends_at_import": ("import os; os._exit(3)", "ended the process"),
        "misprinted": ("def guess(turn:", "SyntaxError"),
        "empty": ("", "has no function guess"),
    }
    for name, (source, *_) in (entries | unloadable).items():
        write(source, f"entries/{name}.py")
    write("\0", "entries/._walks.py")
    options = ["--forfeit", "--time-limit", "0.5", "-o", "table.csv", "--games-csv", "games.csv"]
    screen = bench("entries", "--every-answer", *options).stdout

    table = {Path(row["bot"]).stem: row for row in rows("table.csv")}
    assert len(table) == 20
    totals = sorted(total for _, total, _ in entries.values())
    assert [float(row["score"]) * 8 for row in table.values() if row["rank"]] == totals
    for name, (_, total, forfeits) in entries.items():
        row = table[name]
        assert (float(row["score"]) * 8, int(row["rank"])) == (total, totals.index(total) + 1), name
        causes = ("crash", "timeout", "illegal", "skipped")
        assert {cause: int(row[cause]) for cause in causes if row[cause] != "0"} == forfeits, name
    for name, (_, says) in unloadable.items():
        assert says in table[name]["note"]
        assert f"{name}.py {table[name]['note']}"[:50] in screen
    assert f"Seed: {table['walks']['seed']}." in screen
    assert "hangs.py: 5 by a timeout, 3 unplayed after 5 timeouts in a row" in screen
    assert "wight" not in screen.partition("Words not found")[0]
    order = [row["answer"] for row in rows("games.csv")]
    assert order == order[:8] * 16
    assert sorted(order[:8]) == IGHT


def test_a_bot_that_holds_the_interpreter_is_killed_and_plays_on(write):
    write(failing(1, "os.path.exists('once') or (open('once', 'w'), sum(range(10**15)))"))
    (result,) = lines(bench("bot.py", "--forfeit", "--time-limit", "0.5", "--json").stdout)
    assert result["forfeits"]["timeout"] == 1
    assert result["solved"] >= 5


def test_a_crash_leaves_no_process_for_the_next_game(write):
    # The child holds a lock for as long as it lives, and the next game waits for that lock.
    write(
        playing(
            "fcntl.flock(lock := open('lock', 'w'), fcntl.LOCK_EX)",
            "subprocess.Popen(['sleep', '60'], stdin=lock)",
            "os._exit(1)",
            top="import fcntl, subprocess",
        )
    )
    options = ["--forfeit", "--sample", "3", "--time-limit", "5", "--json"]
    assert lines(bench("bot.py", *options).stdout)[0]["forfeits"]["crash"] == 3


def test_an_answer_that_is_drawn_again_is_a_new_game_for_the_random_bot():
    bench("random", "--draw", "32", "--seed", "1", "--games-csv", "games.csv")
    assert len({row["words"] for row in rows("games.csv")}) > len(IGHT)


def test_entrants_keep_their_own_helper_modules(write):
    for name, word in ("ada", "bight"), ("bob", "fight"):
        Path(name).mkdir()
        write(f"WORD = {word!r}", f"{name}/helper.py")
        write("import helper\ndef guess(turn): return helper.WORD", f"{name}/bot.py")
    write("raise SystemExit('not the standard library')", "random.py")
    results = lines(bench("ada/bot.py", "bob/bot.py", "--every-answer", "--json").stdout)
    assert [result["failures"][0]["guesses"][0] for result in results] == ["bight", "fight"]


def test_what_a_bot_is_given_depends_on_neither_seed_nor_answer(write):
    seen = "[turn.game, repr(turn), random.random(), sys.argv, sys.orig_argv, dict(os.environ)]"
    write(playing(f"turn.rows or print(json.dumps({seen}))", top="import json, random"))
    Path("bot.py").rename("entries/bot.py")
    runs = [bench("entries", "--games-csv", f"{n}.csv", *seed) for n, seed in
            enumerate([["--seed", "4815162342"], []])]  # fmt: skip
    first, second = (lines(run.stderr.rpartition("Saved")[0]) for run in runs)
    assert first == second
    assert len({game for game, *_ in first}) == 8
    assert [row["answer"] for row in rows("0.csv")] != [row["answer"] for row in rows("1.csv")]


def test_a_secret_seed_is_new_each_time_and_repeats_its_run():
    options = ["frequency", "--draw", "40", "--jobs", "1", "--json"]
    first, second = (lines(bench(*options).stdout)[0] for _ in range(2))
    assert first["seed"] != second["seed"]
    (again,) = lines(bench(*options, "--seed", str(first["seed"])).stdout)
    assert again | {"seconds_per_guess": 0} == first | {"seconds_per_guess": 0}


def test_refusals_are_counted_and_recorded(write):
    write(playing("if not turn.rows and len(turn.refused) < 2: return 'zzzzz'"))
    (result,) = lines(bench("bot.py", "--retries", "2", "--json", "--transcript", "t").stdout)
    assert (result["refusals"], result["score"]) == (16, 37 / 8)
    refused = lines(Path("t").read_text())[1]["refused"]
    assert refused == [{"word": "zzzzz", "reason": "Not in word list"}] * 2
    assert "zzzzz" in bench("bot.py", "--retries", "1", status=1).stderr


def test_slow_calls_run_side_by_side(write):
    meet = ["open(f'entries/{os.getpid()}', 'w')", "while len(os.listdir('entries')) < 3: pass"]
    write(playing(meet[0], meet[1].replace("pass", "time.sleep(0.01)")))
    assert lines(bench("bot.py", "--jobs", "3", "--json").stdout)[0]["solved"] == 6


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_process_and_replays_no_finished_game(write, how):
    write(
        playing(
            "if not turn.rows: print(turn.game, file=open('begun', 'a'), flush=True)",
            "if len(open('begun').readlines()) == 4: open('stuck', 'w'), sum(range(10**15))",
        )
    )
    options = ["bot.py", "--draw", "10", "--transcript", "t.jsonl", "--json"]
    with subprocess.Popen(
        [*COMMAND, *WORDS, *options],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        stderr=subprocess.PIPE,
    ) as run:
        wait_for(Path("stuck").exists)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(how)
        if how == signal.SIGINT:
            assert b"The same command goes on from the transcript." in run.communicate()[1]
    assert workers
    wait_for(lambda: all(map(has_ended, workers)))
    with Path("t.jsonl").open("a") as file:
        file.write('{"type": "turn", "bot": "bo')

    (resumed,) = lines(bench(*options).stdout)
    begun = Path("begun").read_text().split()
    assert [begun.count(game) for game in dict.fromkeys(begun)] == [1, 1, 1, 2, 1, 1, 1, 1, 1, 1]
    header, *turns = lines(Path("t.jsonl").read_text())
    assert resumed["seed"] == header["seed"]
    answers = {turn["game"]: turn["answer"] for turn in turns}.values()
    assert resumed["total_guesses"] == sum(IGHT.index(a) + 1 for a in answers if a in IGHT[:6])


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_games_forfeited_in_an_outage_can_be_played_again(write):
    outage = "if os.path.exists('down') and len(turn.rows) == 2: raise OSError"
    write(playing("open('calls', 'a').write('x')", outage))
    write(failing(1, "return 'zzzzz' if os.path.exists('down') else 'bight'"), "misspells.py")
    command = ["bot.py", "misspells.py", "--forfeit", "--transcript", "run.jsonl", "--json"]
    command.append("--every-answer")
    down = Path(write("", "down"))
    assert lines(bench(*command).stdout)[0]["forfeits"]["crash"] == 6
    down.unlink()
    Path("calls").unlink()

    resumed = bench(*command, "--redo", "timeout")
    assert resumed.stderr.count("Its forfeits stand, unless you add --redo crash.") == 1
    assert not Path("calls").exists()

    redone = lines(bench(*command, "--redo", "crash").stdout)
    assert [line["score"] * 8 for line in redone] == [37, 64]
    assert len(Path("calls").read_text()) == 3 + 4 + 5 + 6 + 6 + 6
    assert lines(bench(*command).stdout) == redone
    assert "--redo needs" in bench("bot.py", "--redo", "crash", status=2).stderr


def test_what_a_folder_holds_besides_bots_is_named(write):
    for name in ("ada.py", "tom.py.txt", ".DS_Store"):
        write(playing(), f"entries/{name}")
    for name in ("eve", "__pycache__"):
        Path("entries", name).mkdir()
    assert bench("entries").stderr.splitlines() == [
        "Left out: entries/eve is not a .py file.",
        "Left out: entries/tom.py.txt is not a .py file.",
    ]


@pytest.mark.parametrize("option", [["--games-csv"], ["--csv", "-o"]])
def test_a_forgotten_file_name_overwrites_no_entry(write, option):
    entries = [write(playing(), f"entries/{name}.py") for name in ("ada", "bob")]
    assert "ada.py already exists" in bench(*option, *entries, status=1).stderr
    assert Path(entries[0]).read_text() == playing()
