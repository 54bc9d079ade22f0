"""No way of getting a name into a class or homework gets an obscene one there."""

import pytest

from tests.support.wire import open_match, play_round, table

RUDE = "Sh1t H3ad"
CLASS = {"settings": {"host_plays": False}, "words": ["crane", "slate"]}


async def assert_clean(teacher, *paths):
    for path in paths:
        response = await teacher.http.get(f"/v1/{path}")
        assert response.status_code == 200, path
        assert RUDE not in response.text, path


@pytest.mark.parametrize("bot", [False, True])
async def test_a_class_asks_for_another_name_and_leaves_the_usual_one(wire, nodes, ada, bot):
    id = await open_match(ada, **CLASS)
    pupil = await wire.hello(nodes[1], RUDE, bot=bot)
    assert (await pupil.ask("join", match=id))["reason"] == "name_unfit"
    for body in ({}, {"name": "M e r d e"}):
        assert (await pupil.post(f"/v1/matches/{id}/join", 400, **body))["reason"] == "name_unfit"
    assert [*table(await pupil.do("join", match=id, name="Dickens"))] == ["Dickens"]
    assert (await pupil.ask("join", match=id, name=RUDE))["reason"] == "name_unfit"
    assert [*table(await pupil.do("join", match=id))] == ["Dickens"]
    assert (await pupil.get("/v1/me"))["name"] == RUDE


async def test_a_new_usual_name_reaches_no_table_board_or_next_match(wire, nodes, ada, bob):
    cy = await wire.hello(nodes[0], "Cy")
    id = await open_match(ada, bob, cy, **CLASS)
    first = (await play_round(id, 1, ada, "crane", bob, cy))["game"]
    second = (await ada.do("next", match=id, round=2))["game"]
    await bob.patch("/v1/me", name=RUDE)
    await bob.ask("join", game=second)
    await bob.do("join", match=id)
    paths = f"matches/{id}", f"games/{first}", f"games/{first}/replay", f"games/{second}"
    await assert_clean(ada, *paths)
    for pupil in (bob, cy):
        await pupil.do("guess", second, word="slate")
    await ada.pushed(lambda match: match["status"] == "finished", "match")
    await assert_clean(ada, *paths, f"matches/{id}/results", f"matches/{id}/report")
    await ada.do("again", match=id)
    assert [*table(await bob.do("again", match=id))] == ["Bob"]


async def test_nor_does_that_of_a_pupil_who_has_left_or_was_removed(wire, nodes, ada, bob):
    cy, di, ed = [await wire.hello(nodes[0], name) for name in ("Cy", "Di", "Ed")]
    id = await open_match(ada, bob, cy, di, ed, **CLASS)
    await ada.do("kick", match=id, player=di.id)
    game = (await play_round(id, 1, ada, "crane", bob, cy, ed))["game"]
    await bob.do("leave", match=id)
    await ada.do("kick", match=id, player=cy.id)
    for pupil in (bob, cy, di):
        await pupil.patch("/v1/me", name=RUDE)
    await bob.ask("join", match=id)
    await assert_clean(ada, f"matches/{id}", f"games/{game}")


async def test_a_match_that_becomes_a_class_hides_the_names_that_it_would_refuse(
    wire, nodes, ada, bob
):
    pupil = await wire.hello(nodes[1], RUDE)
    id = await open_match(ada, bob, pupil, settings={"dictionary": "one"})
    played = await play_round(id, 1, ada, "crane", ada, bob, pupil)
    assert RUDE in table(played)
    assert [*table(await ada.patch(f"/v1/matches/{id}", words=["slate"]))] == ["Ada", "Bob", "???"]
    await assert_clean(ada, f"games/{played['game']}")
    assert "Cy" in table(await pupil.do("join", match=id, name="Cy"))


async def test_only_the_teacher_may_give_a_name_that_the_filter_refuses(ada, bob):
    id = await open_match(ada, bob, words=["crane"])
    assert "Fick" in table(await ada.do("rename", match=id, player=bob.id, name="Fick"))
    await ada.do("host", match=id, player=bob.id)
    assert (await bob.ask("rename", match=id, player=ada.id, name=RUDE))["reason"] == "name_unfit"


async def test_homework_refuses_the_name_and_keeps_the_one_that_it_has(wire, nodes, ada, bob):
    path = "challenges/" + (await ada.post("/v1/challenges", 201, words=["crane", "slate"]))["id"]
    pupil = await wire.hello(nodes[1], RUDE)
    assert (await pupil.post(f"/v1/{path}/play", 400))["reason"] == "name_unfit"
    await pupil.post(f"/v1/{path}/play", 201, name="Cassandra")

    first = (await bob.post(f"/v1/{path}/play", 201))["id"]
    await bob.patch("/v1/me", name=RUDE)
    await bob.ask("join", game=first)
    assert (await bob.do("guess", first, word="crane"))["players"][0]["name"] == "Bob"
    assert (await bob.post(f"/v1/{path}/play", 201))["players"][0]["name"] == "Bob"
    assert [one["name"] for one in (await ada.get(f"/v1/{path}"))["pupils"]] == ["Cassandra", "Bob"]
    await assert_clean(ada, path, f"{path}/results", f"{path}/report")
