"""A backup of a running server is of one moment."""

import asyncio
import json
import secrets
from collections import Counter, defaultdict
from functools import partial
from itertools import product

import pytest
from redis import Redis

from tests.support.cluster import Cluster
from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import open_match, play_round
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store import backup

WORDS = ["".join(letters) for letters in product("bcdfg", "aeiou", "klmnp", "aeiou", "s")]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(params=["redis", "embedded", "cluster"])
def running(request, start_server, own_redis):
    """A server, and the settings that lead to its data."""
    if request.param == "embedded":
        server = start_server()
        announced = json.loads((server.data_dir / "server.json").read_text())
        return server, {name: announced[name] for name in own_redis}
    if request.param == "cluster":
        own_redis["redis_url"] = request.getfixturevalue("cluster").url
    return start_server(**own_redis), own_redis


def comparable(records):
    return sorted((r.kind, r.id, r.expires_at, str(json.loads(bytes(r.value)))) for r in records)


async def test_nothing_that_happens_during_a_backup_is_in_it(running, wire):
    server, where = running
    ada, zoe, gone = [await wire.hello(server, name) for name in ("Ada", "Zoë 李", "Gone")]
    match = await open_match(ada, zoe, words=WORDS[:4])
    await play_round(match, 1, ada, WORDS[0], ada, zoe)
    game = (await play_round(match, 2, ada, WORDS[1], zoe))["game"]
    for player in (zoe, gone):
        await player.do("resign", (await player.post("/v1/games", 201, mode="daily"))["id"])
    async with connected(ServerSettings(**where)) as node:

        async def at_rest():
            records = [record async for record in backup.dump(node.store)]
            return "job" not in {record.kind for record in records} and records

        before = await eventually(at_rest)
        records = backup.dump(node.store)
        first = await anext(records)
        await ada.do("guess", game, word=WORDS[1])
        await play_round(match, 3, ada, WORDS[2], ada, zoe)
        await gone.http.delete("/v1/me")
        await wire.hello(server, "Newcomer")
        await ada.do("resign", (await ada.post("/v1/games", 201, mode="daily"))["id"])
        await zoe.get("/v1/me/stats")
        assert comparable([first, *[record async for record in records]]) == comparable(before)
        assert comparable(await eventually(at_rest)) != comparable(before)
        assert not [key async for keys in node.store.shards.scan("*:snapshot:") for key in keys]


def faults(file):
    """Where the matches and the statistics in a backup do not add up."""
    kinds = defaultdict(dict)
    for record in map(json.loads, file.read_text().splitlines()[1:-1]):
        kinds[record["kind"]][record["id"]] = record["value"]
    for id, stored in kinds["match"].items():
        match, used = stored["match"], kinds["supply"][id].get("used", {})
        begun, playing = match.get("round", 0), match.get("status") == "playing"
        if (len(used), len(kinds["rounds"].get(id, ()))) != (begun, begun - playing):
            yield f"round {begun} of {id} is out of step with its words or its results"
    finished = Counter()
    for id, stored in kinds["game"].items():
        game = stored["game"]
        for seat in game["roster"]["members"] if game["status"] == "finished" else ():
            waits = id in kinds["job"] and id not in kinds["tally"].get(seat["id"], {}).get(
                "applied", ()
            )
            finished[seat["id"]] += not waits
    for id in kinds["player"]:
        if len(kinds["history"].get(id, ())) != finished[id]:
            yield f"{id} has finished {finished[id]} games, which their history does not say"


async def save_slowly(file, where, pause):
    """A backup that waits for `pause` whenever it comes to another kind of record."""
    async with connected(ServerSettings(**where)) as node:
        with file.open("wb") as output:
            writer, kind = backup.Writer(output), None
            async for record in backup.dump(node.store):
                if record.kind != kind:
                    await pause()
                kind = record.kind
                writer.add(record)
            writer.finish()


async def test_matches_that_play_during_backups_come_back_consistent(
    running, start_server, redis_url, wire, tmp_path
):
    server, where = running
    pairs = [[await wire.hello(server, name) for name in ("Ada", "Bob")] for _ in range(6)]
    matches = [await open_match(*pair, words=WORDS) for pair in pairs]
    files = [tmp_path / f"{number}.jsonl" for number in range(3)]
    rounds_played = Counter()

    async def two_more_rounds():
        """So every match has played a whole one, since the first may have begun already."""
        before = rounds_played.copy()
        await eventually(lambda: all(rounds_played[id] >= before[id] + 2 for id in matches))

    async def save():
        await two_more_rounds()
        await save_slowly(files[0], where, two_more_rounds)
        at_once = (partial(wordrace, "backup", file, home=tmp_path, **where) for file in files[1:])
        return await asyncio.gather(*map(asyncio.to_thread, at_once))

    saving = asyncio.create_task(save())

    async def play(id, ada, bob):
        for number, word in enumerate(WORDS[:-2], 1):
            if not saving.done():
                await play_round(id, number, ada, word, ada, bob)
                ada.pushes.clear(), bob.pushes.clear()
                rounds_played[id] += 1

    await asyncio.gather(*(play(id, *pair) for id, pair in zip(matches, pairs, strict=True)))
    assert [done.stderr for done in await saving if done.returncode] == []
    assert [fault for file in files for fault in faults(file)] == []

    elsewhere = {"redis_url": redis_url, "key_prefix": f"{secrets.token_hex(4)}:"}
    assert wordrace("restore", files[0], home=tmp_path, **elsewhere).returncode == 0
    restored = start_server(**elsewhere)
    for id, pair in zip(matches, pairs, strict=True):
        ada, bob = [await wire.hello(restored, token=peer.token) for peer in pair]
        match = await ada.do("watch", match=id)
        for peer in (ada, bob):
            await peer.ask("resign", game=match["game"])
        played = match["round"] + 1
        await play_round(id, played, ada, WORDS[played - 1], ada, bob)
        rounds = (await ada.get(f"/v1/matches/{id}/results"))["rounds"]
        assert [each["word"] for each in rounds] == WORDS[:played]


async def test_a_redis_that_is_emptied_during_a_backup_fails_it(start_redis, start_server, wire):
    url = start_redis().url
    await wire.hello(start_server(redis_url=url), "Ada")
    async with connected(ServerSettings(redis_url=url)) as node:
        await anext(records := backup.dump(node.store))
        with Redis.from_url(url) as redis:
            redis.flushall()
        with pytest.raises(backup.BackupError, match="lost data during the backup"):
            _ = [record async for record in records]


def test_no_backup_is_taken_while_a_slot_moves(cluster, tmp_path):
    move, file = cluster.begin_move("wordrace:{7}:"), tmp_path / "all.jsonl"
    refused = wordrace("backup", file, home=tmp_path, redis_url=cluster.url)
    move.finish()
    assert ("moving slots" in refused.stderr, file.exists()) == (True, False), refused.stderr


async def test_a_redis_that_takes_no_writes_is_still_backed_up(
    start_redis, start_server, wire, tmp_path
):
    url = start_redis().url
    await wire.hello(start_server(redis_url=url), "Ada")
    with Redis.from_url(url) as redis:
        redis.config_set("min-replicas-to-write", 1)
    done = wordrace("backup", "-", home=tmp_path, redis_url=url)
    assert (done.returncode, '"Ada"' in done.stdout) == (0, True), done.stderr
    assert "Warning: Redis takes no writes" in done.stderr
