"""Playing again, teams and undoing, through real sockets and REST on two nodes."""

import asyncio

from tests.support.wire import open_match, play_round, table


async def one_round(id, host, *players):
    game = (await host.do("next", match=id, round=1))["game"]
    for peer in players:
        await peer.do("resign", game)
    return await host.do("watch", match=id)


async def test_all_who_ask_get_the_same_match_and_the_first_link_leads_to_the_latest(
    wire, nodes, ada, bob, stranger
):
    cy = await wire.hello(nodes[0], "Cy")
    ids = [await open_match(ada, bob, cy, title="Friday", rounds=1, teams=2)]
    await stranger.do("watch", match=ids[0])
    for _ in range(3):
        assert "again" in (await one_round(ids[-1], ada, ada, bob, cy))["actions"]
        views = await asyncio.gather(*(peer.do("again", match=ids[-1]) for peer in (bob, cy)))
        (following,) = {view["id"] for view in views}
        old = await ada.pushed(lambda m: m["id"] == ids[-1] and len(m["asked_again"]) == 2, "match")
        assert (old["again"], {*old["asked_again"]}) == (following, {bob.id, cy.id})
        view = await ada.post(f"/v1/matches/{ids[-1]}/again")
        assert (view["id"], view["host"], view["title"]) == (following, ada.id, "Friday")
        assert (view["previous"], table(view, "team")) == (ids[-1], {"Ada": 1, "Bob": 2, "Cy": 1})
        ids.append(following)
    assert (await stranger.pushed(lambda match: match["again"], "match"))["again"] == ids[1]
    for id in ids:
        assert (await stranger.get(f"/v1/codes/{id}"))["current"] == ids[-1]
    assert len((await stranger.get(f"/v1/matches/{ids[0]}/results"))["rounds"]) == 1


async def test_a_list_is_played_again_from_its_start_once_its_giver_asks(ada, bob):
    id = await open_match(ada, bob, words=["crane"])
    await play_round(id, 1, ada, "crane", ada, bob)
    assert await bob.refused("again", match=id) == "forbidden"
    following = (await ada.do("again", match=id))["id"]
    assert (await bob.do("again", match=id))["you"] == bob.id
    match = await play_round(following, 1, ada, "crane", bob, ada)
    assert (match["status"], table(match)) == ("finished", {"Bob": 2, "Ada": 1})


async def test_a_next_match_that_was_cancelled_is_no_dead_end(ada, bob):
    id = await open_match(ada, bob, rounds=1)
    await one_round(id, ada, ada, bob)
    cancelled = (await ada.do("again", match=id))["id"]
    await ada.do("end", match=cancelled)
    third = await bob.do("again", match=id)
    assert (third["status"], third["you"], third["host"]) == ("lobby", bob.id, ada.id)
    assert (await ada.do("again", match=cancelled))["id"] == third["id"]


async def test_numbers_and_the_hosts_names_go_on_to_the_next_match(wire, nodes, ada, bob):
    twin = await wire.hello(nodes[0], "bob")
    id = await open_match(ada, bob, twin, rounds=1)
    await ada.post(f"/v1/matches/{id}/rename", player=bob.id, name="Robert")
    await bob.patch("/v1/me", name="Rude")
    game = (await one_round(id, ada, ada, bob, twin))["game"]
    names = ["Ada", "Robert", "bob 2"]
    assert [player["name"] for player in (await ada.get(f"/v1/games/{game}"))["players"]] == names
    for peer in (ada, bob, twin, twin):
        view = await peer.do("again", match=id)
    assert [*table(view)] == names


async def test_a_deleted_host_or_kicked_player_is_not_in_the_next_match(wire, nodes, ada, bob):
    cy = await wire.hello(nodes[0], "Cy")
    id = await open_match(ada, bob, cy, rounds=1)
    await ada.do("kick", match=id, player=cy.id)
    await one_round(id, ada, ada, bob)
    assert await cy.refused("again", match=id) == "forbidden"
    await ada.http.delete("/v1/me")
    view = await bob.do("again", match=id)
    assert (view["host"], view["removed"]) == (bob.id, [{"id": cy.id, "name": "Cy"}])
    await cy.http.delete("/v1/me")
    assert (await bob.do("watch", match=view["id"]))["removed"][0]["name"] == "Deleted player"


async def test_the_exports_show_the_teams(ada, bob):
    id = await open_match(ada, bob, words=["crane"], teams=2)
    await play_round(id, 1, ada, "crane", bob, ada)
    path = f"/v1/matches/{id}/results"
    results = await ada.get(path)
    assert [(t["name"], t["place"], t["points"]) for t in results["teams"]] == [
        ("Blue", 1, 2),
        ("Red", 2, 1),
    ]
    assert [player["team"] for player in results["rounds"][0]["players"]] == [2, 1]
    rows = (await ada.http.get(f"{path}.csv")).text.splitlines()
    assert [row.split(",")[-1] for row in rows] == ["team", "Blue", "Red"]
    cells = (await ada.http.get(f"{path}.md")).text.replace(" ", "")
    assert "|1|Blue|2.0|" in cells
    assert "|1|Bob|2|1|1|Blue|" in cells


async def test_a_kick_from_a_race_can_be_undone_and_a_deletion_reaches_its_name(
    wire, nodes, ada, bob
):
    cy = await wire.hello(nodes[0], "Cy")
    game = (await ada.do("create", settings={"mode": "race", "seats": 3}))["id"]
    for peer in (bob, cy):
        await peer.do("join", game)
        await ada.do("kick", game, player=peer.id)
    assert await bob.refused("readmit", game, player=bob.id) == "not_host"
    await cy.http.delete("/v1/me")
    view = await ada.get(f"/v1/games/{game}")
    assert [one["name"] for one in view["removed"]] == ["Bob", "Deleted player"]
    assert "removed" not in await bob.do("watch", game)
    await ada.post(f"/v1/games/{game}/readmit", player=bob.id)
    assert "join" in (await bob.pushed(lambda view: "join" in view["actions"]))["actions"]
    assert (await bob.do("join", game))["you"] == bob.id


async def test_the_host_of_a_race_has_the_role_back_with_a_seat_or_without(
    wire, start_server, own_redis
):
    server = start_server(**{"away_seconds": 0.05} | own_redis)
    for plays in (True, False):
        ada, bob = [await wire.hello(server, name) for name in ("Ada", "Bob")]
        settings = {"mode": "race", "seats": 3, "host_plays": plays}
        game = (await ada.do("create", settings=settings))["id"]
        await bob.do("join", game)
        await ada.socket.close()
        assert (await bob.pushed(lambda view: "stands_in_for" in view))["host"] == bob.id
        assert not plays or await bob.refused("kick", game, player=ada.id) == "forbidden"
        await (await wire.hello(server, token=ada.token)).do("watch", game)
        assert (await bob.pushed(lambda view: "stands_in_for" not in view))["host"] == ada.id


async def test_a_next_match_that_nobody_plays_lasts_as_long_as_the_link_that_leads_to_it(ada, bob):
    id = await open_match(ada, bob, rounds=1)
    first = await one_round(id, ada, ada, bob)
    second = await bob.do("again", match=id)
    assert second["expires_at"] >= first["expires_at"]
    await ada.do("end", match=second["id"])
    assert (await bob.do("again", match=id))["expires_at"] >= first["expires_at"]


async def test_a_host_who_missed_the_start_of_the_next_knockout_has_the_role_back(
    wire, start_server, own_redis
):
    server = start_server(**{"away_seconds": 0.05} | own_redis)
    ada, bob, cy = [await wire.hello(server, name) for name in ("Ada", "Bob", "Cy")]
    id = await open_match(ada, bob, cy, scoring="knockout")
    await ada.do("end", match=id)
    await cy.do("again", match=id)
    id = (await bob.do("again", match=id))["id"]
    await cy.pushed(lambda match: match["stands_in_for"], "match")
    await cy.do("next", match=id, round=1)
    assert (await ada.do("watch", match=id))["host"] == ada.id
