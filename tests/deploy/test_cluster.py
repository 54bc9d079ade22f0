"""Two nodes on a real Redis Cluster of three primaries."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from tests.deploy.playing import finish, guess_and_see, racing
from tests.support.cluster import Cluster
from tests.support.servers import Server, wordrace
from tests.support.waiting import eventually
from wordrace_client import Client
from wordrace_server.store.keys import Keys, partition
from wordrace_server.store.records import GAME

pytestmark = pytest.mark.xdist_group("cluster")

KEYS = Keys("wordrace:")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def urls(cluster, tmp_path_factory):
    """Each node is told of a different primary."""
    nodes = [
        Server(
            tmp_path_factory.mktemp("node"), redis_url=primary.url, rate_limits="on", void_seconds=2
        )
        for primary in cluster.nodes[:2]
    ]
    try:
        for node in nodes:
            node.start(wait=False)
        yield [node.wait_until_ready().url for node in nodes]
    finally:
        for node in nodes:
            node.stop()
    for node in nodes:
        assert "CROSSSLOT" not in node.log, node.log


def subscribers(cluster, key):
    return [cluster.run(node, "PUBSUB", "SHARDNUMSUB", key)[1] for node in cluster.nodes]


async def test_races_run_on_every_primary_with_sharded_pubsub(cluster, urls):
    owners = set()
    while len(owners) < 3:
        async with racing(*urls) as (hers, his, _):
            key = GAME.key(KEYS, hers.id)
            owners.add(owner := cluster.owner(key))
            assert subscribers(cluster, key) == [2 * (node is owner) for node in cluster.nodes]
            await guess_and_see(his, hers, "slate")
            assert await finish(hers, his) == [["crane"], ["slate", "crane"]]
            assert (await hers.rematch()).id == (await his.rematch()).id


async def test_a_slot_moves_during_a_race(cluster, urls):
    async with racing(*urls) as (hers, his, (ada, _)):
        key = GAME.key(KEYS, hers.id)
        # Ada's node also follows a game of the same slot, which stays behind.
        while partition((neighbour := await ada.create()).id) != partition(hers.id):
            await neighbour.resign()
            await neighbour.leave()
        move = cluster.begin_move(key)
        try:
            await guess_and_see(hers, his, "slate")
            # The game goes to the target, while its subscribers and its timer are on the source.
            move.carry(key)
            await guess_and_see(his, hers, "moist")
        finally:
            move.finish()
        await guess_and_see(hers, his, "trace")
        await eventually(lambda: cluster.run(move.target, "PUBSUB", "SHARDNUMSUB", key)[1] == 2)
        assert await finish(hers, his) == [["slate", "trace", "crane"], ["moist", "crane"]]


async def test_the_last_guess_waits_for_a_half_moved_slot(cluster, urls):
    """It writes several keys, which Redis refuses until they are all in one place."""
    async with racing(*urls) as (hers, his, (ada, _)):
        await hers.guess("crane")
        move = cluster.begin_move(key := GAME.key(KEYS, hers.id))
        move.carry(key)
        cluster.run(move.target, "CONFIG", "RESETSTAT")
        last = asyncio.create_task(his.guess("crane"))
        await eventually(
            lambda: (
                b"TRYAGAIN" in cluster.run(move.target, "INFO", "errorstats")
                or b"TRYAGAIN" in cluster.run(move.source, "INFO", "errorstats")
            )
        )
        assert not last.done()
        move.finish()
        assert [len(player.rows) for player in (await last).players] == [1, 1]
        assert (await hers.finished()).winner == ada.player.id


async def test_quick_match_rates_both_players(urls):
    async with Client(urls[0], name="Ada") as ada, Client(urls[1], name="Bob") as bob:
        hers, his = await asyncio.gather(ada.quick_match(), bob.quick_match())
        assert hers.id == his.id
        await asyncio.gather(hers.started(), his.started())
        await his.resign()
        while hers.my_turn:
            await hers.guess("slate")
        await hers.finished()
        stats = [await ada.stats(), await bob.stats()]
        assert [(each.rating.games, each.races.played) for each in stats] == [(1, 1), (1, 1)]
        assert ada.player.id in [entry.id for entry in (await bob.leaderboard()).provisional]


async def test_a_daily_and_a_challenge(urls):
    async with Client(urls[0], name="Ada") as ada, Client(urls[1], name="Bob") as bob:
        answer = (await (await bob.create(mode="daily")).resign()).answer
        await (await ada.create(mode="daily")).guess(answer)
        stats = await ada.stats()
        assert (stats.won, stats.current_streak) == (1, 1)
        assert (await bob.daily_leaderboard()).people[0].id == ada.player.id

        challenge = await ada.create_challenge("crane")
        await (await bob.play_challenge(challenge.id)).guess("crane")
        attempts = (await ada.challenge(challenge.id)).attempts
        assert [(attempt.name, attempt.status) for attempt in attempts] == [("Bob", "solved")]


async def test_backup_and_restore(cluster, urls, start_server, tmp_path):
    async with Client(urls[0], name="Ada") as ada:
        games = [await ada.rest.create(word="crane") for _ in range(20)]
        await ada.rest.guess(games[0].id, "slate", 1)
    file, place = tmp_path / "backup.jsonl", {"redis_url": cluster.url}
    assert wordrace("backup", file, home=tmp_path, **place).returncode == 0
    records = [json.loads(line) for line in file.read_text().splitlines()]
    saved = {GAME.key(KEYS, record["id"]) for record in records if record.get("kind") == "game"}
    assert saved == set(cluster.keys("wordrace:*:game:*"))

    place["key_prefix"] = "copy:"
    assert wordrace("restore", file, home=tmp_path, **place).returncode == 0
    assert wordrace("restore", "--force", file, home=tmp_path, **place).returncode == 0
    async with Client(start_server(**place).url, token=ada.identity.token) as again:
        assert set(again.unfinished) == {game.id for game in games}
        view = await again.rest.guess(games[0].id, "crane", 2)
        assert [row.word for row in view.me.rows] == ["slate", "crane"]


async def test_a_league_and_a_challenge_outlive_a_deleted_player(urls):
    async with Client(urls[0], name="Ada") as ada, Client(urls[1], name="Bob") as bob:
        leagues = [await ada.create_league("Family") for _ in range(3)]
        for league in leagues:
            await bob.join_league(league.id)
        daily = await ada.create(mode="daily")
        await (await bob.create(mode="daily")).guess((await daily.resign()).answer)
        assert [league.me.points for league in await bob.leagues("month")] == [6] * 3
        challenge = await ada.create_challenge(game=daily.id)
        assert [made.id for made in await ada.challenges()] == [challenge.id]

        await ada.delete_me()
        assert [league.owner for league in await bob.leagues()] == [bob.player.id] * 3
        assert (await bob.challenge(challenge.id)).by.name == "Deleted player"
        assert (await bob.daily_leaderboard()).you.guesses == 1


async def test_a_quick_match_that_is_not_seen_is_void(urls, wire):
    async with Client(urls[0], name="Ada", bot=True) as ada:
        bob = await wire.hello(
            SimpleNamespace(url=urls[1], ws_url=urls[1].replace("http", "ws") + "/v1/ws"),
            "Bob",
            bot=True,
        )
        await bob.ask("queue", confirm=True)
        assert (await (await ada.quick_match()).finished()).status == "cancelled"
        stats = await ada.stats()
        assert (stats.rating, stats.races.played) == (None, 0)
