"""The shipped lists change between releases, and what was played with the old ones stays true."""

import json

from tests.compatibility.versions import TODAY
from tests.support.wire import open_match, play_round


async def resigned(player, **settings):
    game = await player.post("/v1/games", 201, **settings)
    return await player.post(f"/v1/games/{game['id']}/resign")


async def test_games_and_dailies_keep_the_lists_that_they_began_with(
    last_release, start_server, own_redis, wire, tmp_path
):
    # FONDLE is no answer today.
    (order := tmp_path / "order.txt").write_text("fondle\n")
    first_day = {"daily_order": order, "daily_start": "2024-01-01"}
    old = start_server(program=last_release.program, **own_redis, **first_day)
    ada, bob = await wire.hello(old, "Ada"), await wire.hello(old, "Bob")
    days = [{"date": "2024-01-01"}, {"date": "2024-01-02"}, {"number": 7, "dictionary": "es"}]
    served = [await resigned(bob, mode="daily", **day) for day in days]
    daily = (await ada.post("/v1/games", 201, mode="daily", **days[0]))["id"]
    for word in ("strain", "milker", "fondle"):
        await ada.post(f"/v1/games/{daily}/guesses", word=word)
    review = await ada.get(f"/v1/games/{daily}/review")
    replay = await ada.get(f"/v1/games/{daily}/replay")
    (file := tmp_path / "game.json").write_text(json.dumps(replay))
    unfinished = (await ada.post("/v1/games", 201, dictionary="es"))["id"]
    old.stop()

    new = start_server(**own_redis)
    ada, cy = await wire.hello(new, token=ada.token), await wire.hello(new, "Cy")
    again = [await resigned(cy, mode="daily", **day) for day in days]
    assert [game["answer"] for game in again] == [game["answer"] for game in served]
    assert again[0]["answer"] == "fondle"
    assert words_left(await ada.get(f"/v1/games/{daily}/review")) == words_left(review)
    assert "MILKER" in TODAY.run("replay", file, "--plain", "--speed", 1000, home=tmp_path).upper()

    assert await ada.refused("guess", unfinished, word="actos") == "not_in_word_list"
    fresh = (await cy.post("/v1/games", 201, dictionary="es"))["id"]
    await cy.do("guess", fresh, word="actos")


def words_left(review):
    return [(row["word"], row["before"], row["after"]) for row in review["players"][0]["rows"]]


async def test_stored_words_keep_their_spelling(
    last_release, start_server, own_redis, wire, tmp_path
):
    (order := tmp_path / "order.txt").write_text("élevé\n", "utf-8")
    french = own_redis | {"daily_dictionary": "fr"}
    first_day = {"daily_order": order, "daily_start": "2024-01-01"}
    old = start_server(program=last_release.program, **french, **first_day)
    ada, bob = await wire.hello(old, "Ada"), await wire.hello(old, "Bob")
    daily = (await resigned(ada, mode="daily", date="2024-01-01"))["id"]
    challenge = (await ada.post("/v1/challenges", 201, word="élevé", dictionary="fr"))["id"]
    match = await open_match(ada, bob, words=["pâtés", "côtés"], settings={"dictionary": "fr"})
    await play_round(match, 1, ada, "pates", ada, bob)
    old.stop()

    new = start_server(**french)
    ada, bob = [await wire.hello(new, token=player.token) for player in (ada, bob)]
    attempt = (await bob.post(f"/v1/challenges/{challenge}/play", 201))["id"]
    games = [await ada.get(f"/v1/games/{daily}"), await bob.do("resign", attempt)]
    games.append(await resigned(bob, mode="daily", date="2024-01-01"))
    assert [(game["answer"], game["answer_spelling"]) for game in games] == [("eleve", "élevé")] * 3
    await play_round(match, 2, ada, "cotes", ada, bob)
    rounds = (await ada.get(f"/v1/matches/{match}/results"))["rounds"]
    assert [round["answer_spelling"] for round in rounds] == ["pâtés", "côtés"]
