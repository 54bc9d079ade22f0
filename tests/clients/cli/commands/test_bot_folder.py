"""A bot opens a data file beside itself, whichever way it is run."""

import csv
import shlex
import sys
from pathlib import Path

import pytest

from wordrace_client.bots import BotSpec

FILE = """
opener = open("opener.txt").read()
def guess(turn):
    return open("opener.txt").read() if turn.rows else opener
"""
PROGRAM = """
import json, sys
open(sys.argv[1]).close()
for line in sys.stdin:
    if json.loads(line)["type"] == "turn":
        print(open("opener.txt").read(), flush=True)
"""
EXEC = ["--exec", shlex.join([sys.executable, "ada/program", "answers.txt"])]


@pytest.fixture(autouse=True)
def entry(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    Path("ada").mkdir()
    write(FILE, "ada/bot.py")
    write(PROGRAM, "ada/program")
    write("crane", "ada/opener.txt")
    write("crane", "answers.txt")


def test_in_a_contest(wordrace):
    wordrace("bench", "ada", *EXEC, "--answers", "answers.txt#header=no", "-o", "table.csv")
    table = csv.DictReader(Path("table.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["score"]) for row in table] == [1, 1]


@pytest.mark.parametrize("bot", [["ada/bot.py"], EXEC], ids=["file", "program"])
def test_on_a_server(wordrace, bot):
    assert "CRANE  solved in 1" in wordrace("bot", *bot, "--solo", "--word", "crane")


def test_a_wrapper_that_fails_is_no_forfeit_on_a_server(wordrace, write):
    command = shlex.join([sys.executable, write("raise SystemExit(125)")])
    output = wordrace("bot", "--exec", command, "--solo", "--games", "3", "--forfeit", status=1)
    assert output.count("could not run its bot") == 1


async def test_a_program_that_loads_a_bot_keeps_its_own_folder(write, tmp_path):
    async with BotSpec.named(write("def guess(turn): ...", "ada/plain.py")).load():
        assert Path.cwd() == tmp_path
