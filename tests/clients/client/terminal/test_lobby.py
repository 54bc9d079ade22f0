"""A race and a match have one lobby, on the screen and in lines."""

from functools import partial

import pytest

from tests.clients.client.terminal.driving import hears, say
from wordrace_client import Link
from wordrace_client.terminal.session import opening


@pytest.fixture(params=["race", "match"])
def kind(request):
    return request.param


@pytest.fixture
async def hosted(kind, player):
    bob = await player("Bob")
    if kind == "race":
        return await bob.create(mode="race", seats=3)
    return await bob.create_match(settings={"seats": 3})


async def test_the_screen_offers_a_seat_and_tells_of_a_kick(terminal, hosted, kind):
    async with terminal(partial(opening.watch, link=Link(hosted.id))) as ada:
        await ada.sees("Send this link", "▄▄▄▄▄", "Bob host", "You are watching, and can join.")
        await ada.click("Join")
        await ada.sees("Ada (you) not ready", "Press Enter when you are ready.")
        await ada.press("enter")
        await ada.sees("Ada (you) ready")
        await hosted.kick(ada.session.client.player_id)
        removed = f"The host removed you from this {kind}. You can still watch."
        await ada.sees(removed, without=["Ada", "Join", "Leave"])


async def test_the_lines_tell_who_comes_goes_and_hosts(piped, player, hosted):
    ada = piped("join", hosted.id, "--name", "Ada")
    await hears(ada, "Bob: not ready.")
    await hears(ada, "You are ready.")
    eve = await player("Eve")
    hers = await (eve.join if hasattr(hosted, "guess") else eve.join_match)(hosted.id)
    await hears(ada, "Eve joined.")
    await hers.ready()
    await hears(ada, "Eve is ready.")
    await eve.close()
    await hears(ada, "Eve is offline.")
    say(ada, "/board\n")
    await hears(ada, "Eve: offline.")
    await hosted.resign()
    assert "Bob left." in await hears(ada, "You are the host now.")


async def test_a_script_that_is_removed_from_a_race_stops(piped, player):
    game = await (await player("Bob")).create(mode="race")
    ada = piped("join", game.id)
    say(ada, "crane\n")
    await hears(ada, "You are ready.")
    await game.kick((await game.wait_for(lambda view: view.rivals)).rivals[0].id)
    await hears(ada, "The host removed you from this race.")
    assert ada.wait(30) == 0
