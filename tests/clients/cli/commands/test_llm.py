"""`--llm`, on `bench` and on `bot`."""

import asyncio
import csv
import io
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support.model_endpoint import KEY, model_endpoint, says
from wordrace.rules import Options
from wordrace_client import Client

SETTINGS = ("--llm-max-tokens", "50", "--llm-temperature", "0.5", "--llm-seed", "7")


@pytest.fixture
def endpoint(monkeypatch):
    with model_endpoint(monkeypatch) as server:
        yield server


@pytest.fixture
def bench(wordrace, tmp_path, monkeypatch):
    """Three games, whose answer is always crane."""
    monkeypatch.chdir(tmp_path)
    Path("one.txt").write_text("crane\n")
    plan = ("--answers", "one.txt", "--draw", "3", "--forfeit")
    return lambda *more, **how: wordrace("bench", "--llm", "tiny", *plan, *more, **how)


def test_every_report_and_the_transcript_have_the_model_its_settings_and_tokens(bench, endpoint):
    endpoint.script += [says("slate or", "length"), "GUESS: crane", says("crane", usage=None)]
    run = (*SETTINGS, "--transcript", "run.jsonl")
    report = " ".join(bench(*run).split())
    served = f"tiny-v2 at {endpoint.url}"
    line = (
        f"tiny: token limit 50, temperature 0.5, seed 7; 3 replies from {served};"
        " 200 tokens in and 6 out; 1 without a count of tokens; 1 cut off by the token limit;"
        " 1 not in the form asked for"
    )
    assert line in report
    assert "s a guess" not in report
    assert line in bench(*run, "--markdown").replace("\\", "")
    sampling = {"max_tokens": 50, "temperature": 0.5, "seed": 7}
    used = {"replies": 3, "input_tokens": 200, "output_tokens": 6, "answered_by": [served]}
    used |= {"uncounted": 1, "cut_off": 1, "malformed": 1}
    assert json.loads(bench(*run, "--json").splitlines()[-1])["llm"] == sampling | used
    for _ in ("new", "over its own file"):
        bench(*run, "-o", "table.csv")
    (row,) = csv.DictReader(io.StringIO(Path("table.csv").read_text("utf-8-sig")))
    assert (row["llm_seed"], row["llm_input_tokens"]) == ("7", "200")
    turn = json.loads(Path("run.jsonl").read_text().splitlines()[1])
    assert (turn["bot"], turn["sampling"], turn["usage"]["output_tokens"]) == ("tiny", sampling, 3)
    assert KEY not in Path("run.jsonl").read_text()
    assert len(endpoint.asked) == 3


@pytest.mark.parametrize("transcript", [("--transcript", "run.jsonl"), ()])
def test_a_failing_endpoint_stops_the_run_which_goes_on_without_a_loss(bench, endpoint, transcript):
    endpoint.script += ["crane"]
    stopped = bench(*transcript, status=1)
    assert "503 Service Unavailable" in stopped
    assert "Rank" not in stopped
    transcript = transcript or shlex.split(stopped.partition("To go on, add: ")[2])
    endpoint.script += ["crane"] * 2
    result = json.loads(bench(*transcript, "--llm-timeout", "99", "--json").splitlines()[-1])
    assert (result["score"], result["solved"], result["llm"]["replies"]) == (1, 3, 3)


def test_a_run_that_ends_or_played_nothing_leaves_no_file(bench, endpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDRACE_HOME", str(tmp_path / "home"))
    assert "--transcript" not in bench(status=1)
    endpoint.script += ["crane"] * 3
    bench()
    assert not list((tmp_path / "home/cache/transcripts").iterdir())


def test_a_transcript_keeps_models_apart_and_refuses_other_settings(bench, endpoint):
    endpoint.script += ["crane"] * 3 + ["wrong"] * 3
    bench("--transcript", "run.jsonl")
    refusal = bench("--transcript", "run.jsonl", "--llm-seed", "1", status=1)
    assert "--llm-seed of tiny was not given and is now 1" in refusal
    lines = bench("--transcript", "run.jsonl", "--llm", "big", "--json").splitlines()[-2:]
    assert [(r["bot"], r["solved"]) for r in map(json.loads, lines)] == [("tiny", 3), ("big", 0)]


def test_a_model_s_setting_needs_a_model(wordrace):
    assert "--llm-seed needs --llm" in wordrace("bench", "random", "--llm-seed", "0", status=2)


@pytest.mark.parametrize("where", [("--solo",), ("--against", "random")])
def test_on_a_server_a_failing_endpoint_leaves_the_game_open(wordrace, endpoint, where):
    command = ("bot", "--llm", "lab/tiny-2.5", *SETTINGS, *where, "--max-guesses", "2", "--forfeit")
    endpoint.script += ["OK", "mummy"]
    stopped = wordrace(*command, status=1)
    assert "has not resigned" in stopped
    (game,) = re.findall(r"Error in game (\w+): .* 503 Service Unavailable", stopped)
    endpoint.script += ["OK", "fuzzy"]
    resumed = wordrace(*command)
    assert re.search(rf"{game} .*: mummy fuzzy", resumed)
    assert "token limit 50, temperature 0.5, seed 7; 2 replies from tiny-v2" in resumed


def test_a_model_that_cannot_be_asked_begins_no_game(wordrace, endpoint):
    endpoint.script += [(401, {"error": KEY}, {})]
    printed = wordrace("bot", "--llm", "tiny", "--queue", status=1)
    assert printed.endswith("answered 401 Unauthorized. Check LLM_API_KEY\n")
    assert "ladder" not in printed


async def test_a_match_keeps_the_seat_of_a_model_whose_endpoint_failed(wordrace, endpoint, server):
    async with Client(server.url, name="Ada") as ada:
        match = await ada.create_match(words=["crane"], settings=Options(countdown=0))
        command = ("bot", "--llm", "tiny", "--join", match.id, "--pace", "0", "--games", "1")
        endpoint.script += ["OK", "trace"]
        bot = asyncio.create_task(asyncio.to_thread(wordrace, *command, status=1))
        await match.wait_for(lambda view: len(view.standings) == 2)
        async for game in match.rounds(ready=True):
            assert "has not resigned" in await bot
            endpoint.script += ["OK", "crane"]
            bot = asyncio.create_task(asyncio.to_thread(wordrace, *command))
            await game.wait_for(lambda view: view.rivals[0].status == "solved")
            await game.guess("crane")
        assert "solved in 2: trace crane" in await bot
