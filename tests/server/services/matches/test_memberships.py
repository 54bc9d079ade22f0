from tests.support.wire import open_match, play_round, table


async def listed(peer):
    return [match["id"] for match in await peer.get("/v1/me/matches")]


async def test_a_player_lists_the_matches_that_they_host_or_are_in(ada, bob):
    taught = await open_match(ada, bob, settings={"host_plays": False})
    ended = await open_match(bob, ada)
    await bob.do("end", match=ended)
    assert await listed(ada) == await listed(bob) == [taught, ended]
    await bob.do("leave", match=taught)
    assert await listed(bob) == [ended]


async def test_a_new_name_reaches_the_table_and_the_next_round(ada, bob):
    id = await open_match(ada, bob)
    await bob.patch("/v1/me", name="Robert")
    assert list(table(await ada.do("next", match=id, round=1))) == ["Ada", "Robert"]
    assert (await ada.pushed())["players"][1]["name"] == "Robert"


async def test_a_deleted_host_hands_over_if_they_play_and_ends_the_match_if_not(
    wire, nodes, ada, bob
):
    cy = await wire.hello(nodes[0], "Cy")
    played = await open_match(ada, bob, cy, words=["crane", "slate"])
    taught = await open_match(ada, bob, cy, settings={"host_plays": False})
    await play_round(played, 1, ada, "crane", bob, cy)
    await ada.http.delete("/v1/me")
    match = await bob.do("watch", match=played)
    assert (match["host"], match["status"]) == (bob.id, "between")
    assert table(match, "left") == {"Bob": False, "Cy": False, "Deleted player": True}
    assert (await bob.do("watch", match=taught))["status"] == "cancelled"
