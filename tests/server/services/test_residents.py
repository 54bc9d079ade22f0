"""Resident bots, through real sockets on two nodes."""

import asyncio

from tests.support.waiting import eventually
from tests.support.wire import finished, open_match


async def serving(wire, server, name="Robo", **fields):
    bot = await wire.hello(server, name, bot=True)
    assert (await bot.ask("serve", **fields))["type"] == "ok"
    return bot


async def listed(peer, bot):
    return next((one for one in (await peer.get("/v1/bots"))["bots"] if one["id"] == bot.id), None)


async def lobby(host, **settings):
    usual = {"mode": "race", "dictionary": "one", "countdown": 0}
    return (await host.do("create", settings=usual | settings))["id"]


async def reason(peer, type, **fields):
    return (await peer.ask(type, **fields)).get("reason")


async def test_a_host_on_one_node_races_a_bot_on_another_and_has_a_rematch(wire, nodes, ada):
    bot = await serving(wire, nodes[1])
    assert (await listed(ada, bot))["house"] is False
    game = await lobby(ada)
    await ada.do("add_bot", game, bot=bot.id)
    for _ in range(2):
        assert (await bot.pushed(lambda view, game=game: view["id"] == game))["you"] == bot.id
        assert (await ada.do("ready", game))["status"] == "playing", "it need not say ready"
        await ada.do("guess", game, word="crane")
        before, game = game, (await ada.do("rematch", game))["id"]
        assert finished(await bot.do("guess", before, word="crane"))


async def test_every_house_bot_can_be_added_by_its_listed_id(ada):
    game = await lobby(ada, seats=9)
    bots = [one for one in (await ada.get("/v1/bots"))["bots"] if one["house"]]
    for bot in bots:
        view = await ada.do("add_bot", game, bot=bot["id"])
    assert [player["id"] for player in view["players"][1:]] == [bot["id"] for bot in bots]
    assert len(bots) == 5


async def test_of_hosts_who_ask_at_once_only_as_many_get_it_as_it_takes(wire, nodes):
    bot = await serving(wire, nodes[0], parallel=2)
    hosts = [await wire.hello(nodes[n % 2], f"Host {n}") for n in range(5)]
    games = [await lobby(host) for host in hosts]
    asking = (reason(h, "add_bot", game=g, bot=bot.id) for h, g in zip(hosts, games, strict=True))
    reasons = await asyncio.gather(*asking)
    assert sorted(reasons, key=str) == [None, None, *["bot_busy"] * 3]
    assert (await listed(hosts[0], bot))["busy"]
    lucky, unlucky = reasons.index(None), reasons.index("bot_busy")
    await hosts[lucky].do("kick", games[lucky], player=bot.id)
    await hosts[unlucky].do("add_bot", games[unlucky], bot=bot.id)


async def test_one_that_is_gone_or_no_bot_is_refused(wire, nodes, ada, bob):
    bot, game = await serving(wire, nodes[1]), await lobby(ada)
    assert await reason(bob, "serve") == "not_a_bot"
    assert await reason(bob, "add_bot", game=game, bot=bot.id) == "host_adds_bots"
    await bot.socket.close()

    async def gone():
        return await listed(ada, bot) is None

    await eventually(gone)
    assert await reason(ada, "add_bot", game=game, bot=bot.id) == "bot_offline"
    for wrong in (bob.id, "nobody", "a:b*"):
        assert await reason(ada, "add_bot", game=game, bot=wrong) == "no_such_bot"


async def test_it_plays_a_match_comes_back_to_it_and_goes_on_to_the_next(wire, nodes, ada):
    bot = await serving(wire, nodes[1])
    id = await open_match(ada, rounds=1, settings={"dictionary": "one"})
    await ada.do("add_bot", match=id, bot=bot.id)
    await bot.pushed(lambda match: match["you"] == bot.id, "match")
    await bot.socket.close()
    game = (await ada.do("ready", match=id, round=1))["game"]
    bot = await wire.hello(nodes[0], token=bot.token)
    await bot.ask("serve")
    await bot.pushed(lambda view: view["id"] == game)
    for peer in (bot, ada):
        await peer.do("guess", game, word="crane")
    following = await ada.do("again", match=id)
    assert [row["name"] for row in following["standings"]] == ["Robo", "Ada"]
    await bot.pushed(lambda match: match["id"] == following["id"], "match")


async def test_it_never_hosts_and_keeps_no_seat_where_nobody_plays(wire, start_server, own_redis):
    server = start_server(**{"away_seconds": 0.1} | own_redis)
    bot = await serving(wire, server, parallel=2)
    gone, idle = [await wire.hello(server, name) for name in ("Ada", "Bob")]
    id, race = await open_match(gone), await lobby(idle, dictionary="en")
    await gone.do("add_bot", match=id, bot=bot.id)
    await idle.do("add_bot", race, bot=bot.id)
    await gone.socket.close()

    async def free():
        match, game = await idle.get(f"/v1/matches/{id}"), await idle.get(f"/v1/games/{race}")
        assert match["host"] == gone.id
        return len(match["standings"]) == len(game["players"]) == 1

    await eventually(free)
    assert not (await listed(idle, bot))["busy"]
