from tests.support.restoring import restore
from wordrace.protocol import NewChallenge
from wordrace_server.services.challenges import showing
from wordrace_server.store import backup
from wordrace_server.store.records import MADE


async def test_your_challenges_are_listed_newest_first_without_a_letter(ada, bob, stranger):
    first = await ada.post("/v1/challenges", 201, word="crane")
    await bob.post(f"/v1/challenges/{first['id']}/play", 201)
    second = await ada.post("/v1/challenges", 201, word="banana", length=6)
    listed = await ada.get("/v1/me/challenges")
    assert [(one["id"], one["attempt_count"]) for one in listed] == [
        (second["id"], 0),
        (first["id"], 1),
    ]
    assert "crane" not in str(listed) and "banana" not in str(listed)
    assert await bob.get("/v1/me/challenges") == []
    await stranger.get("/v1/me/challenges", 401)


async def test_the_list_is_bounded_and_comes_through_a_backup(services, players, monkeypatch):
    monkeypatch.setattr(showing, "LISTED_MADE", 3)
    node, copy = await services(), await services(key_prefix="restored-made:")
    (ada,) = await players(node, 1)
    await node.store.write(lambda change: MADE.add(change, ada.id, "EXPIRED", change.now - 1))
    for _ in range(5):
        await node.setting.create(ada, NewChallenge(word="crane"))
    assert await MADE.size(node.store, ada.id) == 5
    await restore(copy.store, [record async for record in backup.dump(node.store)])
    listed = await copy.challenges.listed(ada.id, MADE)
    assert len(listed) == 3
    assert listed == await node.challenges.listed(ada.id, MADE)
