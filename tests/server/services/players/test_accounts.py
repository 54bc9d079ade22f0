import asyncio

import redis

from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import finished, start_race


async def closed_with(peer):
    await asyncio.wait_for(peer.socket.wait_closed(), 30)
    return peer.socket.close_code


async def test_a_transfer_code_works_once_and_a_recovery_code_lasts(ada, stranger):
    code = (await ada.post("/v1/me/transfer-code", 201))["code"]
    tries = [stranger.http.post("/v1/sessions", json={"code": code.lower()}) for _ in range(5)]
    assert sorted(r.status_code for r in await asyncio.gather(*tries)) == [201, 401, 401, 401, 401]
    old, new = [(await ada.post("/v1/me/recovery-code", 201))["code"] for _ in range(2)]
    await stranger.post("/v1/sessions", 401, code=old)
    for _ in range(2):
        assert (await stranger.post("/v1/sessions", 201, code=new))["id"] == ada.id


async def test_only_the_device_that_spent_a_transfer_code_can_ask_again(ada, stranger):
    code = (await ada.post("/v1/me/transfer-code", 201))["code"]

    async def sign_in(key):
        headers = {"Idempotency-Key": key} if key else {}
        return (
            await stranger.http.post("/v1/sessions", json={"code": code}, headers=headers)
        ).json()

    assert (await sign_in("short"))["reason"] == "short_key"
    first, *repeats = await asyncio.gather(*(sign_in("a" * 16) for _ in range(3)))
    assert first["id"] == ada.id
    assert repeats == [first, first]
    assert [(await sign_in(key))["reason"] for key in ("b" * 16, None)] == ["wrong_code"] * 2
    assert await ada.get("/v1/me/devices") == {"others": 1, "has_recovery_code": False}
    await ada.post("/v1/me/sign-out-others")
    assert (await sign_in("a" * 16))["reason"] == "wrong_code"


async def test_signing_out_ends_one_token_for_good(wire, nodes, ada, stranger):
    body = {"code": (await ada.post("/v1/me/recovery-code", 201))["code"]}
    sign_in = {"url": "/v1/sessions", "json": body, "headers": {"Idempotency-Key": "a" * 16}}
    phone = await wire.hello(nodes[1], token=(await stranger.http.post(**sign_in)).json()["token"])
    await phone.post("/v1/me/sign-out")
    assert await closed_with(phone) == 4401
    assert await ada.get("/v1/me/devices") == {"others": 0, "has_recovery_code": True}
    assert (await stranger.http.post(**sign_in)).json()["id"] == ada.id
    await phone.get("/v1/me", 401)


async def test_a_rename_and_a_sign_out_reach_other_nodes(wire, nodes, ada, stranger):
    code = (await ada.post("/v1/me/transfer-code", 201))["code"]
    token = (await stranger.post("/v1/sessions", 201, code=code))["token"]
    phone = await wire.hello(nodes[1], token=token)
    assert (await ada.http.patch("/v1/me", json={"name": "Ada L"})).json()["name"] == "Ada L"

    async def renamed():
        return (await phone.do("create"))["players"][0]["name"] == "Ada L"

    await eventually(renamed)
    unused = (await phone.post("/v1/me/transfer-code", 201))["code"]
    await ada.post("/v1/me/sign-out-others")
    assert await closed_with(phone) == 4401
    await phone.get("/v1/me", 401)
    await stranger.post("/v1/sessions", 401, code=unused)
    assert (await ada.do("create"))["you"] == ada.id


async def test_no_secret_is_stored_and_a_deleted_player_leaves_no_key(
    wire, start_server, own_redis
):
    server = start_server(log_level="debug", **own_redis)
    ada, bob = await wire.hello(server, "Ada"), await wire.hello(server, "Bob")
    codes = [
        (await ada.post(f"/v1/me/{kind}-code", 201))["code"] for kind in ("transfer", "recovery")
    ]
    await ada.do("resign", (await ada.do("create", settings={"mode": "daily"}))["id"])
    game = await start_race(ada, bob)
    await bob.do("guess", game, word="crane")
    with redis.Redis.from_url(own_redis["redis_url"], decode_responses=True) as client:
        keys = client.keys(own_redis["key_prefix"] + "*")
        stored = str([keys, client.mget(keys), server.log])
        assert "Ada" in stored
        for secret in (ada.token[13:], *(code.replace("-", "") for code in codes)):
            assert secret not in stored
        assert (await ada.http.delete("/v1/me")).status_code == 200
        assert (await bob.pushed(finished))["players"][0]["status"] == "resigned"
        assert client.keys(f"*{ada.id}*") == []
    assert await closed_with(ada) == 4401
    assert (await bob.get("/v1/leaderboards/daily"))["people"] == []


async def test_an_inactive_player_expires_and_an_active_one_does_not(wire, start_server, own_redis):
    server = start_server(player_days=4 / 86400, **own_redis)
    active, idle = await wire.hello(server, "Ada"), await wire.hello(server, "Bob")
    for peer in (active, idle):
        game = await peer.do("create", settings={"max_guesses": 1})
        await peer.do("guess", game["id"], word="crane")
    with redis.Redis.from_url(own_redis["redis_url"]) as client:

        async def gone():
            await active.get("/v1/me")
            return not client.exists(*client.keys(f"*:[pt]*:{idle.id}") or ["none"])

        await eventually(gone)
    await idle.get("/v1/me", 401)
    assert (await active.get("/v1/me/stats"))["played"] == 1


async def test_a_host_lists_renames_and_removes_players(wire, server, tmp_path):
    rude = await wire.hello(server, "Rude [b]name")

    def admin(*arguments):
        return wordrace("admin", *arguments, "--data-dir", server.data_dir, home=tmp_path)

    (line,) = admin("list", "rude [").stdout.splitlines()[1:]
    assert line.startswith(rude.id)
    assert line.endswith("Rude [b]name")
    assert admin("rename", rude.id.lower(), "Guest", "--player-days", "0.00001").returncode == 0
    assert (await rude.get("/v1/me"))["name"] == "Guest"
    assert admin("remove", rude.id, "--yes").stdout == "Removed Guest\n"
    assert await closed_with(rude) == 4401
    assert "admin list" in admin("rename", rude.id, "Back").stderr
