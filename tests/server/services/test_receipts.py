"""`Idempotency-Key`, on every route that creates."""

import asyncio
import secrets
from typing import get_args

import pytest
import redis

from wordrace import protocol
from wordrace.protocol import NewLeague, NewPlayer
from wordrace.refusals import RateLimited
from wordrace.rules import Options
from wordrace_server.services.caller import Caller
from wordrace_server.store.commits import Store
from wordrace_server.store.records import RECEIPT, TRANSFER


async def race(ada):
    return await ada.post("/v1/games", 201, mode="race", seats=9)


async def match(ada):
    return await ada.post("/v1/matches", 201)


def seats(view):
    return len(view.get("players") or view["standings"])


#: For each route: what tells one result from another, a body, and another body.
CREATING = {
    "/v1/players": ("token", {"name": "Cy"}, {"name": "Dee"}),
    "/v1/me/transfer-code": ("code", {}, None),
    "/v1/me/recovery-code": ("code", {}, None),
    "/v1/sessions": ("token", {}, None),
    "/v1/games": ("id", {"mode": "race", "seats": 3}, {"mode": "daily"}),
    "/v1/games/{id}/bots": (seats, {"bot": "random"}, {"bot": "vowels"}),
    "/v1/matches": ("id", {"title": "Friday"}, {"title": "Monday"}),
    "/v1/matches/{id}/bots": (seats, {"bot": "random"}, {"bot": "vowels"}),
    "/v1/challenges": ("id", {"word": "crane"}, {"word": "slate"}),
    "/v1/lists": ("id", {"title": "A", "words": ["crane"]}, {"title": "B", "words": ["crane"]}),
    "/v1/leagues": ("id", {"name": "Family"}, {"name": "Office"}),
}
#: A repeat of these makes nothing more, with a key or without. So it is with `repeatable` commands.
REPEATABLE = {
    *("/v1/me/sign-out", "/v1/me/sign-out-others", "/v1/me/reset", "/v1/codes", "/v1/word-lists"),
    "/v1/word-lists/check",
    *(f"/v1/leagues/{{id}}/{route}" for route in ("join", "leave", "kick", "namesake")),
    *("/v1/challenges/{id}/play", "/v1/challenges/{id}/rename"),
}


async def send(peer, path, key, body):
    return (await peer.http.post(path, json=body, headers={"Idempotency-Key": key})).json()


async def test_every_route_that_creates_is_tested_here_and_documents_its_key(stranger):
    paths = (await stranger.get("/docs/openapi.json"))["paths"]
    posts = {path: operations["post"] for path, operations in paths.items() if "post" in operations}
    commands = {
        f"/v1/{folder}/{{id}}/{command.route}"
        for folder, union in [("games", protocol.GameCommand), ("matches", protocol.MatchCommand)]
        for command in get_args(union)
        if command.repeatable
    }
    assert posts.keys() - commands - REPEATABLE == CREATING.keys()
    for path in CREATING:
        assert "Idempotency-Key" in [one["name"] for one in posts[path]["parameters"]], path


@pytest.mark.parametrize("route", CREATING)
async def test_one_key_makes_one_thing_on_any_node(wire, nodes, ada, route):
    mark, body, other_body = CREATING[route]
    told = mark if callable(mark) else lambda answer: answer[mark]
    if "{id}" in route:
        route = route.format(id=(await (race if "games" in route else match)(ada))["id"])
    if route == "/v1/sessions":
        body = {"code": (await ada.post("/v1/me/recovery-code", 201))["code"]}
    phone, key = await wire.hello(nodes[1], token=ada.token), secrets.token_hex()

    together = await asyncio.gather(*(send(peer, route, key, body) for peer in (ada, phone) * 2))
    if other_body:
        assert (await send(phone, route, key, other_body))["reason"] == "key_reused"
    later = await send(phone, route, key, dict(reversed(body.items())))
    assert {told(answer) for answer in together} == {told(later)}
    assert told(await send(ada, route, secrets.token_hex(), body)) != told(later)


async def test_a_key_is_its_senders_alone(ada, bob):
    for route in ("/v1/games", "/v1/matches", "/v1/leagues", "/v1/me/recovery-code"):
        mark, body, _ = CREATING[route]
        hers, his = [await send(peer, route, "the very same key", body) for peer in (ada, bob)]
        assert hers[mark] != his[mark]


async def test_a_refused_request_leaves_its_key_free(ada):
    assert (await send(ada, "/v1/challenges", "k", {"word": "zzzzz"}))["code"] == "not_in_word_list"
    assert (await send(ada, "/v1/challenges", "k", {"word": "crane"}))["answer"] == "crane"


async def test_a_key_that_could_be_guessed_gets_no_secret(ada):
    for route in ("/v1/players", "/v1/me/transfer-code", "/v1/me/recovery-code"):
        assert (await send(ada, route, "1", CREATING[route][1]))["reason"] == "short_key"


async def test_a_repeat_brings_back_no_token_and_no_code(wire, nodes, stranger):
    key = secrets.token_hex()
    made = await send(stranger, "/v1/players", key, {"name": "Cy"})
    cy = await wire.hello(nodes[0], token=made["token"])
    first = await send(cy, "/v1/me/transfer-code", key, {})
    second = await cy.post("/v1/me/transfer-code", 201)
    assert await send(cy, "/v1/me/transfer-code", key, {}) == first
    await stranger.post("/v1/sessions", 401, code=first["code"])
    await stranger.post("/v1/sessions", 201, code=second["code"])
    await cy.post("/v1/me/sign-out")
    assert (await send(stranger, "/v1/players", key, {"name": "Cy"}))["reason"] == "unknown_token"


async def test_the_socket_takes_the_same_keys(wire, nodes):
    key = secrets.token_hex()
    ada, phone = [await wire.hello(node, "Ada", key=key) for node in nodes]
    assert ada.token == phone.token
    settings = {"mode": "race", "seats": 9}
    game = (await send(ada, "/v1/games", key, settings))["id"]
    assert (await phone.do("create", settings=settings, key=key))["id"] == game
    assert (await phone.do("create", settings=settings))["id"] != game
    (id,) = {(await peer.do("create_match", match={}, key=key))["id"] for peer in (ada, phone)}
    for where in ({"game": game}, {"match": id}):
        for peer in (ada, phone):
            assert seats(await peer.do("add_bot", bot="random", key=key, **where)) == 2


async def test_a_node_that_dies_right_after_the_commit_leaves_a_receipt(
    services, players, monkeypatch
):
    dying, other = await services(), await services()
    (ada,) = await players(other, 1)
    ada.key, commit = "k", Store._commit

    async def commit_and_die(store, change):
        reply = await commit(store, change)
        if store is dying.store and any(":league:" in key for key in change._written):
            raise asyncio.CancelledError
        return reply

    monkeypatch.setattr(Store, "_commit", commit_and_die)
    with pytest.raises(asyncio.CancelledError):
        await dying.rosters.create(ada, NewLeague("Family"))
    (made,) = await other.rosters.of(ada.id)
    assert await other.rosters.create(ada, NewLeague("Family")) == made
    assert await other.rosters.of(ada.id) == [made]


@pytest.mark.slow
async def test_a_receipt_outlasts_a_killed_server_with_the_embedded_store(wire, start_server):
    server, key = start_server(), secrets.token_hex()
    ada = await wire.hello(server, "Ada")
    first = await send(ada, "/v1/matches", key, {})
    server.kill()
    ada = await wire.hello(await asyncio.to_thread(server.start), token=ada.token)
    assert (await send(ada, "/v1/matches", key, {}))["id"] == first["id"]


async def test_a_repeat_counts_against_no_limit(services):
    node = await services(rate_limits=True, limit_open_games=1, limit_new_players=1)
    ada = Caller("home", key=secrets.token_hex())
    creations = [
        lambda: node.players.register(Caller("home", key=ada.key), NewPlayer("Ada")),
        lambda: node.create_game(ada, Options(mode="race")),
        lambda: node.matches.create(ada, protocol.NewMatch()),
        lambda: node.setting.create(ada, protocol.NewChallenge("crane")),
        lambda: node.rosters.create(ada, NewLeague("Family")),
    ]
    await node.players.authenticate(ada, (await creations[0]()).token)
    for create in creations * 2:
        await create()
    ada.key = secrets.token_hex()
    for create in creations:
        with pytest.raises(RateLimited):
            await create()


async def test_no_secret_is_stored_and_a_receipt_expires(services, own_redis):
    node, key = await services(), secrets.token_hex()
    token = (await node.players.register(ada := Caller("home", key=key), NewPlayer("Ada"))).token
    codes = [await node.players.transfer_code(ada), await node.players.recovery_code(ada)]
    second = await node.players.sign_in(Caller("away", key=key), codes[0].code)
    hidden = [key, token[-20:], second.token[-20:], *(c.code.replace("-", "")[-8:] for c in codes)]
    with redis.Redis.from_url(own_redis["redis_url"], decode_responses=True) as client:
        names = [*client.scan_iter(f"{own_redis['key_prefix']}*", _type="string")]
        stored = " ".join(f"{name} {client.get(name)}" for name in names)
        assert [secret for secret in hidden if secret in stored] == []
        lives = [client.ttl(name) for name in names if f":{RECEIPT.name}:" in name]
        assert lives == [pytest.approx(24 * 3600, abs=600)] * 4

        client.delete(*(name for name in names if f":{TRANSFER.name}:" in name))
    after_expiry = await node.players.transfer_code(ada)
    assert after_expiry.code != codes[0].code
    assert (await node.players.sign_in(Caller("away"), after_expiry.code)).id == ada.id
