import asyncio

import pytest

from tests.support.relay import Relay
from tests.support.waiting import eventually
from wordrace_client import Closed


async def games_of(player, client):
    return (await player(token=client.identity.token)).unfinished


async def test_a_place_in_the_queue_outlasts_a_reconnect(player, relay):
    ada, bob = await player("Ada", relay.url), await player("Bob")
    ticket = await ada.queue()
    relay.cut()
    await eventually(lambda: relay.sockets_opened == 2 and ada.state == "connected")
    hers, his = await asyncio.gather(ticket.match(), bob.quick_match())
    assert hers.id == his.id


async def test_a_match_whose_news_was_lost_is_found_and_is_the_only_one(player, relay):
    ada, bob = await player("Ada", relay.url), await player("Bob")
    older = await ada.rest.create()
    ticket = await ada.queue()
    relay.lose_replies()
    his = await bob.quick_match()
    relay.cut()
    assert (await ticket.match()).id == his.id

    # Had Ada queued again, the next to come would meet her, and not be offered a bot.
    waiting = await (await player("Cy")).queue()
    assert await waiting.offered() is not None
    assert await games_of(player, ada) == [older.id, his.id]
    assert await waiting.cancel() is None
    with pytest.raises(Closed):
        await waiting.match()


async def test_accepting_a_house_bot_makes_one_game_though_the_reply_is_lost(player, relay):
    ada = await player("Ada", relay.url)
    ticket = await ada.queue()
    relay.lose_replies(b'"quick":true')
    accepting = asyncio.create_task(ticket.accept("random"))
    await eventually(lambda: relay.lost)
    relay.cut()
    game = await accepting
    assert game.view.rivals[0].bot
    assert await games_of(player, ada) == [game.id]


@pytest.mark.parametrize("ending", ["accept", "cancel"])
async def test_a_match_that_crosses_the_end_of_the_wait_is_the_one_returned(player, relay, ending):
    ada, bob = await player("Ada", relay.url), await player("Bob")
    ticket = await ada.queue()
    relay.lose_replies()
    his = await bob.quick_match()
    ended = asyncio.create_task(ticket.accept("random") if ending == "accept" else ticket.cancel())
    await eventually(lambda: b'"ok"' in relay.lost)
    relay.release()
    assert (await ended).id == his.id
    assert await games_of(player, ada) == [his.id]


@pytest.mark.slow
async def test_a_match_that_was_called_off_meanwhile_leads_back_to_the_queue(
    player, closing, start_server
):
    server = start_server(void_seconds=1, queue_patience=600)
    relay = await closing(Relay(server.url))
    ada, bob = await player("Ada", relay.url, bot=True), await player("Bob", server.url, bot=True)
    ticket = await ada.queue()
    relay.lose_replies()
    void = await bob.quick_match()
    assert (await void.finished()).status == "cancelled"
    relay.cut()
    hers, his = await asyncio.wait_for(asyncio.gather(ticket.match(), bob.quick_match()), 20)
    assert hers.id == his.id != void.id
