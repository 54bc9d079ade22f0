import re
from pathlib import Path

import pytest
from redis import Redis

import wordrace_server.store
from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import start_race
from wordrace_server.store.redis.permissions import NEEDED

USER = ("--user", "game", "on", ">pw", "~wordrace:*", "+@all", "-@dangerous", "+info")
#: The server can do without these, or never sends them to a single Redis.
OPTIONAL = {"INFO", "CONFIG", "HELLO", "CLUSTER", "ASKING", "EVAL", "READONLY"}


def as_user(redis):
    return redis.url.replace("//", "//game:pw@")


def test_every_command_in_the_source_is_checked(redis_url):
    files = [
        p
        for p in Path(wordrace_server.store.__file__).parent.rglob("*")
        if p.suffix in (".py", ".lua")
    ]
    quoted = {
        word for path in files for word in re.findall(r"""["']([A-Z]{3,})["']""", path.read_text())
    }
    with Redis.from_url(redis_url, protocol=2) as redis:
        commands = {name.upper() for name in redis.command()}
    assert (quoted & commands) - OPTIONAL == {line.split()[0] for line in NEEDED}


@pytest.mark.parametrize(
    ("rules", "refused"),
    [
        ((), "SPUBLISH, SSUBSCRIBE."),
        (("&wordrace:*", "-zadd"), "ZADD."),
        (("-@scripting",), "EVAL."),
    ],
)
def test_a_server_does_not_start_without_a_permission(start_redis, tmp_path, rules, refused):
    done = wordrace("serve", home=tmp_path, port=0, redis_url=as_user(start_redis(*USER, *rules)))
    assert done.returncode == 1
    assert (
        f"does not allow {refused} Give its user the rules ~wordrace:* &wordrace:*" in done.stderr
    )


async def test_a_publish_that_is_refused_later_splits_no_commit(start_redis, start_server, wire):
    redis = start_redis(*USER, "&wordrace:*")
    server = start_server(redis_url=as_user(redis))
    ada = await wire.hello(server, "Ada")
    game = await ada.post("/v1/games", 201, word="crane")
    with Redis.from_url(redis.url) as admin:
        admin.execute_command("ACL", "SETUSER", "game", "resetchannels")
        await ada.post(f"/v1/games/{game['id']}/guesses", word="crane")
        await eventually(lambda: not admin.keys("*:due:*"), what="its timer and job to be cleared")
    assert [past["id"] for past in (await ada.get("/v1/me/games"))["games"]] == [game["id"]]
    assert server.log.count("refuses to publish") == 1


async def test_a_copy_in_another_database_is_never_heard(start_redis, start_server, wire, tmp_path):
    redis, file = start_redis(), tmp_path / "copy.jsonl"
    live = start_server(redis_url=redis.url)
    ada, bob = [await wire.hello(live, name) for name in ("Ada", "Bob")]
    game = await start_race(ada, bob)
    assert wordrace("backup", file, home=tmp_path, redis_url=redis.url).returncode == 0
    assert wordrace("restore", file, home=tmp_path, redis_url=f"{redis.url}/1").returncode == 0
    copy = start_server(redis_url=f"{redis.url}/1")
    for peer in (ada, bob):
        await (await wire.hello(copy, token=peer.token)).do("resign", game)
    # Redis delivers in order, so this push comes after any from the copy.
    await (await wire.hello(start_server(redis_url=redis.url), token=ada.token)).do(
        "guess", game, word="slate"
    )
    seen = await bob.pushed(lambda view: view["answer"] or view["players"][0]["rows"])
    assert (seen["status"], seen["answer"]) == ("playing", None)
