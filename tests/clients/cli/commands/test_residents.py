"""`wordrace bot --serve`, and the commands that name a resident."""

import asyncio
import re
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import pytest

from tests.support.panes import Pane
from tests.support.programs import REPOSITORY, need
from tests.support.servers import environment
from tests.support.servers import wordrace as run
from tests.support.waiting import eventually
from wordrace_client import Client
from wordrace_client.bots.racing.statistics import Tally
from wordrace_client.terminal.session import opening


@pytest.fixture
def running(tmp_path):
    """Starts a program that is killed after the test. `said()` gives its output so far."""

    def start(*command):
        log = Path(tmp_path, f"{len(list(tmp_path.glob('*.log')))}.log")
        with log.open("w") as output:
            env = environment(tmp_path / "home")
            process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
        stack.enter_context(process)
        stack.callback(process.kill)
        process.said = log.read_text
        return process

    with ExitStack() as stack:
        yield start


@pytest.fixture
def bot(running):
    command = [sys.executable, "-m", "wordrace_cli", "bot", "--pace", "0"]
    return lambda server, *words: running(*command, *words, "--server", server.url)


@pytest.fixture
async def player(server):
    async with AsyncExitStack() as stack:
        yield lambda name, at=server, **more: stack.enter_async_context(
            Client(at.url, name=name, **more)
        )


@pytest.fixture
def resident(player):
    """One that takes its seats, but does not play."""

    async def serve(name):
        await (client := await player(name, bot=True)).serve()
        return client

    return serve


@pytest.fixture
def command(wordrace):
    return lambda *words, **more: asyncio.to_thread(wordrace, *words, **more)


async def online(client, *names):
    async def listed():
        residents = {bot.name: bot for bot in await client.bots() if not bot.house}
        return residents if residents.keys() >= set(names) else None

    return await eventually(listed, 90)


async def is_free(client, id):
    return not (await client.bot(id)).busy


def rivals_solved(view):
    return view.rivals and all(rival.status == "solved" for rival in view.rivals)


@pytest.mark.slow
@pytest.mark.timeout(300)
async def test_five_residents_outlast_a_restart_of_both_nodes_and_are_seated_from_either(
    start_server, own_redis, bot, running, player, tmux
):
    nodes = [start_server(**own_redis) for _ in range(2)]
    names = ["Ash", "Birch", "Cedar", "Elm", "Raw"]
    node = [need("node"), "--experimental-websocket", "--no-warnings"]
    bots = [bot(nodes[n % 2], "frequency", "--serve", "--name", names[n]) for n in range(4)]
    bots.append(running(*node, REPOSITORY / "examples/raw-bot.mjs", nodes[0].url))
    hosts = [await player(name, at) for name, at in zip(("Ada", "Bob"), nodes, strict=True)]
    ids = {name: bot.id for name, bot in (await online(hosts[0], *names)).items()}

    for each in nodes:
        await asyncio.to_thread(each.stop)
    await eventually(lambda: all("Reconnecting" in bot.said() for bot in bots[:4]))
    await asyncio.gather(*(asyncio.to_thread(each.start) for each in nodes))

    for host in hosts:
        assert {name: bot.id for name, bot in (await online(host, *names)).items()} == ids
        race = await host.create(mode="race", seats=6, word="crane", countdown=0, max_guesses=20)
        for id in ids.values():
            await race.add_bot(id)
        await race.ready()
        assert [rival.name for rival in (await race.wait_for(rivals_solved)).rivals] == list(ids)
        await race.resign()

    eve = Pane(tmux, "Eve", "race", "--word", "crane", "--countdown", "0", "--server", nodes[1].url)
    eve.sees("Send this link")
    eve.press("b")
    shown = eve.sees("Add a bot", "Expert (house bot", *(f"{name} (resident)" for name in names))
    place = re.findall(r"(\w+) \((?:house bot|resident)", shown).index("Raw")
    eve.press(*["Down"] * place, "Enter")
    eve.sees("Raw (bot) ready")
    eve.press("Enter")
    eve.sees("Raw found it")
    assert [bot.poll() for bot in bots] == [None] * 5
    assert f"/b/{ids['Ash']}\n" in bots[0].said()


@pytest.mark.slow
async def test_a_bot_waits_for_its_server_climbs_the_ladder_and_plays_a_hosts_match(
    start_server, bot, player
):
    (server := start_server()).stop()
    robo = bot(server, "frequency", "--serve", "--queue", "--parallel", "2", "--name", "Robo")
    await eventually(lambda: "Waiting for the server" in robo.said())
    ada = await player("Ada", server.start())
    id = (await online(ada, "Robo"))["Robo"].id
    match = await ada.create_match(words=["crane", "brave"], settings={"countdown": 0})
    await match.add_bot(id)
    async for game in match.rounds(ready=True):
        await game.wait_for(rivals_solved)
        await game.resign()
    assert match.view.standings[0].id == id

    async def rated():
        return (await ada.bot(id)).games

    await eventually(rated)
    lobby = await ada.create(mode="race")
    await lobby.add_bot(id)
    await eventually(lambda: f"{lobby.id}  has a seat" in robo.said())
    robo.terminate()
    await eventually(lambda: not lobby.view.rivals)
    assert await asyncio.to_thread(robo.wait, 30) == 0


@pytest.mark.slow
async def test_at_a_limit_the_wait_is_said_once_and_a_queueing_bot_stays(start_server, bot):
    server = start_server(rate_limits=True, limit_address_boards=4)
    solo = bot(server, "frequency", "--solo", "--games", "20")
    assert await asyncio.to_thread(solo.wait, 60) == 1
    assert re.search(r"Error: Too many games [^.]*\. Try again in \d+ s\n$", solo.said())
    queueing = bot(server, "frequency", "--queue")
    await eventually(lambda: "so it rests for" in queueing.said(), 60)
    assert queueing.poll() is None


async def test_a_resident_is_named_in_any_case_or_by_its_link(resident, server, tmp_path):
    async def piped(*words, typed):
        here = {"home": tmp_path, "server": server.url}
        return (await asyncio.to_thread(run, *words, input=typed, **here)).stdout

    link = f"{server.url}/b/{(await resident('Ørsted')).player_id}"
    assert "Ørsted (bot)" in await piped("match", "--bot", "øRSTED", typed="/end\n")
    assert "Ørsted (bot)" in await piped("race", "--bot", link, "--seats", "3", typed="/leave\n")
    output = await piped("race", "--seats", "3", typed="/bot\n/bot ørsted\n/leave\n")
    assert "Ørsted (resident)" in output and "Ørsted (bot)" in output


@pytest.mark.parametrize(
    "words", [("race", "--bot"), ("match", "--bot"), ("bot", "random", "--against")], ids=" ".join
)
async def test_one_that_cannot_come_is_refused_in_a_sentence(resident, player, command, words):
    async def refusal(name):
        [line] = (await command(*words, name, status=1)).splitlines()
        return line

    busy, gone, *twins = [await resident(name) for name in ("Busy", "Gone", "Twin", "twin")]
    await (await (await player("Bob")).create(mode="race")).add_bot(busy.player_id)
    await gone.close()

    async def is_offline():
        return not (await busy.bot(gone.player_id)).online

    await eventually(is_offline)
    assert await refusal("busy") == "Error: Busy is busy with other games. Try again soon"
    assert await refusal(gone.player_id) == "Error: Gone is not online now"
    assert 'No bot called "Gone" is online. This server has Random' in await refusal("Gone")
    ambiguous = await refusal("twin")
    assert "2 bots are called" in ambiguous and all(twin.player_id in ambiguous for twin in twins)
    for client in (busy, *twins):
        await client.close()


async def test_a_number_in_a_bots_own_name_makes_no_namesake(resident):
    first, _ = await resident("Mark"), await resident("Mark 2")
    [found] = await opening.find_bots(await resident("Judge"), ["mark"])
    assert found.id == first.player_id


@pytest.mark.parametrize("kind", ["race", "match"])
async def test_one_that_is_taken_at_the_last_moment_leaves_no_lobby(
    resident, player, command, monkeypatch, kind
):
    monkeypatch.setattr(opening, "require_free", lambda bots: None)
    free, busy = await resident("Free"), await resident("Taken")
    seats = await free.serve()
    await (await (await player("Bob")).create(mode="race")).add_bot(busy.player_id)
    named = ["--bot", "random", "--bot", free.player_id, "--bot", busy.player_id]
    assert "is busy" in await command(kind, *named, status=1)
    await eventually(lambda: is_free(free, free.player_id))
    await seats.wait_for(lambda engagements: not engagements)
    assert "Resum" not in await command(kind)


@pytest.mark.parametrize(
    ("win", "mine", "ending"),
    [
        ("first", ["crane"], ", because the first to solve wins and Bob was faster"),
        ("fewest", ["slate", "crane"], ", because time breaks a tie and Bob was faster"),
        ("first", ["slate", "trace", "crane"], ""),
    ],
)
async def test_a_result_says_why_a_bot_lost_where_the_guesses_do_not(player, win, mine, ending):
    his = await (await player("Bob")).create(mode="race", word="crane", countdown=0, win=win)
    race = await (await player("Robo", bot=True)).join(his.id)
    await his.ready()
    await race.ready()
    await his.started()
    for word in ("slate", "crane"):
        await his.guess(word)
    await asyncio.sleep(0.002)  # so that the two solves are not in one millisecond
    for word in mine:
        await race.guess(word)
    assert Tally().add(await race.finished()).endswith(f"Lost (Bob solved in 2){ending}")
