import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.support.waiting import eventually
from wordrace_client import Client, Link
from wordrace_client.bots import BotSpec
from wordrace_client.bots.racing import engagements
from wordrace_client.bots.racing.runner import Runner

TEACHER = {"host_plays": False, "countdown": 0}


@pytest.fixture
async def ada(server):
    async with Client(server.url, name="Ada") as client:
        yield client


@pytest.fixture
def entrant(wordrace, ada):
    async def entrant(match, *flags, bot="frequency", status=0):
        link = (await ada.invitation(match.id, "match")).url
        running = asyncio.create_task(
            asyncio.to_thread(wordrace, "bot", bot, "--join", link, *flags, status=status)
        )
        await match.wait_for(lambda view: sum(not row.left for row in view.standings) == 2)
        return running

    return entrant


async def test_a_bot_stays_through_rounds_of_any_length_and_any_letters(ada, entrant):
    words = ["crane", "zzxqj", "abcdefghijklmn"]
    match = await ada.create_match(words=words, settings={"countdown": 0})
    running = await entrant(match, "--pace", "0", "--games", "3")
    async for game in match.rounds(ready=True):
        await game.resign()
    done = await running
    assert [word.upper() in done for word in words] == [True] * 3
    assert (
        f"The match is over, and this bot is 1st of 2 with {match.view.standings[0].points} "
        in done
    )


async def test_a_bot_that_stops_early_leaves_and_returns_to_its_points(ada, entrant):
    match = await ada.create_match(
        words=["crane"] * 5, settings={"countdown": 0, "max_guesses": 20}
    )
    for points in (2, 4):
        running = await entrant(match, "--pace", "0", "--games", "1")
        await match.next()
        await (await match.round()).resign()
        await running
        view = await match.wait_for(lambda view: view.standings[0].left)
        assert view.standings[0].points == points


CRASHES_ONCE = """
    moves = iter([0])
    def guess(turn):
        return 1 / 0 if next(moves, None) == 0 else "crane"
"""


async def test_with_forfeit_an_error_loses_only_its_round(ada, entrant, write):
    match = await ada.create_match(words=["crane"] * 3, settings={"countdown": 0})
    running = await entrant(
        match, "--pace", "0", "--forfeit", "--games", "3", bot=write(CRASHES_ONCE)
    )
    async for game in match.rounds(ready=True):
        await game.resign()
    output = await running
    assert "raised ZeroDivisionError" in output
    assert "this bot is 1st of 2 with 4 points.\n3 games: 2 solved" in output
    assert output.endswith("; 1 forfeited.\n")


async def test_without_forfeit_a_bot_says_that_it_has_left_and_how_to_return(ada, entrant, write):
    match = await ada.create_match(rounds=3, settings={"countdown": 0})
    running = await entrant(match, "--pace", "0", bot=write(CRASHES_ONCE), status=1)
    await match.next()
    await (await match.round()).resign()
    assert (await running).endswith(
        "This bot has left the match. The same command returns it to its points.\n"
        "With --forfeit, an error loses only its round.\n"
    )
    await match.wait_for(lambda view: any(row.left for row in view.standings))


@pytest.fixture
async def runs(server):
    """Runs a bot in this process, whose waits a test can shorten. Gives its task and its lines."""
    async with (
        BotSpec.named("frequency").load() as bot,
        Client(server.url, name="Bot", bot=True) as client,
    ):

        async def runs(match, link=None):
            said = []
            runner = Runner(client, bot, said.append, said.append, pace=0)
            running = asyncio.create_task(runner.join([Link(link or match.id)]))
            await match.wait_for(has_the_bot)
            return running, said

        yield runs


def has_the_bot(view):
    return any(row.bot and not row.left for row in view.standings)


async def give_up(match):
    async for game in match.rounds(ready=True):
        await game.resign()


async def test_a_kicked_bot_returns_when_readmitted_and_else_stops(ada, runs, monkeypatch):
    match = await ada.create_match(settings={"countdown": 0})
    running, said = await runs(match)
    bot = match.view.standings[1].id
    for begin in (match.join, match.next):
        await begin()
        await match.kick(bot)
        await match.readmit(bot)
        await match.wait_for(has_the_bot)
    monkeypatch.setattr(engagements, "STAY_SECONDS", 0.1)
    await match.kick(bot)
    await running
    assert said.count("The host has let this bot back in.") == 2
    assert "removed this bot" in said[-1]


async def test_a_bot_follows_people_who_play_again_and_never_asks_first(ada, runs, monkeypatch):
    first = await ada.create_match(rounds=1, settings={"countdown": 0})
    await first.end()
    second = await first.again()
    running, said = await runs(second, link=first.id)
    await give_up(second)
    await eventually(lambda: "in case they play again" in said[-1])
    assert second.view.again is None
    third = await second.again()
    await third.wait_for(has_the_bot)
    monkeypatch.setattr(engagements, "STAY_SECONDS", 0.1)
    await give_up(third)
    await running
    assert (third.view.status, third.view.round, third.view.again) == ("finished", 1, None)
    assert sum("The match is over" in line for line in said) == 2


async def test_a_bot_leaves_a_next_match_that_people_have_deserted(ada, runs, monkeypatch):
    first = await ada.create_match(settings={"countdown": 0})
    running, said = await runs(first)
    await first.end()
    second = await first.again()
    await second.wait_for(lambda view: any(row.bot and row.ready for row in view.standings))
    monkeypatch.setattr(engagements, "STAY_SECONDS", 0.1)
    await second.leave()
    await running
    assert said[-1] == "Everybody else has left."


@pytest.mark.long
async def test_a_knockout_of_100_bots_ends_with_one_winner(start_server, own_redis):
    """With the default limits, over two nodes."""
    nodes, failures = [start_server(**own_redis) for _ in range(2)], []
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(Client(nodes[0].url, name="Organiser"))
        match = await host.create_match(scoring="knockout", advance=0, settings=TEACHER)
        bot = await stack.enter_async_context(BotSpec.named("random").load())
        runners = []
        for number in range(100):
            client = Client(nodes[number % 2].url, name=f"Bot {number}", bot=True)
            runners.append(
                Runner(await stack.enter_async_context(client), bot, len, failures.append)
            )
        playing = asyncio.gather(*(runner.join([Link(match.id)]) for runner in runners))
        await match.wait_for(lambda view: len(view.standings) == 100)
        await match.next()
        await playing
        results = await host.results(match.id)
    assert (results.status, failures) == ("finished", [])
    assert [(row.place, row.out) for row in results.standings[:2]] == [(1, False), (2, True)]
    seated = [{player.id for player in round.players} for round in results.rounds]
    stayed = [{p.id for p in round.players if p.points} for round in results.rounds]
    assert (len(seated[0]), seated[1:], stayed[-1]) == (100, stayed[:-1], {results.standings[0].id})
    assert sum(runner.tally.games for runner in runners) == sum(map(len, seated))
