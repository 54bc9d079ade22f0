import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.wire import start_race


@pytest.fixture
def limited(start_server, own_redis):
    def start(count=1, **settings):
        nodes = [
            start_server(wait=False, rate_limits="on", **own_redis | settings) for _ in range(count)
        ]
        return [node.wait_until_ready() for node in nodes]

    return start


async def first_refusal(ask, tries):
    """How many were let through before `rate_limited`."""
    for count in range(tries):
        if (reply := await ask(count)).get("code") == "rate_limited":
            assert reply["retry_after"] > 0
            return count
    return None


async def test_limits_hold_across_nodes(wire, limited):
    nodes = limited(
        2, limit_new_players=4, limit_wrong_codes=5, limit_open_games=3, limit_player_commands=40
    )
    ada, bob = await wire.hello(nodes[0], "Ada"), await wire.hello(nodes[1], "Bob")
    adas = [ada, await wire.hello(nodes[1], token=ada.token)]
    game = await start_race(ada, bob)

    async def register(n):
        forged = {"X-Forwarded-For": f"198.51.100.{n}"}
        response = await adas[n % 2].http.post("/v1/players", json={"name": "N"}, headers=forged)
        assert (response.status_code == 429) == ("retry-after" in response.headers)
        return response.json()

    # A window may turn over during the test, and let as many through again.
    assert 2 <= await first_refusal(register, 7) <= 6
    assert await first_refusal(lambda n: adas[n % 2].ask("create"), 3) == 2
    assert await first_refusal(lambda n: adas[n % 2].ask("watch", game="22222222"), 11) >= 5
    stranger = await wire.hello(nodes[0])
    assert await stranger.refused("watch", game) == "rate_limited"
    await bob.do("guess", game, word="slate")
    assert await first_refusal(lambda n: adas[n % 2].ask("watch", game=game), 90) >= 20
    await bob.do("guess", game, word="crane")


async def test_limits_of_sockets(wire, limited):
    (node,) = limited(limit_sockets=3, limit_socket_commands=20, limit_watched_games=2)
    ada, watcher, flooder = (
        await wire.hello(node, "Ada"),
        await wire.hello(node),
        await wire.hello(node),
    )
    games = [(await ada.post("/v1/games", 201))["id"] for _ in range(3)]
    assert await first_refusal(lambda n: watcher.ask("watch", game=games[n]), 3) == 2
    await watcher.ask("unwatch", game=games[0])
    await watcher.do("watch", games[2])
    assert await first_refusal(lambda n: flooder.ask("ping"), 41) >= 19
    extra = await wire.open(node)
    assert (await extra.receive())["code"] == "rate_limited"
    await asyncio.wait_for(extra.socket.wait_closed(), 30)
    assert extra.socket.close_code == 1013
    await flooder.socket.close()
    await ada.ask("ping")
    await wire.hello(node)


async def test_the_defaults_never_touch_a_class_or_a_busy_bot(wire, limited):
    (node,) = limited()
    pupils = [await wire.hello(node, f"Pupil {n}") for n in range(200)]
    assert {await pupil.refused("join", "22222222") for pupil in pupils} == {"not_found"}
    for half in (pupils[:100], pupils[100:]):
        game = await start_race(*half)
        await asyncio.gather(*(pupil.do("guess", game, word="crane") for pupil in half))
    bot = await wire.hello(node, "Bot", bot=True)
    games = [(await bot.do("create", settings={"word": "crane"}))["id"] for _ in range(20)]
    for _ in range(6):
        for game in games:
            await bot.do("guess", game, word="slate")


async def test_a_hosts_own_rules(wire, limited):
    site = "https://friend.example"
    (node,) = limited(
        access_code="open sesame",
        allowed_origins=f"https://other.example, {site}",
        trusted_proxies="127.0.0.0/8",
        limit_new_players=1,
        leaderboards="off",
        public_url="https://example.org/wordrace/",
    )
    peer = await wire.open(node, origin=site)
    assert await peer.refused("hello", name="Ada") == "unauthorized"
    assert await peer.refused("hello", name="Ada", access_code="öpen") == "unauthorized"
    assert "token" in await peer.ask("hello", name="Ada", access_code="open sesame")
    await wire.open(node, origin="https://example.org")
    with pytest.raises(InvalidStatus):
        await wire.open(node, origin="https://stranger.example")

    async def register(address):
        body, headers = {"name": "N", "access_code": "open sesame"}, {"X-Forwarded-For": address}
        return (await peer.http.post("/v1/players", json=body, headers=headers)).status_code

    addresses = [
        "198.51.100.1",
        "198.51.100.2",
        "1.2.3.4, 198.51.100.1",
        "2001:db8::1",
        "2001:db8::2",
    ]
    assert [await register(address) for address in addresses] == [201, 201, 429, 201, 429]

    asks = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization",
    }
    for origin, allowed in [(site, site), ("https://stranger.example", None)]:
        preflight = await peer.http.options("/v1/me", headers=asks | {"Origin": origin})
        refusal = await peer.http.get("/v1/me", headers={"Origin": origin})
        assert preflight.is_success == bool(allowed)
        assert refusal.headers.get("access-control-allow-origin") == allowed
    assert (await peer.get("/v1/leaderboards/people", 403))["code"] == "forbidden"
    info = await peer.get("/v1/info")
    assert (info["public_url"], info["needs_access_code"]) == ("https://example.org/wordrace", True)
