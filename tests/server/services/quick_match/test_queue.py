import asyncio
from collections import Counter

import pytest

from tests.support.waiting import eventually
from wordrace.refusals import BadRequest
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace_client import Client
from wordrace_server.services.quick_match.terms import RATED_ANSWERS
from wordrace_server.store.records import OFFERS


def seated(view):
    return {player["id"] for player in view["players"]}


def named(view):
    return view["version"] > 0


async def test_the_rival_is_unnamed_until_one_has_confirmed(ada, bob, stranger):
    await ada.ask("queue", confirm=True)
    await bob.ask("queue")
    game = (await bob.pushed(named))["id"]
    for view in await ada.pushed(), await stranger.get(f"/v1/games/{game}"):
        assert "Your rival" in [player["name"] for player in view["players"]]
        assert [secret for secret in ("'Bob'", bob.id) if secret in str(view)] == []
    assert seated(await ada.do("watch", game)) == {ada.id, bob.id}


async def test_people_meet_across_nodes_and_are_rated(ada, bob):
    for peer in (ada, ada, bob):
        assert (await peer.ask("queue"))["type"] == "ok"
    mine, theirs = await ada.pushed(named), await bob.pushed(named)
    assert (mine["id"], seated(mine)) == (theirs["id"], {ada.id, bob.id})
    assert (mine["status"], mine["rated"], mine["settings"]["win"]) == ("countdown", True, "first")
    await bob.do("resign", mine["id"])
    await ada.pushed(lambda view: view["status"] == "playing")
    for word in (await ada.get("/v1/dictionaries/en"))["guesses"][:6]:
        await ada.ask("guess", game=mine["id"], word=word)
    won, lost = [(await peer.get("/v1/me/stats"))["rating"] for peer in (ada, bob)]
    assert won["rating"] > 1500 > lost["rating"]
    assert (won["games"], won["provisional"]) == (1, True)
    board = await ada.get("/v1/leaderboards/people")
    assert {ada.id, bob.id} <= {entry["id"] for entry in board["provisional"]}
    assert board["you"] is None
    assert ada.id not in str(await ada.get("/v1/leaderboards/bots"))
    assert not (await ada.do("rematch", mine["id"]))["rated"]


async def test_nobody_meets_themselves_or_the_departed_and_a_house_bot_is_offered(
    wire, nodes, ada, bob
):
    await bob.ask("queue")
    await bob.ask("unqueue")
    gone = await wire.hello(nodes[1], "Gone")
    await gone.ask("queue")
    await gone.socket.close()
    twin = await wire.hello(nodes[1], token=ada.token)
    for peer in (ada, twin):
        await peer.ask("queue")
    offer = await ada.pushed(type="offer")
    assert (await wire.hello(nodes[0], token=ada.token)).welcome["games"] == []
    await ada.ask("queue", house_bot=offer["bot"])
    view = await ada.pushed()
    assert (await twin.pushed())["id"] == view["id"]
    assert seated(view) == {ada.id, f"house-{offer['bot']}"}
    assert (view["rated"], view["settings"]["win"], view["settings"]["rivals"]) == (
        False,
        "fewest_tied",
        "count",
    )


async def test_one_ticket_gives_one_match_on_any_socket(wire, nodes, ada):
    await ada.ask("queue", ticket="first", house_bot="random")
    game = (await ada.pushed())["id"]
    again = await wire.hello(nodes[1], token=ada.token)
    await again.ask("queue", ticket="first", house_bot="random")
    assert (await again.pushed())["id"] == game
    await again.ask("queue", ticket="second", house_bot="random")
    await again.pushed(lambda view: view["id"] != game)


async def test_two_hundred_bots_at_once_are_each_matched_exactly_once(
    wire, start_server, own_redis
):
    nodes = [start_server(wait=False, queue_patience=600, **own_redis) for _ in range(2)]
    nodes = [node.wait_until_ready() for node in nodes]
    bots = [await wire.hello(nodes[n % 2], f"Bot {n}", bot=True) for n in range(200)]
    await asyncio.gather(*(bot.ask("queue") for bot in bots))
    views = await asyncio.gather(*(bot.pushed() for bot in bots))
    assert set(Counter(view["id"] for view in views).values()) == {2}
    for bot, view in zip(bots, views, strict=True):
        assert (view["you"], view["rated"]) == (bot.id, True)
        await bot.do("resign", view["id"])
    for bot in bots:
        stats = await bot.get("/v1/me/stats")
        assert (stats["played"], stats["rating"]["games"]) == (1, 1)
        assert (await wire.hello(nodes[0], token=bot.token)).welcome["games"] == []


async def test_a_lone_bot_is_measured_against_a_house_bot(wire, nodes):
    bot = await wire.hello(nodes[0], "Lonely", bot=True)
    await bot.ask("queue")
    view = await bot.pushed()
    await bot.do("resign", view["id"])
    (house,) = seated(view) - {bot.id}

    async def both_rated():
        board = await bot.get("/v1/leaderboards/bots")
        return {bot.id, house} <= {row["id"] for row in board["entries"] + board["provisional"]}

    await eventually(both_rated)


async def test_nobody_is_given_a_dictionary_that_they_did_not_ask_for(wire, nodes, ada, bob):
    assert (await ada.ask("queue", dictionary="nowhere"))["reason"] == "no_such_dictionary"
    await ada.ask("queue", dictionary="one")
    await bob.ask("queue")
    assert not (await bob.pushed(type="company"))["people"]
    cy = await wire.hello(nodes[1], "Cy")
    await cy.ask("queue", dictionary="one")
    view = await ada.pushed(named)
    assert (seated(view), view["settings"]["dictionary"]) == ({ada.id, cy.id}, "one")

    # Bob's second device asks for another, and his first waits until that one has its match.
    twin = await wire.hello(nodes[0], token=bob.token)
    await twin.ask("queue", dictionary="one")
    for peer, name in ((twin, "one"), (bob, "en")):
        await peer.ask("queue", house_bot="entropy")
        assert (await peer.pushed())["settings"]["dictionary"] == name


async def test_whoever_waits_for_a_dictionary_that_is_withdrawn_is_told(
    start_server, own_redis, node
):
    await node.dictionaries.publish("gone", {5: Dictionary.of("gone", ["crane"], [])})
    await node.dictionaries.offer(["gone"])
    async with Client(start_server(**own_redis).url, name="Ada") as ada:
        ticket = await ada.queue(dictionary="gone")
        await OFFERS.shorten(node.store, "gone", 0)
        with pytest.raises(BadRequest, match="no such dictionary"):
            await asyncio.wait_for(ticket.match(), 20)


async def test_a_match_on_one_word_is_unrated(ada, bob):
    for player in (ada, bob):
        await player.ask("queue", dictionary="one")
    for player in (ada, bob):
        view = await player.pushed()
        assert (view["quick"], view["rated"]) == (True, False)
        await player.ask("resign", game=view["id"])


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_list_is_long_enough_to_be_rated(name):
    assert min(len(shipped(name, length).answers) for length in SHIPPED[name]) >= RATED_ANSWERS
