"""A released node and today's share one Redis, as they do halfway through an upgrade."""

import pytest

from tests.compatibility.answers import answers, assert_kept
from tests.compatibility.versions import TODAY
from tests.support.waiting import eventually
from tests.support.wire import finished, start_race


@pytest.fixture
def nodes(release, serve, own_redis):
    return serve(release, **own_redis), serve(TODAY, **own_redis)


def rows(view):
    return [len(player["rows"]) for player in view["players"]]


def online(view):
    return [player["online"] for player in view["players"]]


async def test_a_race_spans_both_nodes_and_outlives_the_old_one(nodes, wire):
    old, new = nodes
    ada, bob = await wire.hello(old, "Ada"), await wire.hello(new, "Bob")
    race = await start_race(ada, bob, dictionary="de", word="größe")
    await ada.do("guess", race, word="äpfel")
    assert online(await bob.pushed(lambda view: rows(view) == [1, 0])) == [True, True]
    await bob.do("guess", race, word="grüße")
    assert online(await ada.pushed(lambda view: rows(view) == [1, 1])) == [True, True]

    old.stop()
    await bob.pushed(lambda view: online(view) == [False, True])
    ada = await wire.hello(new, token=ada.token)
    assert ada.welcome["games"] == [race]
    await ada.do("guess", race, word="größe", row=2)
    await bob.do("resign", race)
    assert (await ada.pushed(finished))["winner"] == ada.id


@pytest.mark.parametrize("first", ["old", "new"])
async def test_a_ticket_on_both_nodes_gives_one_match_that_is_counted_once(nodes, wire, first):
    """The two kinds of node do not pair with each other. Ada takes Bob before Cy can."""
    one, other = nodes if first == "old" else reversed(nodes)
    ada, bob = await wire.hello(one, "Ada"), await wire.hello(other, "Bob")
    stranded, cy = await wire.hello(one, token=bob.token), await wire.hello(other, "Cy")
    for player in (stranded, bob, ada, cy):
        assert (await player.ask("queue", ticket="only"))["type"] == "ok"
    hers, his = [await p.pushed(lambda view: view["status"] == "playing") for p in (ada, bob)]
    assert hers["id"] == his["id"]
    await cy.ask("queue", house_bot="random")
    assert {player["id"] for player in (await cy.pushed())["players"]} == {cy.id, "house-random"}
    await ada.do("guess", hers["id"], word="fuzzy")
    await bob.do("resign", hers["id"])
    await ada.do("resign", hers["id"])

    async def counts():
        both = [await player.get("/v1/me/stats") for player in (ada, bob)]
        if all(stats["rating"] and stats["played"] for stats in both):
            return [(stats["played"], stats["rating"]["games"]) for stats in both]

    assert await eventually(counts) == [(1, 1), (1, 1)]
    rematches = [(await player.do("rematch", hers["id"]))["id"] for player in (ada, bob)]
    assert rematches[0] == rematches[1]

    phone = await wire.hello(other, token=ada.token)
    await ada.http.delete("/v1/me")
    await eventually(lambda: phone.socket.close_code == 4401, what="the other node to sign it out")


def test_the_old_node_reads_all_that_the_new_one_writes(nodes, tmp_path):
    """This is also where a program written against a release runs on today's SDK and server."""
    old, new = nodes
    tour = TODAY.script("tour.py", new.url, home=tmp_path)
    assert_kept(answers(old, tour), answers(new, tour))
