"""Nodes in this process, which hear no bells and tick only when they are told to."""

import asyncio
from unittest.mock import Mock

import pytest

from tests.support.waiting import eventually
from wordrace.protocol import Company, NewPlayer, Queue
from wordrace_server.services.caller import Caller
from wordrace_server.store.records import (
    PLACE,
    POOL,
    RATING,
    StoredRating,
)


async def arrive(node, skill=1500, bot=False, **wish):
    caller = Caller("home")
    await node.players.register(caller, NewPlayer("Ada", bot=bot))
    await node.store.write(lambda change: change.put(RATING, caller.id, StoredRating(skill, 250)))
    await node.quick_match.enter(caller, waiter := Mock(caller=caller), Queue(**wish))
    return waiter


async def game_of(waiter, *ticking):
    async def told():
        for node in ticking:
            await node.quick_match.tick()
        return waiter.matched.call_args

    await eventually(told, timeout=10)
    waiter.matched.assert_called_once()
    return waiter.matched.call_args.args[0]


@pytest.fixture
async def here(services):
    return await services(queue_patience=10_000)


@pytest.fixture
async def there(services):
    return await services(queue_patience=10_000)


async def test_an_arrival_and_a_tick_read_no_more_of_a_larger_crowd(here, traffic):
    async def cost(*numbers):
        await asyncio.gather(*(arrive(here, sign * 1000 * n) for n in numbers for sign in (1, -1)))
        await here.quick_match.tick()
        before = traffic["bytes"]
        waiter = await arrive(here)
        await here.quick_match.leave(waiter)
        await here.quick_match.tick()
        assert not waiter.matched.called
        return traffic["bytes"] - before

    small = await cost(*range(1, 16))
    assert await cost(*range(16, 150)) < 1.5 * small


async def test_the_tick_makes_up_for_lost_bells(here, there):
    ada, bob = await arrive(here), await arrive(there)
    assert await game_of(ada, here, there) == await game_of(bob, here, there)


async def test_a_player_who_leaves_before_the_rivals_node_confirms_is_not_matched(here, there):
    ada, bob = await arrive(here), await arrive(there)
    await there.quick_match.leave(bob)
    await here.quick_match.tick()
    cy = await arrive(here)
    assert await game_of(ada) == await game_of(cy)
    assert not bob.matched.called


async def test_the_players_of_a_dead_node_are_cleared_away_and_are_no_company(here, there):
    there.heartbeat.node = "1-dead"
    dead = [await arrive(there, skill) for skill in range(900, 2200, 200)]
    ada = await arrive(here, 2100)

    async def gone():
        return not await here.store.existing(PLACE, [waiter.caller.id for waiter in dead])

    await eventually(gone)
    await here.quick_match.tick()
    assert await POOL.scores(here.store, "people-en") == {ada.caller.id: 2100}
    assert not any(waiter.matched.called for waiter in (ada, *dead))
    ada.accompanied.assert_called_once_with(Company(people=False, bots=False))


async def test_a_place_that_has_expired_is_stored_again(here, there):
    ada = await arrive(here)
    await here.store.call(PLACE, ada.caller.id, "DEL")
    bob = await arrive(there)
    assert await game_of(ada, here, there) == await game_of(bob, here, there)


async def test_a_bot_finds_the_one_person_who_will_meet_it(services, here):
    ada = await arrive(here, 5000, bots=True)
    for skill in (2000, 3000, 4000):
        await arrive(here, skill)
    hasty = await services(queue_patience=0.001)
    bot = await arrive(hasty, bot=True)
    assert await game_of(ada, hasty, here) == await game_of(bot, hasty)
