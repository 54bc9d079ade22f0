"""The queue and a rated result, on the screen and in lines."""

import asyncio
from functools import partial

import pytest

from tests.clients.client.terminal.driving import hears, say
from wordrace_client.terminal.session import opening

pytestmark = pytest.mark.slow
QUEUE = partial(opening.quick_match, bots=False, new=True)


async def test_from_a_refusal_through_a_rated_loss_to_a_new_rival(terminal, player, start_server):
    url = start_server(rate_limits="on", limit_open_games=1, queue_patience=600).url
    her, bob = await player("Ada", url), await player("Bob", url)
    solo = await her.create()
    async with terminal(QUEUE, url, her.identity.token) as ada:
        await ada.sees("not in the queue yet", "Finish or resign one first")
        await solo.resign()
        await ada.press("b")
        await ada.sees("You have waited 0:", "Nobody else is waiting.", "the fewest guesses win")
        game = await bob.quick_match()
        await ada.sees("Quick match · rated")
        await her.rest.resign(game.id)
        await game.started()
        while game.my_turn:
            await game.guess("fuzzy")
        await ada.sees("Your rating: 1,4", "(-", "A rematch is unrated.", "New rival")
        await ada.press("n")
        await ada.sees("Looking for", "You have waited 0:0")
        again = await asyncio.wait_for(bob.quick_match(), 20)
        await ada.sees("Starts in")
        assert ada.session.view.id == again.id


async def test_lines_tell_of_the_queue_and_offer_a_new_rival(piped):
    ada = piped("race", "--quick", "--name", "Ada")
    assert "Nobody else is waiting." in await hears(ada, "Against a bot, the fewest guesses win.")
    say(ada, "/accept\n/resign\n")
    await hears(ada, "Type /rival")
    say(ada, "/rival\n")
    assert "Looking for another person" in await hears(ada, "Nobody else is waiting.")
