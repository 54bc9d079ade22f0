from tests.support.searching import showing

BOARDS = [f"/v1/leaderboards/{board}" for board in ("people", "bots", "daily")]


async def test_no_name_reaches_a_stranger_without_a_link(wire, start_server):
    server = start_server(access_code="sesame")
    players = [
        await wire.hello(server, f"Zebedee {n}", bot=n > 1, access_code="sesame") for n in range(4)
    ]
    for player in players:
        await player.ask("queue")
    for player in players:
        match = await player.pushed(lambda view: view["status"] == "playing")
        daily = await player.do("create", settings={"mode": "daily"})
        for game in (match, daily):
            await player.do("guess", game["id"], word="fuzzy")
            await player.ask("resign", game=game["id"])
    for player in players:
        await player.get("/v1/me/stats")
    no_links = {"games": [], "challenges": [], "matches": [], "leagues": []}
    assert await showing("Zebedee", players[0], **no_links) >= {*BOARDS}

    stranger = await wire.hello(server)
    assert await showing("Zebedee", stranger, **no_links) == set()
    assert await stranger.refused("queue") == "unauthorized"
    assert "Zebedee" in str(await stranger.get(f"/v1/games/{match['id']}"))
    for board in BOARDS:
        assert (await stranger.get(board, 401))["reason"] == "players_only"
    stranger.http.headers["Authorization"] = f"Bearer {players[0].id}.wrong"
    for board in BOARDS:
        assert (await stranger.get(board, 401))["reason"] == "unknown_token"
