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


async def test_a_name_that_the_host_set_lasts_until_they_unlock_it(server, wire, admin):
    ada, bob = [await wire.hello(server, name) for name in ("Ada", "Bob")]
    match = f"/v1/matches/{await open_match(ada, words=['crane', 'slate'])}"
    work = await ada.post("/v1/challenges", 201, words=["crane", "slate"])
    work = f"/v1/challenges/{work['id']}"
    await bob.post(f"{match}/join", name="Rude")
    game = (await bob.post(f"{work}/play", 201, name="Rude"))["id"]

    async def names():
        return {
            (await bob.get("/v1/me"))["name"],
            (await bob.get(work))["name"],
            (await bob.get(f"/v1/games/{game}"))["players"][0]["name"],
            *(row["name"] for row in (await bob.get(match))["standings"] if row["name"] != "Ada"),
        }

    admin("rename", bob.id, "Guest", data_dir=server.data_dir)
    refusals = [
        await bob.patch("/v1/me", 403, name="Rude"),
        await bob.post(f"{match}/join", 403, name="Rude"),
        await bob.ask("join", match=match[-8:], name="Rude"),
        await bob.post(f"{work}/play", 403, name="Rude"),
        await ada.post(f"{match}/rename", 403, player=bob.id, name="Rude"),
        await ada.post(f"{work}/rename", 403, player=bob.id, name="Rude"),
    ]
    assert {(one["reason"], one["params"]["name"]) for one in refusals} == {
        ("name_locked", "Guest")
    }
    hello = await (await wire.open(server)).ask("hello", token=bob.welcome["token"], name="Rude")
    assert hello["reason"] == "token_and_name"
    await bob.post(f"{work}/play", name="Guest")
    await bob.patch("/v1/me", name="Guest")
    await bob.patch("/v1/me", 403, name="Rude")
    assert await names() == {"Guest"}

    admin("unlock", bob.id, data_dir=server.data_dir)
    await bob.patch("/v1/me", name="Robert")
    assert (await bob.get(match))["standings"][1]["name"] == "Robert"


@pytest.mark.slow
async def test_a_terminal_says_why_its_name_is_locked_and_plays_on(server, wire, admin, tmp_path):
    def run(*arguments, input=None):
        return wordrace(*arguments, "--server", server.url, home=tmp_path, input=input)

    ada = await wire.hello(server, "Ada")
    match = (await ada.post("/v1/matches", 201, words=["crane"], settings={"host_plays": False}))[
        "id"
    ]
    work = (await ada.post("/v1/challenges", 201, words=["crane", "slate"]))["id"]
    run("me", "rename", "Rude one")
    id = admin("list", "Rude one", data_dir=server.data_dir).splitlines()[1][:12]
    admin("rename", id, "Guest", data_dir=server.data_dir)

    why = "chose the name Guest, and only they can change it"
    refused = run("me", "rename", "Rude one")
    assert (refused.returncode, why in refused.stderr, refused.stdout) == (1, True, "")
    for command in (["play"], ["join", work], ["join", match]):
        done = run(*command, "--plain", "--name", "Rude one", input="/quit\n")
        assert (done.returncode, why in done.stderr) == (0, True), done
    assert [pupil["name"] for pupil in (await ada.get(f"/v1/challenges/{work}"))["pupils"]] == [
        "Guest"
    ]


async def test_a_host_lists_renames_and_removes_leagues(server, wire, admin, tmp_path):
    where = {"data_dir": server.data_dir}
    ada, bob = [await wire.hello(server, name) for name in ("Ada", "Bob")]
    id = (await ada.post("/v1/leagues", 201, name="Rude league"))["id"]
    path, link = f"/v1/leagues/{id}", f"{server.url}/l/{id.lower()}?period=month"
    await bob.post(f"{path}/join")

    admin("rename", link, "The calm office", **where)
    assert admin("leagues", "calm OFF", "--json", **where) == [
        {"id": id, "name": "The calm office", "name_locked": True, "members": 2}
        | {"owner": "Ada", "owner_id": ada.id}
    ]
    assert (await ada.patch(path, 403, name="Rude league"))["reason"] == "name_locked"
    assert (await ada.patch(path, locked=True))["name"] == "The calm office"
    ended = wordrace("admin", "end", id, home=tmp_path, **where)
    assert (ended.returncode, f"wordrace admin remove {id}" in ended.stderr) == (1, True)
    admin("unlock", id, **where)
    await ada.patch(path, name="Ours")

    kept = wordrace("admin", "remove", link, home=tmp_path, input="n\n", **where)
    assert "Remove the league Ours for good?" in kept.stderr
    assert admin("remove", link, "--yes", **where) == "Removed the league Ours\n"
    await bob.get(path, 404)


def test_a_check_fails_on_a_problem_and_names_the_data(start_redis, start_server, tmp_path):
    def check(**where):
        return wordrace("admin", "status", "--check", "--json", home=tmp_path, **where)

    server = start_server()
    well = check(data_dir=server.data_dir)
    assert (well.returncode, json.loads(well.stdout)["problems"]) == (0, [])
    assert well.stderr == f"Using the data in {server.data_dir}, with the key prefix wordrace:\n"

    redis = start_redis("--user", "ada", "on", ">hunter2", "~*", "&*", "+@all")
    url = redis.url.replace("//", "//ada:hunter2@")
    ill = check(redis_url=url)
    assert (ill.returncode, json.loads(ill.stdout)["problems"][0]) == (1, "No server is running.")
    assert f"Redis at {redis.url}," in ill.stderr
    redis.stop()
    gone = check(redis_url=url)
    assert (gone.returncode, gone.stdout, "hunter2" in ill.stderr + gone.stderr) == (1, "", False)
