"""A quick match binds only a player whom it has reached."""

import asyncio
import secrets
from contextlib import ExitStack
from itertools import pairwise

import pytest

from tests.support.servers import Server
from tests.support.waiting import eventually
from tests.support.wire import finished

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("queue_place")]


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, redis_url):
    settings = {"redis_url": redis_url, "key_prefix": f"{secrets.token_hex(4)}:"}
    settings |= {"void_seconds": 1.5, "queue_patience": 600}
    with ExitStack() as stack:
        pair = [Server(tmp_path_factory.mktemp("node"), **settings) for _ in range(2)]
        for node in pair:
            stack.callback(node.stop)
            node.start(wait=False)
        yield [node.wait_until_ready() for node in pair]


@pytest.fixture
async def bots(wire, nodes):
    """Their matches have no countdown."""
    return [await wire.hello(node, "Bot", bot=True) for node in nodes]


async def deaf_match(ada, bob, **fields):
    """The id of a match that was made while Ada read nothing."""
    await ada.ask("queue", **fields)
    ada.socket.transport.pause_reading()
    await bob.ask("queue")
    return (await bob.pushed())["id"]


async def record(peer):
    stats = await peer.get("/v1/me/stats")
    return stats["races"]["lost"], stats["rating"], (await peer.get("/v1/me/games"))["games"]


@pytest.mark.parametrize("how", ["silent", "asked to leave", "did not confirm"])
async def test_a_match_that_was_never_seen_is_void(wire, nodes, bots, how):
    ada, bob = bots
    game = await deaf_match(ada, bob, confirm=how == "did not confirm")
    if how == "asked to leave":
        await ada.socket.send('{"type": "unqueue"}')
    if how != "silent":
        ada.socket.transport.resume_reading()
    assert (await wire.hello(nodes[1], token=ada.token)).welcome["games"] == []
    end = await bob.pushed(lambda view: view["outcome"])
    assert (end["id"], end["status"], end["winner"]) == (game, "cancelled", None)
    assert end["now"] < end["ends_at"]
    assert [await record(peer) for peer in bots] == [(0, None, [])] * 2
    ada.socket.transport.resume_reading()


@pytest.mark.parametrize("how", ["push", "watch", "REST", "refused guess", "ticket"])
async def test_a_match_that_was_seen_and_left_is_lost(wire, nodes, bots, how):
    ada, bob = bots
    again = await wire.hello(nodes[1], token=ada.token)
    game = await deaf_match(ada, bob, ticket="one")
    await bob.do("guess", game, word="aahed")
    if how == "push":
        ada.socket.transport.resume_reading()
        await ada.pushed()
    elif how == "ticket":
        await again.ask("queue", ticket="one")
        await again.pushed()
    elif how == "REST":
        await ada.get(f"/v1/games/{game}")
    elif how == "watch":
        await again.do("watch", game)
    else:
        assert await again.refused("guess", game, word="zzzzz") == "not_in_word_list"
    for peer in (ada, again):
        peer.socket.transport.abort()
    stranger = await wire.hello(nodes[0])

    async def shown():
        """Boards are empty to strangers until both have seen the game."""
        return any(p["rows"] for p in (await stranger.do("watch", game))["players"])

    await eventually(shown, timeout=5)
    for word in ["aahed"] * 5:
        await bob.ask("guess", game=game, word=word)
    await ada.post(f"/v1/games/{game}/resign")
    assert (await bob.pushed(finished))["winner"] == bob.id
    lost, rating, _ = await record(ada)
    assert (lost, rating["rating"] < 1500) == (1, True)


async def test_a_player_who_holds_back_cannot_count_the_rivals_guesses(wire, nodes, bots):
    ada, bob = bots
    await ada.ask("queue", confirm=True)
    await bob.ask("queue")
    game = (await bob.pushed())["id"]
    stranger = await wire.hello(nodes[0])
    first = await stranger.do("watch", game)
    for _ in range(3):
        await bob.do("guess", game, word="aahed")
    assert (await stranger.do("watch", game))["version"] == first["version"]
    views = [await ada.pushed()]
    while not views[-1]["outcome"]:
        views.append(await ada.pushed())
    news = [(view["status"], [one["online"] for one in view["players"]]) for view in views]
    assert all(one != other for one, other in pairwise(news))


async def test_a_person_is_told_whether_anybody_else_waits(wire, nodes, bots):
    cy = await wire.hello(nodes[0], "Cy")
    await cy.ask("queue")
    for command, present in [(None, False), ("queue", True), ("unqueue", False)]:
        if command:
            await bots[1].ask(command)
        news = await asyncio.wait_for(cy.pushed(type="company"), 10)
        assert news == {"type": "company", "people": False, "bots": present}
    await cy.ask("unqueue")
