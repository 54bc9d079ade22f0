"""Every way from a challenge to its word, for somebody who can still play it."""

import json

from tests.support.searching import answers, showing
from tests.support.wire import finished, start_race

WORD, GUESS = "crane", "brace"


async def attempt(peer, challenge, *words):
    game = (await peer.post(f"/v1/challenges/{challenge}/play", 201))["id"]
    for word in words:
        await peer.do("guess", game, word=word)
    return game


async def test_no_route_or_push_has_a_letter(wire, nodes, ada, bob, stranger):
    """The challenge, attempts with their reviews and replays, codes, pages, lists and history."""
    made = (await ada.post("/v1/challenges", 201, word=WORD))["id"]
    cy, di = await wire.hello(nodes[0], "Cy"), await wire.hello(nodes[0], "Di")
    own, watched = await attempt(cy, made), await attempt(bob, made)
    friends = stranger, di, cy
    seen = [await friend.do("watch", watched) for friend in friends]
    for word in (GUESS, WORD):
        await bob.do("guess", watched, word=word)
    for friend in friends:
        while not finished(view := await friend.pushed()):
            seen.append(view)
        seen.append(view)
    assert WORD not in json.dumps(seen) and GUESS not in json.dumps(seen)

    copy = (await bob.post("/v1/challenges", 201, game=watched))["id"]
    ids = {"games": [own, watched], "challenges": [made, copy], "matches": [], "leagues": []}
    for friend in friends:
        said = "".join(answer.text for answer in (await answers(friend, **ids)).values())
        assert f'"{WORD}"' not in said and f'"{GUESS}"' not in said
    for friend in (di, cy):
        assert (await friend.post("/v1/challenges", 403, game=watched))["reason"] == "spoiler"
    await cy.post("/v1/challenges", 409, game=own)

    await cy.do("resign", own)
    assert await showing(f'"{GUESS}"', cy, **ids) == {
        f"/v1/challenges/{made}",
        *(f"/v1/games/{watched}{part}" for part in ("", "/review", "/replay")),
    }


async def test_a_game_whose_word_is_now_a_challenge_says_so(wire, nodes, ada, bob, stranger):
    game = await start_race(ada, bob)
    for player in (ada, bob):
        await player.do("guess", game, word=WORD)
    path, cy = f"/v1/games/{game}", await wire.hello(nodes[0], "Cy")
    assert (await cy.get(path))["spoiler"] is False
    await ada.post("/v1/challenges", 201, game=game)
    for peer, warned in ((ada, False), (bob, False), (cy, True), (stranger, True)):
        replay = (await peer.get(f"{path}/replay"))["game"]
        for view in (await peer.get(path), await peer.do("watch", game), replay):
            assert (view["spoiler"], view["answer"]) == (warned, WORD)


async def test_a_challenge_on_a_dailys_word_warns_those_who_have_that_daily_to_play(
    wire, nodes, ada, bob, stranger
):
    daily = (await ada.do("create", settings={"mode": "daily", "number": 300}))["id"]
    word = (await ada.do("resign", daily))["answer"]
    made = await ada.post("/v1/challenges", 201, game=daily)
    copy = await ada.post("/v1/challenges", 201, game=await attempt(ada, made["id"], word))
    paths = [f"/v1/challenges/{one['id']}" for one in (made, copy)]

    async def warnings(peer):
        return [(await peer.get(path))["spoils_daily"] for path in paths]

    assert await warnings(ada) == await warnings(stranger) == [None, None]
    own = (await bob.do("create", settings={"mode": "daily", "number": 300}))["id"]
    assert await warnings(bob) == [300, 300]
    await bob.do("resign", own)
    assert await warnings(bob) == [None, None]
