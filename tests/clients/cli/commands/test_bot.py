import asyncio
import json
import re
import shlex
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from tests.support.programs import need
from tests.support.relay import Relay
from tests.support.servers import wordrace as run
from tests.support.waiting import eventually, until
from wordrace_client import Client
from wordrace_client.bots.racing import engagements

EXAMPLES = Path(__file__).parents[4] / "examples"
OFFLINE = sorted(EXAMPLES.glob("*bot.py"))
FIRST = str(EXAMPLES / "first_bot.py")


@pytest.fixture
def write(tmp_path):
    def write(source):
        (tmp_path / "mybot.py").write_text(source)
        return str(tmp_path / "mybot.py")

    return write


@pytest.fixture
async def ada(server):
    async with Client(server.url, name="Ada") as client:
        yield client


@pytest.fixture
def beside(wordrace):
    """Run a command while the test plays against it."""
    return lambda *words, **more: asyncio.create_task(asyncio.to_thread(wordrace, *words, **more))


@asynccontextmanager
async def process(*command):
    running = await asyncio.create_subprocess_exec(
        *command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    try:
        yield running
    finally:
        with suppress(ProcessLookupError):
            running.kill()
        await running.communicate()


async def race_for(ada, **settings):
    race = await ada.create(**{"mode": "race", "countdown": 0, "word": "crane"} | settings)
    await race.ready()
    return race


def rival_is(status):
    return lambda view: view.rivals and view.rivals[0].status == status


@pytest.mark.parametrize("example", OFFLINE, ids=lambda path: path.name)
def test_each_python_example_races_a_house_bot(wordrace, example):
    bot = [str(example)]
    if example.name.startswith("exec"):
        bot = ["--exec", shlex.join([sys.executable, str(example)])]
    output = wordrace("bot", *bot, "--against", "frequency", "--word", "crane", "--hard")
    assert re.search(r"CRANE  solved in \d: .*crane\. (Won|Drawn|Lost) \(Frequency ", output)


def test_the_guides_bots_play(wordrace, write):
    guide = (EXAMPLES.parent / "docs" / "bots.md").read_text(encoding="utf-8")
    bots = [code for code in re.findall(r"```python\n(.*?)```", guide, re.S) if "def guess" in code]
    assert len(bots) >= 2
    for code in bots:
        assert "CRANE  solved" in wordrace("bot", write(code), "--solo", "--word", "crane")


def test_the_guides_node_bot_plays(wordrace, tmp_path):
    guide = (EXAMPLES.parent / "docs" / "bots.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```js\n(.*?)```", guide, re.S)
    (file := tmp_path / "bot.mjs").write_text(code)
    command = shlex.join([str(need("node")), str(file)])
    assert "CRANE  solved" in wordrace("bot", "--exec", command, "--solo", "--word", "crane")


async def test_the_node_example_races_through_a_reconnect(server, ada):
    node = [need("node"), "--experimental-websocket", "--no-warnings"]
    race = await race_for(ada, seats=3)
    async with (
        Relay(server.url) as relay,
        process(*node, EXAMPLES / "raw-bot.mjs", f"{relay.url}/g/{race.id}") as bot,
    ):
        await race.wait_for(lambda view: view.rivals and view.rivals[0].ready)
        relay.cut()
        await race.start()
        await race.guess("slate")
        await race.wait_for(rival_is("solved"))
        await race.guess("crane")
        assert (await bot.communicate())[0].startswith(b"The word was crane: solved")
    words = [row.word for row in race.view.rivals[0].rows]
    assert (bot.returncode, relay.sockets_opened, len(set(words))) == (0, 2, len(words))


async def test_the_node_example_plays_a_match(server, ada):
    node = [need("node"), "--experimental-websocket", "--no-warnings"]
    settings = {"countdown": 0, "max_guesses": 20}
    match = await ada.create_match(words=["crane", "planet", "brave"], settings=settings)
    async with process(*node, EXAMPLES / "raw-bot.mjs", f"{server.url}/m/{match.id}") as bot:
        async for game in match.rounds(ready=True):
            await game.resign()
        assert (await bot.communicate())[0] == b"The match is over: place 1 with 6 points\n"


async def test_a_bot_takes_a_rematch_and_goes_when_it_is_alone(ada, beside, monkeypatch):
    monkeypatch.setattr(engagements, "ALONE_SECONDS", 0.5)
    race = await race_for(ada)
    bot = beside("bot", FIRST, "--join", race.id, "--pace", "0")
    await race.wait_for(rival_is("solved"))
    assert (await race.resign()).rematch is None
    again = await race.rematch()
    await again.ready()
    await again.started()
    await again.resign()
    await again.finished()
    await ada.close()
    output = await bot
    assert "Everybody else has left" in output
    assert "2 games:" in output
    assert (race.view.rivals[0].name, race.view.rivals[0].bot) == ("first_bot", True)


async def test_the_pace_is_human_only_while_a_person_plays(ada, beside, write):
    race = await race_for(ada, clock=600)
    quick = await race_for(ada, clock=12)
    path = write("def guess(turn):\n    return 'crane'\n")
    bot = beside("bot", path, "--join", race.id, "--join", quick.id, "--games", "2")
    # A 12 s clock allows a pace of 1 s, and an opener takes at least three tenths of that.
    assert (await quick.wait_for(rival_is("solved"))).rivals[0].rows[0].ms >= 300
    assert all(row.ms >= 3000 for row in race.view.rivals[0].rows)
    await quick.resign()
    await race.resign()
    assert "2 games: 2 solved" in await bot


@pytest.mark.parametrize(
    ("move", "report"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero"),
        ("'zzzzz'", "played 'zzzzz': Not in word list"),
        ("None", "returned None, not a word"),
        ("__import__('time').sleep(5)", "gave no word within 1 s"),
    ],
)
async def test_a_broken_bot_is_reported_with_its_position_and_resigns(
    ada, beside, write, move, report
):
    path = write(f"def guess(turn):\n    return {move} if turn.rows else 'trace'\n")
    race = await race_for(ada)
    arguments = ["--join", race.id, "--pace", "0", "--time-limit", "1"]
    assert f"{report} (guess 2 after trace:BGGYG)" in await beside(
        "bot", path, *arguments, status=1
    )
    await race.wait_for(rival_is("resigned"))


def test_refused_words_are_asked_again_and_counted(wordrace, write):
    path = write("def guess(turn): return ['zzzzz', 'cat', 'crane'][len(turn.refused)]")
    solo = ["bot", path, "--solo", "--word", "crane", "--games", "2"]
    output = wordrace(*solo, "--retries", "2")
    assert output.count("solved in 1: crane, 2 words refused\n") == 2
    assert output.endswith("on average; 4 words refused.\n")
    output = wordrace(*solo, "--retries", "1", status=1)
    assert "played 'cat': Guess must have 5 letters" in output
    assert "2 words refused" in output
    assert "word refused" not in wordrace(*solo, status=1)


def test_with_forfeit_only_five_timeouts_in_a_row_stop_a_bot(wordrace, write):
    path = write(
        "import asyncio\n"
        "plan = iter('TTTTC' + 'TTTTT' + 'C')\n"
        "async def guess(turn):\n"
        "    await asyncio.sleep(600) if next(plan) == 'T' else 1 / 0\n"
    )
    flags = ["--solo", "--games", "20", "--forfeit", "--time-limit", "0.1"]
    output = wordrace("bot", path, *flags, status=1)
    assert output.count("gave no word") == 9
    assert output.endswith("in a row, so it stops.\n9 games: 0 solved; 9 forfeited.\n")


@pytest.mark.slow
def test_a_bot_does_not_wait_for_a_house_bots_human_pace(start_server, tmp_path):
    """At this pace, the house bot's opener alone would outlast the patience of `run`."""
    server = start_server(house_pace=300)
    flags = ["--against", "frequency", "--pace", "0", "--clock", "3600", "--server", server.url]
    done = run("bot", FIRST, *flags, "--word", "crane", home=tmp_path)
    assert "(Frequency solved in" in done.stdout


async def test_a_bot_that_cannot_load_takes_no_seat(ada, beside, write):
    race = await race_for(ada)
    assert "SyntaxError" in await beside("bot", write("def"), "--join", race.id, status=1)
    assert (await ada.rest.view(race.id)).version == race.view.version


async def test_the_clock_ends_a_game_while_the_bot_still_thinks(ada, beside, write):
    path = write("import asyncio\nasync def guess(turn):\n    await asyncio.sleep(600)\n")
    race = await race_for(ada, clock=1)
    assert "CRANE  failed" in await beside("bot", path, "--join", race.id, "--games", "1")


def test_games_are_played_at_once(wordrace, write):
    path = write(
        "import threading\n"
        "all_three = threading.Barrier(3, timeout=20)\n"
        "def guess(turn):\n"
        "    all_three.wait()\n"
        "    return 'crane'\n"
    )
    output = wordrace("bot", path, "--solo", "--word", "crane", "--games", "6", "--parallel", "3")
    assert output.endswith("6 games: 6 solved, in 1.00 guesses on average.\n")


def test_a_bot_keeps_its_own_rating_between_runs(wordrace):
    def rated_games():
        entries = json.loads(wordrace("leaderboard", "bots", "--json"))["provisional"]
        return [entry["games"] for entry in entries if entry["name"] == "Climber"]

    for runs in (1, 2):
        wordrace("bot", FIRST, "--queue", "--games", "1", "--name", "Climber")
        until(lambda runs=runs: rated_games() == [runs])
    assert json.loads(wordrace("stats", "--json"))["played"] == 0


async def test_with_no_mode_it_hosts_and_ctrl_c_keeps_nobody_waiting(wordrace, ada):
    async with process(sys.executable, "-m", "wordrace_cli", "bot", FIRST) as bot:
        link = (await bot.stdout.readline()).decode().split()[-1]
        race = await ada.join(link)
        await race.ready()
        await eventually(lambda: race.view.status != "lobby")
        bot.send_signal(signal.SIGINT)
        assert (await bot.communicate())[0].endswith(b"Stopped.\n")
    assert bot.returncode == 130
    await race.wait_for(rival_is("resigned"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name one bot"),
        (["random", "--solo", "--queue"], "only one of"),
        (["random", "--queue", "--hard"], "--hard does not go with"),
        (["random", "--serve", "--solo"], "Only --queue goes with --serve"),
        (["random", "--serve", "--games", "3"], "--games does not go with --serve"),
        (["random", "--pace", "nan"], "number of seconds"),
        (["random", "--join", "localhost/a/g/K7", "--join", "localhost/b/g/K8"], "one server"),
    ],
)
def test_options_that_do_not_fit_are_refused(wordrace, arguments, cause):
    assert cause in wordrace("bot", *arguments, status=2)


async def test_a_bot_returns_to_a_race_when_readmitted_and_else_stops(ada, beside):
    race = await ada.create(mode="race", seats=3)
    bot = beside("bot", FIRST, "--join", race.id)
    [seat] = (await race.wait_for(lambda view: view.rivals and view.rivals[0].ready)).rivals
    await race.kick(seat.id)
    await race.readmit(seat.id)
    await race.wait_for(lambda view: view.rivals and view.rivals[0].ready)
    await race.kick(seat.id)
    await race.add_bot("random")
    await race.start()
    output = await bot
    assert "let this bot back in" in output
    assert "which the host has removed" in output


def test_the_hint_leads_to_the_ladder_that_the_bot_is_on(wordrace, server):
    printed = wordrace("bot", FIRST, "--queue", "--games", "1", "--name", "Hinted")
    assert f"wordrace leaderboard bots --server {server.url}\n" in printed
