"""Ten bot processes at one address play a match over two nodes, with the default limits.

Each bot's play is fixed, so the words alone say what the table must be.
"""

import asyncio
import subprocess
import time
from collections import Counter, defaultdict

import httpx
import pytest

from tests.support.servers import WORDRACE, environment
from wordrace.words import shipped
from wordrace_client import Client

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]

SETTINGS = {"host_plays": False, "countdown": 0, "win": "fewest_tied", "rivals": "count"}
BOTS = range(10)
CRASHER, STAMMERER = 2, 4
SOURCE = f"""
def guess(turn):
    if NUMBER == {CRASHER} and len(turn.rows) == 3:
        raise ValueError("too hard")
    if NUMBER == {STAMMERER} and not turn.refused:
        return "zzzzz"
    return turn.candidates[len(turn.candidates) * NUMBER // 10]
"""


def marks(guess, answer):
    spare = Counter(
        hidden for letter, hidden in zip(guess, answer, strict=True) if letter != hidden
    )
    found = ""
    for letter, hidden in zip(guess, answer, strict=True):
        spare[letter] -= letter != hidden
        found += "G" if letter == hidden else "Y" if spare[letter] >= 0 else "B"
    return found


def guesses_needed(number, words, row=1):
    """For each of `words` that the bot solves, the row in which it does."""
    if row > (3 if number == CRASHER else 6):
        return {}
    guess, groups = words[len(words) * number // 10], defaultdict(list)
    for word in words:
        groups[marks(guess, word)].append(word)
    del groups["GGGGG"]
    needed = {guess: row}
    for group in groups.values():
        needed |= guesses_needed(number, group, row + 1)
    return needed


def expected_points(words):
    points = dict.fromkeys(BOTS, 0)
    solved = [guesses_needed(number, sorted(shipped("en", 5).answers)) for number in BOTS]
    for word in words:
        needed = [rows.get(word, 99) for rows in solved]
        for number, own in enumerate(needed):
            points[number] += (own < 99) + sum(other > own for other in needed)
    return {f"bot{number}": total for number, total in points.items()}


@pytest.fixture
def enter(tmp_path):
    started = []

    def enter(number, link):
        path = tmp_path / f"bot{number}.py"
        path.write_text(f"NUMBER = {number}{SOURCE}")
        command = [*WORDRACE, "bot", path, "--join", link, "--forfeit", "--retries", "1"]
        with path.with_suffix(".log").open("a") as log:
            bot = subprocess.Popen(command, env=environment(tmp_path), stdout=log, stderr=log)
        started.append(bot)
        return bot

    yield enter
    for bot in started:
        bot.kill()
        bot.wait()


@pytest.mark.parametrize(
    ("rounds", "faults"),
    [(12, True), pytest.param(500, False, marks=pytest.mark.long)],
)
async def test_the_table_is_right(start_server, own_redis, enter, rounds, faults):
    # A round waits for a bot until it is away, and a busy machine may be slow to restart one.
    settings = own_redis | {"rate_limits": "on", "away_seconds": 200}
    nodes = [start_server(wait=False, **settings) for _ in range(2)]
    for node in nodes:
        node.wait_until_ready()
    async with Client(nodes[0].url, name="Organiser") as organiser:
        match = await organiser.create_match(rounds=rounds, advance=0, settings=SETTINGS)
        links = [f"{nodes[number % 2].url}/m/{match.id}" for number in BOTS]
        bots = [enter(number, links[number]) for number in BOTS]
        await match.wait_for(lambda view: len(view.standings) == len(BOTS))
        began = time.monotonic()
        await match.next()
        if faults:
            await match.wait_for(lambda view: view.round >= rounds // 4)
            bots[0].kill()
            nodes[1].kill()
            assert (await organiser.results(match.id)).status != "finished"
            bots[0] = enter(0, links[0])
            await asyncio.to_thread(nodes[1].start)
        await match.finished()
        print(f"{rounds} rounds in {time.monotonic() - began:.1f} s")
        results = await organiser.results(match.id)
    assert [bot.wait(60) for bot in bots] == [0] * len(BOTS)
    assert len(results.rounds) == rounds
    table = {row.name: row.points for row in results.standings}
    assert table == expected_points(round.word for round in results.rounds)
    async with httpx.AsyncClient(trust_env=False) as http:
        for node in nodes:
            metrics = (await http.get(f"{node.url}/metrics")).text
            assert "wordrace_guesses_total" in metrics
            assert 'code="rate_limited"' not in metrics
