import asyncio

from tests.support.wire import start_race


async def test_each_friend_plays_once_and_then_sees_how_everyone_did(
    wire, nodes, ada, bob, stranger
):
    made = await ada.post("/v1/challenges", 201, word="BANANA", length=6, max_guesses=4)
    path = f"/v1/challenges/{made['id'].lower()}"
    cy = await wire.hello(nodes[0], "Cy")
    twice = await asyncio.gather(*(bob.http.post(f"{path}/play") for _ in range(2)))
    assert sorted(response.status_code for response in twice) == [200, 201]
    (game,) = {response.json()["id"] for response in twice}
    for word in ("cabana", "banana"):
        view = await bob.do("guess", game, word=word)
    assert (view["challenge"], view["chosen_word"], view["answer"]) == (made["id"], True, "banana")

    own = (await cy.post(f"{path}/play", 201))["id"]
    for peer in (cy, stranger):
        seen = [await peer.get(path), await peer.get(f"/v1/games/{game}")]
        assert seen[0]["attempt_count"] == 2
        assert "bana" not in str(seen)
        await peer.get(f"/v1/games/{game}/review", 403)
    unfinished = (await ada.get(path))["attempts"][1]
    assert (unfinished["name"], unfinished["status"]) == ("Cy", "playing")

    await cy.do("guess", own, word="banana")
    attempts = (await cy.get(path))["attempts"]
    assert [[row["word"] for row in a["rows"]] for a in attempts] == [
        ["banana"],
        ["cabana", "banana"],
    ]
    assert (await ada.get(f"/v1/games/{game}"))["answer"] == "banana"
    assert (await cy.get("/v1/me/stats"))["played"] == 0
    assert await cy.refused("rematch", own) == "bad_request"


async def test_a_finished_games_word_can_be_reused(ada, bob):
    game = await start_race(ada, bob, difficulty="hard")
    await ada.do("resign", game)
    assert (await ada.post("/v1/challenges", 409, game=game))["code"] == "not_finished"
    await bob.do("resign", game)
    made = await ada.post("/v1/challenges", 201, game=game)
    assert (made["answer"], made["settings"]["mode"], made["settings"]["difficulty"]) == (
        "crane",
        "solo",
        "hard",
    )
    await ada.post("/v1/challenges", 400)
    await ada.post("/v1/challenges", 422, word="zzzzz")
    await ada.get(f"/v1/challenges/{game}", 404)
