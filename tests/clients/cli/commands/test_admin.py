import asyncio
import json

import pytest

from tests.support.noon import NOON_ZONE
from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import finished, open_match, start_race


@pytest.fixture
def admin(tmp_path):
    def admin(*arguments, **where):
        done = wordrace("admin", *arguments, home=tmp_path, **where)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return admin


@pytest.mark.slow
async def test_a_host_sees_what_is_live_and_ends_it(start_server, wire, admin):
    server = start_server()
    where = {"data_dir": server.data_dir}

    async def run(*arguments):
        """On a thread, so that the sockets go on answering pings."""
        return await asyncio.to_thread(admin, *arguments, **where)

    async def counted():
        status = await run("status", "--json")
        return status["sockets"] == 2 and status

    ada, bob = [await wire.hello(server, name) for name in ("Ada", "Bob")]
    race, match = await start_race(ada, bob), await open_match(ada, bob, words=["crane", "slate"])
    round = (await ada.do("next", match=match, round=1))["game"]
    lobby = (await ada.do("create", settings={"mode": "race"}))["id"]

    listed = await run("games", "--json")
    assert {(one["id"], one["kind"], one["status"], one["match"]) for one in listed} == {
        (race, "game", "playing", None),
        (match, "match", "playing", None),
        (round, "game", "playing", match),
        (lobby, "game", "lobby", None),
    }
    assert "crane" not in json.dumps(listed)
    status = await eventually(counted)
    assert (status["games"], status["matches"], status["problems"]) == (3, 1, [])
    assert (status["redis"][0]["kind"], status["nodes"][0]["pid"]) == (
        "embedded",
        server.process.pid,
    )

    assert (await run("end", f"{server.url}/g/{race.lower()}")) == f"The game {race} is finished\n"
    assert (await run("end", match, "--json"))["status"] == "cancelled"
    assert (await bob.pushed(lambda view: view["id"] == race and finished(view)))[
        "answer"
    ] == "crane"
    assert (await bob.do("watch", round))["status"] == "cancelled"
    assert [line[:8] for line in (await run("games")).splitlines()[1:]] == [lobby]
    assert (await run("end", lobby, "--json"))["status"] == "cancelled"
    assert (
        "no such code" in wordrace("admin", "end", "ZZZZZZZZ", home=server.folder, **where).stderr
    )


async def test_status_names_what_is_wrong_and_nodes_that_disagree_say_so(
    start_redis, start_server, admin
):
    where = {
        "redis_url": start_redis("--maxmemory", "64mb", "--maxmemory-policy", "allkeys-lru").url
    }
    assert "No server is running." in admin("status", **where)
    first, second = start_server(**where), start_server(daily_zone="Asia/Tokyo", **where)
    disagreement = f"The nodes disagree on --daily-zone: Asia/Tokyo and {NOON_ZONE}"
    assert f"Warning: {disagreement}" in second.log
    await eventually(lambda: disagreement in first.log)
    shown = admin("status", **where)
    assert [
        text in shown for text in (disagreement, "evicts keys", "saves nothing", "of 64.0 MiB")
    ] == [True] * 4
    second.stop()
    status = admin("status", "--json", **where)
    assert (len(status["nodes"]), len(status["problems"]), status["redis"][0]["durability"]) == (
        1,
        2,
        "none",
    )
