import json

import httpx
import pytest
from redis import Redis

from tests.support.ports import free_port
from tests.support.servers import wordrace
from tests.support.waiting import until
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.health import redis_facts

NO_INFO, NO_CONFIG = (("--rename-command", name, "hidden" + name) for name in ("INFO", "CONFIG"))
FORBIDS_CONFIG = "--user", "default", "on", "nopass", "~*", "&*", "+@all", "-config"
ALWAYS = "--appendonly", "yes", "--appendfsync", "always"
EVICTS = "--maxmemory", "64mb", "--maxmemory-policy", "allkeys-lru"
#: How Redis is made to refuse writes, and how that is undone.
FAULTS = {
    "READONLY": (("REPLICAOF", "127.0.0.1", free_port()), ("REPLICAOF", "NO", "ONE")),
    "OOM": (("CONFIG", "SET", "maxmemory", 1), ("CONFIG", "SET", "maxmemory", 0)),
    "NOREPLICAS": (
        ("CONFIG", "SET", "min-replicas-to-write", 1),
        ("CONFIG", "SET", "min-replicas-to-write", 0),
    ),
}


def statuses(server):
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        return [
            http.request(how, path).status_code
            for path in ("/healthz", "/readyz")
            for how in ("GET", "HEAD")
        ]


def test_a_node_is_ready_only_while_redis_takes_writes(start_redis, start_server):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    with Redis.from_url(redis.url) as admin:
        for cause, (fault, mend) in FAULTS.items():
            assert statuses(server) == [200] * 4
            admin.execute_command(*fault)
            assert statuses(server) == [200, 200, 503, 503]
            assert cause in server.log
            admin.execute_command(*mend)
        admin.config_set("save", "3600 1")
        (redis.folder / "dump.rdb" / "in the way").mkdir(parents=True)
        admin.bgsave()
        until(lambda: statuses(server) == [200, 200, 503, 503] and "MISCONF" in server.log)
        admin.config_set("save", "")
        assert (statuses(server), admin.keys("*none")) == ([200] * 4, [])


def test_a_server_does_not_start_on_a_replica(start_redis, tmp_path):
    redis = start_redis("--replicaof", "127.0.0.1", free_port())
    done = wordrace("serve", home=tmp_path, port=0, redis_url=redis.url)
    assert (done.returncode, "Redis refuses writes: READONLY" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("options", "durability", "problems", "unchecked"),
    [
        (ALWAYS, "always", [], []),
        (("--appendonly", "yes"), "everysec", ["last 2 seconds"], []),
        (("--appendonly", "yes", "--appendfsync", "no"), "no", ["power cut"], []),
        (("--save", "60", "1"), "snapshots", ["since its last snapshot"], []),
        ((*NO_INFO, *EVICTS), "none", ["allow INFO", "evicts", "saves nothing"], ["memory"]),
        ((*NO_CONFIG, *EVICTS), "no-append-only", ["evicts", "no append-only file"], []),
        ((*FORBIDS_CONFIG, *ALWAYS), "append-only", [], ["on disk"]),
        ((*NO_INFO, *NO_CONFIG), "unknown", ["allow INFO"], ["memory", "evicts", "on disk"]),
    ],
)
async def test_it_says_what_can_be_lost_and_what_it_cannot_tell(
    start_redis, options, durability, problems, unchecked
):
    async with connected(ServerSettings(redis_url=start_redis(*options).url)) as node:
        [facts] = await redis_facts(node.store)
    assert facts.kind in ("redis", "valkey") and facts.version and facts.durability == durability
    for expected, lines in ((problems, facts.problems), (unchecked, facts.unchecked)):
        assert all(text in line for text, line in zip(expected, lines, strict=True)), lines


def test_the_host_is_told_at_the_start_and_in_the_status(start_redis, start_server, tmp_path):
    url = start_redis(*NO_INFO, "--save", "60", "1").url
    started = start_server(redis_url=url).log
    shown = wordrace("admin", "status", home=tmp_path, redis_url=url).stdout
    memory = "Whether Redis has memory to spare. It does not allow INFO."
    assert f"Unchecked: {memory}" in started and f"Unchecked {memory}" in shown
    assert all("since its last snapshot" in text for text in (started, shown))


def test_permissions_are_checked_without_info(start_redis, tmp_path):
    url = start_redis(*NO_INFO, *FORBIDS_CONFIG, "-spublish").url
    assert "not allow SPUBLISH" in wordrace("serve", home=tmp_path, port=0, redis_url=url).stderr


@pytest.mark.parametrize("kind", ["embedded", "redis"])
def test_a_data_directory_loses_nothing_and_is_private(start_server, redis_url, kind):
    server = start_server(kind=kind)
    status = json.loads(wordrace("admin", "status", "--json", home=server.folder).stdout)
    [facts] = status["redis"]
    assert (facts["kind"] == "embedded", facts["durability"]) == (kind == "embedded", "always")
    assert status["problems"] == status["unchecked"] == []
    assert [path.stat().st_mode & 0o777 for path in server.data_dir.glob("*/")] == [0o700]
