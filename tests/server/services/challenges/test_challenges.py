import asyncio

import pytest
from msgspec.structs import replace

from tests.support.restoring import restore
from tests.support.wire import start_race
from wordrace.protocol import Guess, NewChallenge, Resign
from wordrace_server.services import migrations
from wordrace_server.services.games import attempts
from wordrace_server.store import backup
from wordrace_server.store.records import ATTEMPT, CHALLENGE, CHALLENGE_BOARD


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


async def act(node, caller, command):
    await node.games.act(caller, node.live_games.get(command.game), command)


@pytest.mark.parametrize("size", [200, pytest.param(2000, marks=pytest.mark.slow)])
async def test_a_crowd_gets_its_games_at_a_flat_cost(services, players, traffic, size):
    nodes = [await services(), await services()]
    maker, *crowd = await players(nodes[0], size + 1)
    id = await nodes[0].setting.create(maker, NewChallenge(word="crane"))
    traffic.clear()
    twice = await asyncio.gather(*(n.playing.play(one, id) for one in crowd for n in nodes))
    assert traffic["commands"] < 2 * size * 12
    assert traffic["bytes"] < 2 * size * 1500
    games = [game for game, _ in twice[::2]]
    assert games == [game for game, _ in twice[1::2]]
    assert len(set(games)) == sum(new for _, new in twice) == size

    node, best, worst = nodes[1], crowd[-1], crowd[-2]
    for caller, game in zip(crowd[:120], games, strict=False):
        for word in ("slate", "crane"):
            await act(node, caller, Guess(game, word))
    traffic.clear()
    seen = await node.challenges.show(best, id)
    assert (seen.attempt_count, seen.game, seen.attempts) == (size, games[-1], None)
    await act(node, best, Guess(games[-1], "crane"))
    await act(node, worst, Resign(games[-2]))
    listed = (await node.challenges.show(worst, id)).attempts
    assert (len(listed), listed[0].id, listed[-1].id) == (101, best.id, worst.id)
    assert {attempt.status for attempt in listed[:100]} == {"solved"}
    assert traffic["commands"] < 300
    assert await node.spoilers.knows_word(worst.id, (await node.games.read(worst, games[-1])).state)
    assert len((await node.challenges.show(maker, id)).attempts) == min(size, 500)


async def test_attempts_that_a_challenge_held_are_moved_and_come_through_a_backup(
    services, players, monkeypatch
):
    node, copy = await services(), await services(key_prefix="restored-challenge:")
    maker, late, *early = await players(node, 7)
    made = await node.challenges.show(
        maker, await node.setting.create(maker, NewChallenge("crane"))
    )
    with monkeypatch.context() as released:
        released.setattr(attempts, "add", lambda *_: None)
        games = {caller.id: (await node.playing.play(caller, made.id))[0] for caller in early}
    await act(node, early[-1], Guess(games[early[-1].id], "crane"))

    async def as_released(change):
        challenge = await change.read(CHALLENGE, made.id)
        change.put(CHALLENGE, made.id, replace(challenge, attempts=games))

    await node.store.update(as_released)
    monkeypatch.setattr(migrations, "_AT_ONCE", 2)
    await migrations.migrate(node.store, node.settings)
    games[late.id], _ = await node.playing.play(late, made.id)

    records = [record async for record in backup.dump(node.store)]
    beside = [r.expires_at for r in records if r.kind in (ATTEMPT.name, CHALLENGE_BOARD.name)]
    assert beside == [made.expires_at] * 7
    await restore(copy.store, records)
    for caller in (late, *early):
        assert await copy.playing.play(caller, made.id) == (games[caller.id], False)
    seen = await copy.challenges.show(maker, made.id)
    assert (seen.attempt_count, len(seen.attempts), seen.attempts[0].id) == (6, 6, early[-1].id)
