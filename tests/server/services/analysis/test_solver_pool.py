"""The real solver, asked by somebody who wants a lot of it and by somebody who wants little."""

import asyncio

import pytest

from tests.support.waiting import eventually
from wordrace.protocol import AddBot, Guess, Start
from wordrace.refusals import RateLimited
from wordrace.rules import Options
from wordrace_server.services.caller import Caller


async def play(node, caller, *commands, **options):
    live, _ = await node.create_game(caller, Options(word="crane", **options))
    for command, *fields in commands:
        await node.games.act(caller, live, command(live.id, *fields))
    return live


@pytest.mark.parametrize("greedy", ["player", "address", "stranger"])
async def test_reviews_take_turns(services, players, greedy):
    node, done = await services(), []
    ada, *others = await players(node, 31)
    askers = {"player": others[:1] * 30, "address": others, "stranger": [Caller("home")] * 30}
    ada.address = "elsewhere" if greedy == "address" else "home"
    games = [await play(node, ada, (Guess, "crane")) for _ in range(31)]

    async def review(caller, live):
        await node.reviews.review(caller, live.id)
        done.append(caller)

    asks = map(review, [*askers[greedy], ada], games)
    results = await asyncio.gather(*asks, return_exceptions=True)
    assert done.index(ada) <= 2
    assert {type(result) for result in results} == {type(None), RateLimited}


async def test_house_bots_take_turns_by_host(services, players, monkeypatch):
    node, hosts, go_on = await services(house_pace=0), [], asyncio.Event()
    hog, ada = await players(node, 2)
    pool = node.house_bots.solver
    run, solve = pool.run, pool._run

    async def noted(owners, *arguments, **named):
        word = await run(owners, *arguments, **named)
        hosts.append(owners[0])
        return word

    async def held_back(*arguments):
        await go_on.wait()
        return await solve(*arguments)

    monkeypatch.setattr(pool, "run", noted)
    monkeypatch.setattr(pool, "_run", held_back)
    for host in [hog] * 80 + [ada]:
        await play(node, host, (AddBot, "random"), (Start,), mode="race", countdown=0)
    await eventually(lambda: pool._turns.queued[ada.id])
    go_on.set()
    await eventually(lambda: ada.id in hosts)
    assert hosts.index(ada.id) <= 2
