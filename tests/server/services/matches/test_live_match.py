"""What time and failures do to a match. Here a player is away after a fraction of a second."""

import time

import pytest
from redis import Redis

from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import open_match, play_round, table


@pytest.fixture
def impatient(start_server, own_redis):
    return lambda **settings: start_server(**{"away_seconds": 0.3} | own_redis | settings)


async def test_somebody_gone_holds_nobody_up_and_finds_their_points_again(wire, impatient):
    server = impatient()
    ada, bob, cy = [await wire.hello(server, name) for name in ("Ada", "Bob", "Cy")]
    id = await open_match(ada, bob, cy, words=["crane"] * 4)
    await play_round(id, 1, ada, "crane", ada, bob, cy)
    await play_round(id, 2, ada, "crane", bob, cy)
    await ada.socket.close()
    match = await bob.pushed(lambda match: match["host"] == bob.id, "match")
    assert (match["status"], match["round"], table(match, "away")["Ada"]) == ("between", 2, True)
    await play_round(id, 3, bob, "crane", bob, cy)
    ada = await wire.hello(server, token=ada.token)
    assert not table(await ada.do("watch", match=id), "away")["Ada"]
    match = await play_round(id, 4, ada, "crane", ada, bob, cy)
    assert table(match) == {"Bob": 9, "Ada": 6, "Cy": 5}


@pytest.mark.slow
async def test_a_match_outlives_the_node_of_its_host(wire, impatient):
    doomed, survivor = impatient(), impatient()
    ada, bob, cy = [
        await wire.hello(s, n) for s, n in ((doomed, "A"), (survivor, "B"), (survivor, "C"))
    ]
    id = await open_match(ada, bob, cy, words=["crane"] * 3, advance=0)
    await play_round(id, 1, ada, "crane", bob, cy)
    doomed.kill()
    game = await bob.pushed(lambda game: game["round"] == 2)
    assert [board["name"] for board in game["players"]] == ["B", "C"]
    match = await cy.pushed(lambda match: match["host"] == bob.id, "match")
    assert table(match) == {"B": 3, "C": 2, "A": 0}


async def test_a_match_and_its_parts_expire_together_after_its_last_round(
    wire, impatient, own_redis
):
    server = impatient(game_days=0.75, player_days=1)
    ada, bob = [await wire.hello(server, name) for name in ("Ada", "Bob")]
    id = await open_match(ada, bob, words=["crane"] * 3)
    with Redis.from_url(own_redis["redis_url"]) as redis:

        def expiries():
            """Without its maker's address, which is kept no longer than a game."""
            keys = redis.keys(f"{own_redis['key_prefix']}*:{id}")
            return [redis.pexpiretime(key) for key in keys if b":origin:" not in key]

        made = expiries()
        match = await play_round(id, 1, ada, "crane", ada, bob)
        played = await eventually(lambda: len(found := expiries()) == 3 and found)
        assert (
            wordrace(
                "admin", "end", id, "--player-days", 0.5, home=server.folder, **own_redis
            ).returncode
            == 0
        )
        assert min(expiries()) >= played[0]
    assert (len(made), len(set(made)), len(set(played))) == (2, 1, 1)
    assert made[0] < played[0] <= match["now"] + 24 * 3600_000


@pytest.mark.slow
@pytest.mark.timeout(300)
@pytest.mark.long
async def test_a_thousand_rounds_keep_the_record_small_and_come_back_from_a_backup(
    wire, start_server, own_redis, tmp_path
):
    server = start_server(rate_limits=False, **own_redis)
    ada, bob = [await wire.hello(server, name) for name in ("Ada", "Bob")]
    words = [a + b + c + "x" for a in "abcdefghij" for b in "abcdefghij" for c in "abcdefghij"]
    id, sizes = await open_match(ada, bob, words=words), []
    with Redis.from_url(own_redis["redis_url"]) as redis:
        (key,) = redis.keys(f"{own_redis['key_prefix']}*:match:{id}")
        for number, word in enumerate(words[:-2], 1):
            await play_round(id, number, ada, word, ada, bob)
            sizes.append(redis.strlen(key))
            ada.pushes.clear(), bob.pushes.clear()
    assert sizes[-1] - sizes[0] < 30, "only its numbers have more digits"
    game = (await play_round(id, 999, ada, words[-2], bob))["game"]
    before = await ada.get(f"/v1/matches/{id}/results")

    file, elsewhere = tmp_path / "backup.jsonl", own_redis | {"key_prefix": f"{id}:"}
    assert wordrace("backup", file, home=tmp_path, **own_redis).returncode == 0
    assert wordrace("restore", file, home=tmp_path, **elsewhere).returncode == 0
    restored = start_server(**elsewhere)
    ada, bob = [await wire.hello(restored, token=peer.token) for peer in (ada, bob)]
    after = await ada.get(f"/v1/matches/{id}/results")
    assert (len(after["rounds"]), after["rounds"], table(after)) == (
        998,
        before["rounds"],
        table(before),
    )
    assert [match["id"] for match in await bob.get("/v1/me/matches")] == [id]
    await ada.do("guess", game, word=words[-2])
    match = await play_round(id, 1000, ada, words[-1], ada, bob)
    assert (match["status"], table(match)) == ("finished", {"Ada": 1999, "Bob": 1001})


@pytest.mark.slow
async def test_a_restart_of_the_only_server_knocks_nobody_out(wire, impatient):
    server = impatient(away_seconds=2)
    ada, bob, cy = [await wire.hello(server, name) for name in ("Ada", "Bob", "Cy")]
    id = await open_match(ada, bob, cy, words=["crane"] * 3, scoring="knockout")
    await play_round(id, 1, ada, "crane", ada)
    server.stop()
    stopped = time.monotonic()
    await eventually(lambda: time.monotonic() > stopped + 2.5, what="the time to be away to pass")
    server.start()
    for peer in (ada, bob, cy):
        match = await (await wire.hello(server, token=peer.token)).do("watch", match=id)
    assert (match["status"], set(table(match, "away").values())) == ("playing", {False})
