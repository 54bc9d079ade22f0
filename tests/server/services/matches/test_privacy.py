"""What a class, and somebody who was kicked, are shown to whom."""

import pytest

from tests.support.wire import finished, open_match, play_round, table

CLASS = {"settings": {"host_plays": False}, "words": ["crane", "slate", "house"]}


@pytest.fixture
async def cy(wire, nodes):
    return await wire.hello(nodes[0], "Cy")


async def test_a_classs_work_is_for_its_host(ada, bob, cy, stranger):
    id = await open_match(ada, bob, cy, **CLASS)
    game = (await ada.do("next", match=id, round=1))["game"]
    for pupil, word in (bob, "zebra"), (cy, "mound"), (bob, "crane"), (cy, "crane"):
        await pupil.do("guess", game, word=word)

    for format in ("", ".csv", ".md"):
        path = f"/v1/matches/{id}/results{format}"
        assert "Bob" in (await ada.http.get(path)).text
        for other in (bob, stranger):
            assert (await other.get(path, 403))["reason"] == "private_results"
    assert table(await stranger.get(f"/v1/matches/{id}")) == {"Bob": 2, "Cy": 1}

    for path in ("", "/review", "/replay"):
        texts = [(await p.http.get(f"/v1/games/{game}{path}")).text for p in (ada, bob, stranger)]
        shown = [[word for word in ("zebra", "mound") if word in text] for text in texts]
        assert shown == [["zebra", "mound"], [] if path == "/replay" else ["zebra"], []]
    pushed = await bob.pushed(finished)
    assert [player["rows"][0]["word"] for player in pushed["players"]] == ["zebra", None]


async def test_a_tournament_among_bots_is_public(wire, nodes, ada, stranger):
    bots = [await wire.hello(nodes[0], name, bot=True) for name in ("One", "Two")]
    id = await open_match(ada, *bots, **CLASS)
    game = (await play_round(id, 1, ada, "crane", *bots))["game"]
    assert table(await stranger.get(f"/v1/matches/{id}/results")) == {"One": 2, "Two": 1}
    assert (await stranger.get(f"/v1/games/{game}/replay"))["game"]["id"] == game


@pytest.mark.parametrize("during", [False, True])
async def test_somebody_kicked_is_named_only_to_the_host(ada, bob, cy, stranger, during):
    id = await open_match(ada, bob, cy, words=CLASS["words"])
    first = (await play_round(id, 1, ada, "crane", bob, cy, ada))["game"]
    last = (await play_round(id, 2, ada, "slate", bob, *([] if during else [cy, ada])))["game"]
    await stranger.do("watch", match=id)
    await stranger.pushed(lambda game: game["id"] == last)
    kicked = await ada.do("kick", match=id, player=bob.id)
    assert list(table(kicked)) == ["Cy", "Ada", "Bob"]
    await stranger.pushed(lambda game: "Removed player" in [p["name"] for p in game["players"]])

    paths = [f"matches/{id}{end}" for end in ("", "/results", "/results.csv", "/results.md")]
    paths += [f"games/{first}{end}" for end in ("", "/review", "/replay")] + [f"games/{last}"]
    for path in paths:
        texts = [(await peer.http.get(f"/v1/{path}")).text for peer in (ada, cy, stranger)]
        assert ["Bob" in text for text in texts] == [True, False, False], path
        assert "Removed player" in texts[2]
