import psutil

from tests.support.programs import need
from tests.support.waiting import eventually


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
