import json

import pytest
from redis import Redis

from tests.support.servers import wordrace
from tests.support.waiting import eventually
from wordrace_client import Client, NotFound, Unauthorized


@pytest.mark.parametrize("how", ["restarted", "flushed"])
async def test_a_redis_that_has_lost_its_data_is_reported_to_everybody(
    start_redis, start_server, wire, tmp_path, how
):
    redis = start_redis()
    nodes = [start_server(redis_url=redis.url) for _ in range(2)]
    async with Client(nodes[0].url, name="Ada") as ada, Client(nodes[1].url) as stranger:
        hers = await ada.create()
        watched = await stranger.watch(hers.id)
        if how == "restarted":
            redis.kill(), redis.start()
        else:
            with Redis.from_url(redis.url) as admin:
                admin.flushall()
        with pytest.raises(Unauthorized, match="player is gone"):
            await hers.finished()
        with pytest.raises(NotFound, match="This game is gone"):
            await watched.finished()
    for node in nodes:
        await eventually(
            lambda node=node: "level='error' event='redis has lost its data" in node.log
        )
        assert (
            "wordrace_data_losses_total 1.0"
            in (await (await wire.open(node)).http.get("/metrics")).text
        )
    status = wordrace("admin", "status", "--json", home=tmp_path, redis_url=redis.url)
    assert any("lost its data" in problem for problem in json.loads(status.stdout)["problems"])
