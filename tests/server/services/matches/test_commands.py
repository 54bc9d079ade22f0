"""Matches through real sockets and REST, with their players on two nodes."""

import asyncio

import pytest

from tests.support.wire import finished, open_match, play_round, table


async def test_an_evening_with_a_latecomer(wire, nodes, ada, bob):
    id = await open_match(ada, bob, title=" Week 3 ", words=["crane", "Planet"])
    await ada.do("ready", match=id, round=1)
    waiting = await bob.pushed(lambda match: match["waiting_for"] == [bob.id], "match")
    assert (waiting["title"], waiting["rounds"], waiting["you"]) == ("Week 3", 2, bob.id)
    first = (await bob.do("ready", match=id, round=1))["game"]
    game = await ada.pushed()
    assert (game["id"], game["match"], game["you"], game["round"]) == (first, id, ada.id, 1)

    cy = await wire.hello(nodes[1], "Cy")
    await cy.do("join", match=id.lower())
    assert (await cy.pushed())["you"] is None
    for peer in (bob, ada):
        await peer.do("guess", first, word="crane")
    between = await cy.pushed(lambda match: match["status"] == "between", "match")
    assert table(between) == table(between, "gained") == {"Bob": 2, "Ada": 1, "Cy": 0}
    assert await ada.refused("rematch", first) == "bad_request"

    match = await play_round(id, 2, ada, "planet", cy, ada, bob)
    assert (match["status"], table(match)) == ("finished", {"Ada": 3, "Bob": 3, "Cy": 3})
    last = await cy.pushed(lambda game: game["round"] == 2 and finished(game))
    assert (last["answer"], last["settings"]["length"]) == ("planet", 6)


async def test_rest_alone_is_enough(ada, bob, stranger):
    made = await ada.post("/v1/matches", 201, words=["crane"], settings={"countdown": 0})
    path = f"/v1/matches/{made['id']}"
    assert (made["status"], made["round"], made["settings"]["seats"]) == ("lobby", 0, 100)
    await bob.post(f"{path}/join")
    game = (await ada.post(f"{path}/next", round=1))["game"]
    await bob.post(f"/v1/games/{game}/guesses", word="crane")
    match = await ada.post(f"{path}/end-round", round=1)
    assert (match["status"], table(match)) == ("finished", {"Bob": 2, "Ada": 0})
    late = await ada.post(f"/v1/games/{game}/guesses", 409, word="crane")
    assert (late["code"], late["detail"]) == ("board_closed", "Round 1 has ended")
    assert (await stranger.get(path))["you"] is None
    assert (await stranger.get(f"/v1/codes/{made['id'].lower()}"))["kind"] == "match"


async def test_two_tabs_of_the_host_begin_one_round(wire, nodes, ada, bob):
    id = await open_match(ada, bob, words=["crane", "slate", "house"])
    tabs = [ada, await wire.hello(nodes[1], token=ada.token)]
    for number, word in enumerate(["crane", "slate"], 1):
        views = await asyncio.gather(*(tab.do("next", match=id, round=number) for tab in tabs))
        (game,) = {view["game"] for view in views}
        assert (await ada.do("guess", game, word=word))["players"][0]["status"] == "solved"
        await asyncio.gather(*(tab.do("end_round", match=id, round=number) for tab in tabs))
    stale = await ada.post(f"/v1/matches/{id}/next", 409, round=1)
    assert (stale["code"], stale["params"]) == ("wrong_round", {"round": 3})
    assert table(await bob.do("watch", match=id)) == {"Ada": 4, "Bob": 0}


async def test_a_teacher_sees_letters_kicks_and_locks(wire, nodes, ada, bob, stranger):
    cy, dee = await wire.hello(nodes[0], "Cy"), await wire.hello(nodes[1], "Dee")
    id = await open_match(ada, bob, cy, words=["crane", "slate"], settings={"host_plays": False})
    await stranger.do("watch", match=id)
    game = (await ada.do("next", match=id, round=1))["game"]
    await bob.do("guess", game, word="house")
    seen = [await peer.pushed(lambda g: g["players"][0]["rows"]) for peer in (ada, cy, stranger)]
    assert [view["players"][0]["rows"][0]["word"] for view in seen] == ["house", None, None]

    await ada.do("kick", match=id, player=bob.id)
    assert (await bob.pushed(lambda match: match["kicked"], "match"))["you"] is None
    assert await bob.refused("guess", game, word="crane") == "board_closed"
    assert await bob.refused("join", match=id) == "forbidden"
    assert await cy.refused("change", match=id, changes={"locked": True}) == "not_host"
    await ada.patch(f"/v1/matches/{id}", locked=True)
    assert (await dee.post(f"/v1/matches/{id}/join", 403))["reason"] == "match_locked"
    await ada.do("end_round", match=id, round=1)
    assert (await ada.do("end", match=id))["status"] == "finished"
    assert (await cy.pushed(finished))["answer"] == "crane"


async def test_rounds_follow_each_other_by_themselves_and_the_socket_follows(ada, bob):
    await open_match(ada, bob, rounds=5, advance=0, settings={"dictionary": "one"})
    id = (await ada.get("/v1/me/matches"))[0]["id"]
    await ada.do("next", match=id, round=1)
    for number in range(1, 6):
        for peer in (ada, bob):
            game = await peer.pushed(lambda game, number=number: game["round"] == number)
            await peer.do("guess", game["id"], word="crane")
    assert table(await bob.pushed(finished, "match")) == {"Ada": 10, "Bob": 5}


async def test_an_unwatched_match_pushes_neither_itself_nor_its_rounds(ada, bob, stranger):
    id = await open_match(ada, bob, words=["crane", "slate"])
    await stranger.do("watch", match=id)
    game = (await ada.do("next", match=id, round=1))["game"]
    await stranger.pushed()
    await stranger.ask("unwatch", match=id)
    stranger.pushes.clear()
    await ada.do("guess", game, word="crane")
    await ada.do("end", match=id)
    await bob.pushed(lambda match: match["status"] == "cancelled", "match")
    await stranger.ask("ping")
    assert stranger.pushes == []


async def test_a_socket_creates_a_match(ada):
    match = await ada.do("create_match", match={"scoring": "knockout"})
    assert table(match, "online") == {"Ada": True}
    refusal = await ada.ask("next", match=match["id"], round=1)
    assert (refusal["code"], refusal["reason"]) == ("not_started", "too_few_here")


@pytest.mark.parametrize("code", ["ZZZZZZZZ", "nonsense!"])
async def test_a_mistyped_code_is_not_said_to_have_expired(ada, code):
    for path in ("matches", "games", "challenges", "codes"):
        assert "expired" not in (await ada.get(f"/v1/{path}/{code}", 404))["detail"]
    assert await ada.refused("join", match=code) == "not_found"
