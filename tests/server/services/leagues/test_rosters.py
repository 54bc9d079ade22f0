import asyncio
import random
from collections import Counter

import pytest

from tests.support.servers import wordrace
from wordrace.protocol import NewLeague
from wordrace.refusals import Forbidden, NotFound, RateLimited
from wordrace_server.store.records import LEAGUE, LEAGUES_JOINED, PLAYER

DAY_MS = 24 * 3600 * 1000


async def league_of(owner, *others):
    path = f"/v1/leagues/{(await owner.post('/v1/leagues', 201, name='Family'))['id']}"
    for peer in others:
        await peer.post(f"{path}/join")
    return path


def names(view):
    return [row["name"] for row in view["standings"]]


async def test_one_link_invites_and_anybody_with_it_reads(ada, bob, stranger):
    made = await ada.post("/v1/leagues", 201, name=" Family ", dictionary="en")
    id, path = made["id"], f"/v1/leagues/{made['id'].lower()}"
    assert (made["name"], made["owner"], made["period"]) == ("Family", ada.id, "week")
    assert await stranger.get(f"/v1/codes/{id}") == {"kind": "league", "id": id}
    assert "<html" in (await stranger.http.get(f"/l/{id}")).text
    await stranger.post(f"{path}/join", 401)
    await asyncio.gather(bob.post(f"{path}/join"), bob.post(f"{path}/join"))
    await bob.patch("/v1/me", name="Robert")
    seen = await stranger.get(path)
    assert (names(seen), seen["you"], seen["actions"]) == (["Ada", "Robert"], None, ["join"])
    assert await bob.get("/v1/me/leagues") == [seen | {"you": bob.id, "actions": ["leave"]}]


async def test_the_owner_renames_and_locks(wire, nodes, ada, bob):
    path, cy = await league_of(ada, bob), await wire.hello(nodes[1], "Cy")
    assert (await bob.patch(path, 403, locked=True))["reason"] == "owner_changes"
    assert (await ada.patch(path, 400, name="x" * 41))["reason"] == "name_length"
    await ada.patch(path, locked=True)
    await ada.patch(path, name=" Smiths ")
    seen = await cy.get(path)
    assert (seen["name"], seen["locked"], seen["actions"]) == ("Smiths", True, [])
    assert (await cy.post(f"{path}/join", 403))["reason"] == "league_locked"
    await bob.post(f"{path}/join")
    await ada.post(f"{path}/leave")
    assert (await bob.patch(path, locked=False))["actions"] == ["change", "leave"]
    assert names(await cy.post(f"{path}/join")) == ["Bob", "Cy"]


async def test_a_look_alike_is_told_beforehand_and_then_numbered(wire, nodes, ada, bob, stranger):
    path = await league_of(ada, bob)
    for peer, name, member, shown in [
        (stranger, " ADA ", "Ada", "ADA 2"),
        (stranger, "\N{CYRILLIC CAPITAL LETTER A}da", "Ada", "\N{CYRILLIC CAPITAL LETTER A}da 2"),
        (stranger, "Cy", None, "Cy"),
        (ada, "Ada", None, "Ada"),
    ]:
        found = await peer.post(f"{path}/namesake", name=name)
        assert found == {"member": member, "shown_as": shown}
    await (await wire.hello(nodes[1], "ada")).post(f"{path}/join")
    await bob.patch("/v1/me", name="Deleted player")
    seen = await stranger.get(path)
    assert names(seen) == ["Ada", "Deleted player 2", "ada 2"]
    assert seen["text"].endswith("Ada, Deleted player 2 and ada 2")


async def test_what_is_wrong_with_a_request_is_named(ada):
    path = await league_of(ada)
    for body, reason in [
        ({"name": "x", "dictionary": "nowhere"}, "no_such_dictionary"),
        ({"name": "x" * 41}, "name_length"),
        ({}, "missing_field"),
    ]:
        assert (await ada.post("/v1/leagues", 400, **body))["reason"] == reason
    for query, reason in [
        ("period=year", "not_a_choice"),
        ("date=31/12/2024", "not_a_date"),
        ("date=9999-12-31&period=month", "future_puzzle"),
        ("date=0001-01-01", "before_first_puzzle"),
    ]:
        for asked in (path, "/v1/me/leagues"):
            assert (await ada.get(f"{asked}?{query}", 400))["reason"] == reason
    assert (await ada.get("/v1/leagues/{x}:y", 404))["reason"] == "no_such_league"
    assert len(await ada.get("/v1/me/leagues")) == 1


async def test_a_kick_outlasts_its_owner_and_the_last_to_go_ends_the_league(wire, nodes, ada, bob):
    cy = await wire.hello(nodes[0], "Cy")
    path = await league_of(ada, bob, cy)
    await bob.post(f"{path}/kick", 403, player=cy.id)
    assert names(await ada.post(f"{path}/kick", player=cy.id)) == ["Ada", "Bob"]
    await ada.http.delete("/v1/me")
    assert (await cy.post(f"{path}/join", 403))["code"] == "forbidden"
    seen = await cy.get(path)
    assert (seen["owner"], seen["kicked"], await cy.get("/v1/me/leagues")) == (bob.id, True, [])
    assert ada.id not in str(seen) and "Ada" not in str(seen)
    assert (await bob.post(f"{path}/leave"))["standings"] == []
    await bob.get(path, 404)


async def test_forty_at_once_over_two_nodes_give_twenty_leagues(wire, nodes, ada):
    owners = [await wire.hello(nodes[0], name) for name in ("Bob", "Cy")]
    paths = [await league_of(owner) for owner in owners for _ in range(15)]
    devices = ada, await wire.hello(nodes[1], token=ada.token)
    asked = [(f"{path}/join", {}) for path in paths] + [("/v1/leagues", {"name": "Mine"})] * 10
    random.Random(1).shuffle(asked)
    answers = await asyncio.gather(
        *(devices[n % 2].http.post(path, json=body) for n, (path, body) in enumerate(asked))
    )
    reasons = Counter(answer.json().get("reason") for answer in answers)
    assert reasons == {None: 20, "too_many_leagues": 20}
    own = await ada.get("/v1/me/leagues")
    assert len(own) == 20
    await ada.post(f"/v1/leagues/{own[0]['id']}/leave")
    await league_of(ada)


@pytest.mark.slow
async def test_a_league_comes_back_from_a_backup(wire, start_server, own_redis, tmp_path):
    source, file = start_server(), tmp_path / "backup.jsonl"
    ada, bob, cy = [await wire.hello(source, name) for name in ("Ada", "Bob", "Cy")]
    path = await league_of(ada, bob, cy)
    await ada.post(f"{path}/kick", player=cy.id)
    game = (await bob.post("/v1/games", 201, mode="daily"))["id"]
    await bob.do("guess", game, word="fuzzy")
    await bob.do("resign", game)
    before = await bob.get("/v1/me/leagues")
    assert wordrace("backup", file, "--data-dir", source.data_dir, home=tmp_path).returncode == 0
    assert wordrace("restore", file, home=tmp_path, **own_redis).returncode == 0
    restored = start_server(**own_redis)
    bob, cy = [await wire.hello(restored, token=peer.token) for peer in (bob, cy)]
    assert await bob.get("/v1/me/leagues") == before
    assert before[0]["standings"][0]["played"] == 1
    await cy.post(f"{path}/join", 403)


async def test_a_player_who_has_expired_leaves_and_is_inherited_from(services, players):
    node = await services()
    ada, bob, cy, dee = await players(node, 4)
    id = (await node.rosters.create(ada, NewLeague("Family"))).league.id
    for caller in (bob, cy, dee):
        await node.rosters.join(caller, id)

    async def expire(caller):
        await node.store.call(PLAYER, caller.id, "PEXPIREAT", 1)

    await expire(ada)
    assert (await node.rosters.kick(bob, id, dee.id)).league.members == (bob.id, cy.id)
    await expire(bob)
    assert (await node.league_tables.read(dee, id, "week", None)).owner == cy.id
    assert (await node.store.read(LEAGUE, id)).league.members == (cy.id,)
    await expire(cy)
    with pytest.raises(NotFound):
        await node.league_tables.read(dee, id, "week", None)
    assert await node.store.read(LEAGUE, id) is None


async def test_a_league_lasts_as_long_as_a_player_from_its_last_use(services, players, monkeypatch):
    node = await services(player_days=100)
    (ada,) = await players(node, 1)
    made = node.store.now()
    id = (await node.rosters.create(ada, NewLeague("Family"))).league.id

    async def days_left():
        return round((await node.store.call(LEAGUE, id, "PEXPIRETIME") - made) / DAY_MS)

    assert await days_left() == 100
    own = [await node.store.call(kind, ada.id, "PEXPIRETIME") for kind in (PLAYER, LEAGUES_JOINED)]
    assert own[0] == own[1]
    monkeypatch.setattr(node.store, "now", lambda: made + 30 * DAY_MS)
    await node.league_tables.read(ada, id, "day", None)
    assert await days_left() == 130
    monkeypatch.setattr(node.store, "now", lambda: made + 50 * DAY_MS)
    await node.league_tables.own(ada, "week", None)
    assert await days_left() == 150


async def test_a_player_is_in_twenty_leagues_at_most(services, players):
    node = await services()
    ada, bob = await players(node, 2)
    asks = (node.rosters.create(ada, NewLeague(f"L{n}")) for n in range(22))
    *made, _, refused = await asyncio.gather(*asks, return_exceptions=True)
    assert (len(await node.rosters.of(ada.id)), refused.reason) == (20, "too_many_leagues")
    his = (await node.rosters.create(bob, NewLeague("His"))).league.id
    with pytest.raises(Forbidden, match="20 leagues"):
        await node.rosters.join(ada, his)
    await node.rosters.join(ada, made[0].league.id)
    await node.rosters.leave(ada, made[0].league.id)
    assert ada.id in (await node.rosters.join(ada, his)).league.members


async def test_new_leagues_and_wrong_codes_are_limited(services, players, monkeypatch):
    node = await services(rate_limits=True, limit_open_games=2, limit_wrong_codes=2)
    now = node.store.now()
    monkeypatch.setattr(node.store, "now", lambda: now)
    (ada,) = await players(node, 1)
    made = [await node.rosters.create(ada, NewLeague("Family")) for _ in range(2)]
    with pytest.raises(RateLimited, match="new leagues"):
        await node.rosters.create(ada, NewLeague("Family"))
    for attempt in (node.rosters.find, node.rosters.join):
        with pytest.raises(NotFound):
            await attempt(ada, "22222222")
    with pytest.raises(RateLimited, match="wrong codes"):
        await node.rosters.find(ada, made[0].league.id)
