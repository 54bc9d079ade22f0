import json
from random import Random

import pytest

from tests.support.wire import finished, open_match, play_round


async def dictionary_of(peer, game, part=""):
    return await peer.get(f"/v1/dictionaries/en{part}?hash={game['dictionary_hash']}")


async def test_listed_words_use_the_dictionary_as_it_is(ada, bob):
    id = await open_match(ada, bob, words=["crane"])
    match = await ada.do("next", match=id, round=1)
    assert not match["any_letters"]
    assert await bob.refused("guess", match["game"], word="zzzzz") == "not_in_word_list"
    assert await dictionary_of(bob, await bob.pushed()) == await bob.get("/v1/dictionaries/en")


async def test_one_unlisted_word_opens_every_round_and_enters_no_dictionary(ada, bob):
    words = ["crane", "añoxx", "photosynthesis"]
    id = await open_match(ada, bob, words=words, language="none")
    told = [(await peer.do("watch", match=id))["unlisted"] for peer in (ada, bob)]
    assert told == ["añoxx", None]
    english = await bob.get("/v1/dictionaries/en")
    for number, word in enumerate(words, 1):
        await ada.do("next", match=id, round=number)
        game = await bob.pushed(lambda game, number=number: game["round"] == number)
        await bob.do("guess", game["id"], word="ñ" * len(word))
        listed = await dictionary_of(bob, game)
        assert listed["guesses"] == (english["guesses"] if len(word) == 5 else [])
        assert {"ñ", "é", "q"} <= set((await dictionary_of(bob, game, "/alphabet"))["alphabet"])
        await play_round(id, number, ada, word, ada, bob)


async def test_only_whoever_gave_the_words_sees_those_to_come(ada, bob, stranger, wire, nodes):
    cy = await wire.hello(nodes[0], "Cy")
    id = await open_match(ada, bob, cy, words=["crane", "slate", "qwxyz"])
    await play_round(id, 1, ada, "crane", ada, bob, cy)
    await ada.do("leave", match=id)
    path = f"/v1/matches/{id}"
    assert (await ada.get(f"{path}/words"))["words"] == ["slate", "qwxyz"]
    await bob.get(f"{path}/words", 403)
    shown = [await bob.patch(path, settings={"clock": 99}), await bob.do("next", match=id, round=2)]
    assert shown[0]["host"] == bob.id
    for part in ("", "/results", "/results.csv", "/results.md"):
        shown += [(await peer.http.get(path + part)).text for peer in (bob, stranger)]
    text = json.dumps([shown, bob.pushes, await bob.pushed(lambda game: game["round"] == 2)])
    assert ["crane" in text, "slate" in text, "qwxyz" in text] == [True, False, False]


async def test_a_shuffled_list_plays_each_word_once(ada, bob):
    words = [f"{a}{b}zz" for a in "abcd" for b in "xyz"]
    id = await open_match(ada, bob, words=words, shuffle=True)
    for number in range(1, len(words) + 1):
        await ada.do("next", match=id, round=number)
        await ada.do("end_round", match=id, round=number)
    played = [round["word"] for round in (await ada.get(f"/v1/matches/{id}/results"))["rounds"]]
    assert sorted(played) == words != played


@pytest.mark.long
async def test_house_bots_and_the_review_cope_with_an_empty_dictionary(wire, start_server):
    ada = await wire.hello(start_server(house_pace=0), "Ada")
    id = await open_match(
        ada, words=["photosynthesis", "собака"], language="none", settings={"max_guesses": 20}
    )
    for bot in ("random", "expert"):
        await ada.do("add_bot", match=id, bot=bot)
    for number in (1, 2):
        game = (await ada.do("next", match=id, round=number))["game"]
        await ada.do("resign", game)
        view = await ada.pushed(lambda view, game=game: view["id"] == game and finished(view))
        assert [len(board["rows"]) > 0 for board in view["players"]] == [False, True, True]
        review = await ada.get(f"/v1/games/{game}/review")
        assert len(review["players"][1]["rows"]) == len(view["players"][1]["rows"])


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_that_a_player_or_spectator_can_get_has_a_word_before_its_time(
    wire, nodes, ada, bob, stranger, seed
):
    """Whatever the pupils send, every reply, push and export is searched for the words to come."""
    chance, cy = Random(seed), await wire.hello(nodes[0], "Cy")
    words = [f"zq{letter}xj" + "v" * chance.randrange(3) for letter in "abcdefgh"]
    settings = {"host_plays": False, "max_guesses": 2, "rivals": chance.choice(["marks", "count"])}
    id = await open_match(ada, bob, cy, words=words, settings=settings, shuffle=seed % 2 == 1)
    await stranger.do("watch", match=id)
    path = f"/v1/matches/{id}"
    for _ in range(40):
        match, peer = await ada.do("watch", match=id), chance.choice([bob, cy, stranger])
        round, game = match["round"], match["game"] or id
        view = (await ada.ask("watch", game=game)).get("game")
        length, hash = (view["settings"]["length"], view["dictionary_hash"]) if view else (5, "")
        steps = [
            (ada, "next", {"match": id, "round": round + 1}),
            (ada, "end_round", {"match": id, "round": round}),
            *[(peer, "guess", {"game": game, "word": "a" * length})] * 2,
            *[(peer, name, {"game": game}) for name in ("resign", "rematch", "watch")],
            *[(peer, name, {"match": id}) for name in ("join", "join", "leave")],
            (peer, "change", {"match": id, "changes": {"shuffle": True}}),
        ]
        actor, command, fields = chance.choice(steps)
        reply = await actor.ask(command, **fields)
        got = [reply if actor is peer else None, await peer.ask("ping"), peer.pushes]
        routes = [path + part for part in ("", "/words", "/results", "/results.csv", "/results.md")]
        routes += [f"/v1/games/{game}{part}" for part in ("", "/replay")]
        routes += ["/v1/me/matches", "/v1/me/games", f"/v1/dictionaries/en?hash={hash}"]
        got += [(await peer.http.get(route)).text for route in chance.sample(routes, 3)]
        got.append((await peer.http.post("/v1/challenges", json={"game": game})).text)
        await ada.do("watch", match=id)
        played = {round["word"] for round in (await ada.get(f"{path}/results"))["rounds"]}
        text = json.dumps(got)
        assert {word for word in words if word in text} <= played
