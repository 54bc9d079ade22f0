import tempfile
from pathlib import Path

import psutil

from tests.support.programs import need
from tests.support.servers import redis_program
from tests.support.waiting import eventually
from wordrace_server.local_redis.private import private_redis


def redis_of(server):
    children = psutil.Process(server.process.pid).children()
    return next((child for child in children if child.name().endswith("-server")), None)


async def test_a_private_redis_that_dies_is_started_again_and_stops_with_the_server(
    start_server, wire
):
    need("redis-server", "valkey-server")
    server = start_server(kind="redis")
    ada = await wire.hello(server, "Ada")
    game = (await ada.do("create", settings={"word": "crane"}))["id"]
    for deaths, word in enumerate(["slate", "house"], 1):
        await ada.do("guess", game, word=word)
        redis_of(server).kill()
        await eventually(lambda deaths=deaths: server.log.count("private redis died") == deaths)
        await eventually(server.ready)
    view = await ada.do("guess", game, word="crane")
    assert [row["word"] for row in view["players"][0]["rows"]] == ["slate", "house", "crane"]
    last = redis_of(server)
    server.stop()
    assert not last.is_running() and "lost its data" not in server.log


def test_a_service_has_its_socket_outside_its_private_tmp(tmp_path, monkeypatch):
    with tempfile.TemporaryDirectory(dir="/tmp") as runtime:
        for given, place in ((runtime, runtime), (f"{runtime}/gone", "/tmp")):
            monkeypatch.setenv("RUNTIME_DIRECTORY", given)
            with private_redis(redis_program(), tmp_path) as url:
                assert Path(url.removeprefix("unix://")).parents[1] == Path(place)
