"""Which data a server has found, and the zone of its days."""

import json
import shutil

import httpx
import pytest
from redis import Redis

from tests.support.servers import wordrace
from tests.support.waiting import until

OLD = "tests/server/store/samples/format-1.jsonl"
AUCKLAND = "Pacific/Auckland"


@pytest.fixture
def serve(start_server, monkeypatch):
    """Starts a server with no zone of its own, on a computer in Auckland."""
    monkeypatch.setenv("TZ", AUCKLAND)
    return lambda **settings: start_server(**{"daily_zone": ""} | settings)


def zone(server):
    return httpx.get(f"{server.url}/v1/info", trust_env=False).json()["today"]["zone"]


def again(server):
    server.stop()
    (server.folder / "output.log").write_text("")
    return server.start()


def succeeds(*arguments, **settings):
    done = wordrace(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def says_gone(server, where):
    """At start, in the log, and in `admin status`."""
    status = json.loads(succeeds("admin", "status", "--json", home=server.folder, **where))
    return [
        "Warning: The data is gone" in server.log,
        "level='error' event='redis has lost its data" in server.log,
        any("The data is gone" in problem for problem in status["problems"]),
    ]


def empty(where, pattern="*"):
    with Redis.from_url(where["redis_url"]) as redis:
        redis.delete(*redis.keys(where["key_prefix"] + pattern))


def test_new_data_takes_the_computers_zone_and_keeps_it_everywhere(
    serve, own_redis, tmp_path, monkeypatch
):
    first = serve(**own_redis)
    assert f"midnight in the time zone {AUCKLAND}" in first.log
    monkeypatch.setenv("TZ", "America/Lima")
    succeeds("backup", file := tmp_path / "all.jsonl", home=tmp_path, **own_redis)
    succeeds("restore", file, home=tmp_path, data_dir=tmp_path / "moved")
    servers = first, serve(**own_redis), serve(data_dir=tmp_path / "moved")
    assert [*map(zone, servers)] == [AUCKLAND] * 3

    told = serve(daily_zone="Asia/Tokyo", **own_redis)
    assert f"Asia/Tokyo, no longer {AUCKLAND}" in told.log
    until(lambda: zone(first) == "Asia/Tokyo")
    assert "Asia/Tokyo" in succeeds("admin", "status", home=tmp_path, **own_redis)


def test_old_data_keeps_its_days_and_a_local_game_fixes_no_zone(serve, tmp_path, pytestconfig):
    local = {"home": tmp_path, "data_dir": tmp_path / "data"}
    succeeds("restore", pytestconfig.rootpath / OLD, **local)

    def zone_of_a_local_game():
        succeeds("play", "--daily", "--name", "Ada", **local)
        return (local["data_dir"] / "server.log").read_text()

    assert "in the time zone UTC" in zone_of_a_local_game()
    assert '"zone"' not in succeeds("backup", "-", **local)
    server = serve(data_dir=local["data_dir"], daily_zone="Asia/Tokyo")
    assert zone(server) == "Asia/Tokyo"
    server.stop()
    assert "in the time zone Asia/Tokyo" in zone_of_a_local_game()
    # That backup has no zone, but it is of the same data.
    succeeds("restore", pytestconfig.rootpath / OLD, "--force", **local)
    assert zone(serve(data_dir=local["data_dir"])) == "Asia/Tokyo"


@pytest.mark.parametrize("ended_by", ["restore", "accept-loss"])
def test_a_node_that_has_run_before_says_that_its_data_is_gone(
    serve, own_redis, tmp_path, ended_by
):
    server = serve(daily_zone="Asia/Tokyo", **own_redis)
    succeeds("backup", file := tmp_path / "all.jsonl", home=tmp_path, **own_redis)
    server.stop()
    empty(own_redis)
    server.settings["daily_zone"] = ""
    for _ in range(2):
        assert says_gone(again(server), own_redis) == [True] * 3
    assert zone(server) == "Asia/Tokyo"
    server.stop()
    command = ("restore", file) if ended_by == "restore" else ("admin", "accept-loss")
    succeeds(*command, home=tmp_path, **own_redis)
    assert says_gone(again(server), own_redis) == [False] * 3


def test_a_loss_shows_though_a_new_node_came_first_and_only_for_that_prefix(serve, own_redis):
    (server := serve(**own_redis)).stop()
    other = own_redis | {"key_prefix": f"other-{own_redis['key_prefix']}"}
    server.settings |= other
    assert says_gone(again(server), other) == [False] * 3
    server.settings |= own_redis
    empty(own_redis)
    serve(**own_redis)
    assert says_gone(again(server), own_redis) == [True] * 3


async def test_the_loss_of_some_partitions_shows_and_spares_the_backup(
    serve, own_redis, wire, tmp_path
):
    await wire.hello(server := serve(**own_redis), "Ada")
    server.stop()
    backup = "backup", tmp_path / "all.jsonl"
    succeeds(*backup, home=tmp_path, **own_redis)
    empty(own_redis, "{1?}:marker:*")
    assert "other data" in wordrace(*backup, home=tmp_path, **own_redis).stderr
    assert says_gone(again(server), own_redis) == [True] * 3
    assert "other data" in wordrace(*backup, home=tmp_path, **own_redis).stderr


def test_a_private_redis_whose_files_have_gone_is_noticed(serve):
    (server := serve(kind="redis")).stop()
    shutil.rmtree(server.data_dir / "redis")
    assert says_gone(again(server), {"data_dir": server.data_dir}) == [True] * 3
