import httpx
from redis import Redis

from tests.support.ports import free_port
from tests.support.servers import wordrace
from tests.support.waiting import until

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
