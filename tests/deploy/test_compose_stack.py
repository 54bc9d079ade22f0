"""The Dockerfile's server, behind real Caddy and on real Redis, from the shipped files."""

import asyncio
import json
import os
import ssl
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
import redis
from websockets.sync.client import connect

from tests.deploy.image import REPOSITORY, Image, run
from tests.deploy.playing import METRICS_PATHS, fetch, finish, guess_and_see, racing
from tests.deploy.stack import (
    REPLICAS,
    Caddy,
    ComposeRedis,
    Confined,
    Replica,
    compose_config,
    listening,
    succeeds,
)
from tests.support.noon import NOON_ZONE
from tests.support.programs import lacking, need
from tests.support.waiting import until
from wordrace_client import Client

pytestmark = [pytest.mark.xdist_group("compose"), pytest.mark.timeout(400)]

# Stands for `docker compose`: it notes each call, and runs the command of a `run` right here.
# The real one checks the flags. Only server-b is running.
DOCKER = """#!/bin/sh
shift 3
echo "$*" | sed 's/\\(--no-deps server-a\\) .*/\\1/' >>"$0.calls"
verb=$1
shift
docker-compose "$verb" --help "$@" >/dev/null || exit
[ "$verb" != ps ] || echo server-b
[ "$verb" = run ] || exit 0
while [ "$1" != server-a ]; do shift; done
shift
exec "$@"
"""


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return Image(tmp_path_factory.mktemp("image"))


@pytest.fixture(scope="module")
def services(image, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    config = compose_config(folder, WORDRACE_LOG_LEVEL="debug", WORDRACE_HOUSE_PACE=0.05)
    config = config["services"]
    storage = ComposeRedis(folder / "redis", config["redis"])
    replicas = {name: Replica(folder / name, config[name], image, storage) for name in REPLICAS}
    caddy = Caddy(folder / "caddy", config["caddy"], replicas)
    with ExitStack() as running:
        for service in (storage, *replicas.values(), caddy):
            running.callback(service.stop)
            service.start()
        yield SimpleNamespace(redis=storage, replicas=replicas, caddy=caddy, url=caddy.url)


@pytest.fixture
def stack(services):
    """Does what the restart policy would, for whatever the last test killed."""
    for service in (services.redis, *services.replicas.values()):
        if service.process.poll() is not None:
            service.start()
    until(lambda: fetch(services.url, "/readyz").is_success)
    return services


def sockets(replica):
    lines = fetch(replica.url, "/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("wordrace_sockets "))


def test_the_image_holds_the_product_alone(image):
    assert image.user == "10001:10001"
    assert [path.name for path in image.root.glob("opt/*")] == ["wordrace"]
    script = "import wordrace_server; print(wordrace_server.__file__)"
    assert run(["python", "-I", "-c", script], env=image.env).startswith(str(image.root))
    assert not list(image.root.glob("opt/wordrace/lib/*/site-packages/pytest"))


def test_it_serves_the_browser_client_and_the_api_docs(stack):
    assert "static/js/main.js" in fetch(stack.url, "/").text
    assert "javascript" in fetch(stack.url, "/static/js/main.js").headers["content-type"]
    assert "/v1/games/{id}/guesses" in fetch(stack.url, "/docs").text
    assert fetch(stack.url, "/docs/assets/swagger-ui-bundle.js").is_success
    with connect(f"ws{stack.url[4:]}/v1/ws", origin=stack.url, proxy=None) as socket:
        socket.send('{"type": "hello"}')
        assert json.loads(socket.recv(10))["type"] == "welcome"


def test_metrics_are_hidden_however_the_path_is_spelt(stack):
    assert "wordrace_sockets" in fetch(stack.replicas["server-a"].url, "//metrics/").text
    statuses = {path: fetch(stack.url, path).status_code for path in METRICS_PATHS}
    assert statuses == dict.fromkeys(METRICS_PATHS, 404)


def test_a_client_cannot_choose_its_address(stack):
    headers = {"X-Forwarded-For": "203.0.113.7"}
    httpx.post(f"{stack.url}/v1/players", json={"name": "Eve"}, headers=headers, trust_env=False)
    with redis.Redis.from_url(stack.redis.url) as storage:
        counted = {key.split(b"-")[1] for key in storage.keys("*:limit:players-*")}
    assert counted == {b"127.0.0.1"}


async def house_bot_moves(url):
    async with Client(url, name="Ada") as ada:
        race = await ada.create(mode="race", countdown=0)
        await race.add_bot("frequency")
        await race.ready()
        async with asyncio.timeout(60):
            view = await race.wait_for(lambda view: view.rivals[0].rows)
        assert view.rivals[0].rows[0].marks is None  # hidden until the end


async def test_its_solver_process_moves_a_house_bot(stack):
    await house_bot_moves(stack.url)


async def test_a_race_outlives_each_node_and_redis(stack):
    first, second = stack.replicas.values()
    async with racing(stack.url) as (hers, his, clients):
        assert (sockets(first), sockets(second)) == (1, 1)
        await guess_and_see(hers, his, "slate")

        first.kill()
        # Caddy has yet to notice, so some of these go to the dead node first.
        answers = [await clients[1].rest.guess(his.id, "moist", 1) for _ in range(6)]
        assert all(len(view.me.rows) == 1 for view in answers)
        for _ in range(6):
            created = await asyncio.to_thread(
                httpx.post, f"{stack.url}/v1/players", json={"name": "Cy"}, trust_env=False
            )
            assert created.status_code == 201
        await guess_and_see(hers, his, "trace")

        second.kill()
        assert fetch(stack.url, "/v1/info").json()["code"] == "unavailable"
        await asyncio.to_thread(first.start)
        await guess_and_see(his, hers, "brace")

        stack.redis.kill()
        assert not first.ready()
        assert "storage" in fetch(stack.url, "/readyz").json()["detail"]
        await asyncio.to_thread(stack.redis.start)
        assert await finish(hers, his) == [["slate", "trace", "crane"], ["moist", "brace", "crane"]]
        logs = stack.caddy.log + first.log + second.log
        assert not [client for client in clients if client.identity.token in logs]


def test_redis_keeps_every_write_and_evicts_nothing(stack):
    wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    with redis.Redis.from_url(stack.redis.url, decode_responses=True) as storage:
        assert storage.config_get(*wanted, "maxmemory") == wanted | {"maxmemory": str(560 << 20)}


def test_a_domain_turns_on_https(stack, tmp_path):
    # For this one name, Caddy is its own certificate authority.
    service = compose_config(tmp_path, WORDRACE_DOMAIN="localhost")["services"]["caddy"]
    caddy = Caddy(tmp_path / "caddy", service, stack.replicas)
    try:
        caddy.start()
        until(lambda: "certificate obtained" in caddy.log and listening(caddy.https_port))
        trust = ssl.create_default_context(cafile=next(caddy.folder.rglob("root.crt")))
        site = f"localhost:{caddy.https_port}"
        moved = fetch(f"http://localhost:{caddy.port}", "/g/X")
        assert moved.headers["location"].startswith("https://localhost")
        with connect(f"wss://{site}/v1/ws", ssl=trust, origin=f"https://{site}", proxy=None) as ws:
            ws.send('{"type": "hello"}')
            assert json.loads(ws.recv(10))["type"] == "welcome"
        assert httpx.get(f"https://{site}/metrics", verify=trust).status_code == 404
        assert "alt-svc" not in httpx.get(f"https://{site}/", verify=trust).headers
    finally:
        caddy.stop()


def test_caddy_would_go_through_dockers_proxy_if_compose_let_it(stack, tmp_path):
    """So every other test here shows that it does not."""
    if run([need("caddy"), "version"]).lstrip("v").startswith("2.6."):
        lacking("Caddy reads proxy variables only since 2.7")
    service = compose_config(tmp_path)["services"]["caddy"]
    caddy = Caddy(tmp_path / "caddy", service | {"environment": {"SITE": ":80"}}, stack.replicas)
    try:
        caddy.ready = lambda: listening(caddy.port)
        assert fetch(caddy.start().url, "/readyz").status_code == 503
        assert "proxyconnect" in caddy.log
    finally:
        caddy.stop()


async def test_it_runs_as_its_user_on_a_read_only_file_system(image, stack, tmp_path):
    if os.geteuid() or not succeeds([need("bwrap"), "--unshare-pid", "--bind", "/", "/", "true"]):
        pytest.skip("it takes root, and the right to make namespaces")
    service = compose_config(tmp_path, WORDRACE_HOUSE_PACE=0.05, WORDRACE_KEY_PREFIX="confined:")
    server = Confined(tmp_path / "server", service["services"]["server-a"], image, stack.redis)
    script = "id -u; touch /file; wordrace backup $(mktemp)"
    try:
        server.start()
        for path in ("/", "/static/js/main.js", "/docs", "/docs/assets/swagger-ui-bundle.js"):
            assert fetch(server.url, path).is_success
        await house_bot_moves(server.url)
        said = run(server.inside("sh", "-c", f"({script}) 2>&1"), env=server.env).splitlines()
        assert said[0] == "10001" and "Read-only file system" in said[1]

        server.stop()
        with redis.Redis.from_url(stack.redis.url) as storage:
            until(lambda: not listening(server.port))
            storage.delete(*storage.keys("confined:*"))
        assert "The data is gone" not in server.log
        assert "The data is gone" in server.start().log
        assert f"in the time zone {NOON_ZONE}. To change that" in server.log
    finally:
        server.stop()


async def test_the_backup_scripts(stack, tmp_path):
    (docker := tmp_path / "docker").write_text(DOCKER)
    docker.chmod(0o755)
    env = stack.replicas["server-a"].env | {"TMPDIR": str(tmp_path)}
    env["PATH"] = f"{tmp_path}{os.pathsep}{env['PATH']}"
    file = tmp_path / "last night.jsonl"

    def script(name, *arguments, prefix="wordrace:"):
        command = [REPOSITORY / "server/deploy" / name, file, *arguments]
        settings = env | {"WORDRACE_KEY_PREFIX": prefix}
        return subprocess.run(command, env=settings, capture_output=True, text=True)

    async with Client(stack.url, name="Ada") as ada:
        game = await ada.rest.create(word="crane")
    assert script("backup.sh").returncode == 0
    saved = file.read_text()
    assert game.id in saved and file.stat().st_mode & 0o077 == 0
    assert script("backup.sh", prefix="not allowed").returncode != 0
    assert "other data" in script("backup.sh", prefix="emptied:").stderr
    assert file.read_text() == saved and not list(tmp_path.glob("*.jsonl.*"))
    assert script("backup.sh").returncode == 0
    file.write_text("crane\n")
    assert "not a Wordrace backup" in script("backup.sh").stderr
    assert script("backup.sh", "--force").returncode == 0

    assert "--force" in script("restore.sh").stderr
    assert "Restored" in script("restore.sh", "--force", prefix="copy:").stdout
    assert not list(tmp_path.glob("*old-data*"))
    said = [script("restore.sh", "--force", prefix="copy:") for _ in range(2)]
    assert ["Restored" in done.stdout for done in said] == [True] * 2
    for copy in (copies := list(tmp_path.glob("*old-data*"))):
        assert game.id in copy.read_text()
        assert [f"kept in {copy}." in done.stderr for done in said].count(True) == 1
    assert len(copies) == 2
    with redis.Redis.from_url(stack.redis.url) as storage:
        assert storage.keys(f"copy:*:game:{game.id}")
    alone = "run --rm -T --no-deps server-a"
    restoring = [
        "ps --services --status running --status restarting server-a server-b",
        "stop server-a server-b",
        "up --wait --no-recreate redis",
        alone,
        "start server-b",
    ]
    forcing = [*restoring[:3], alone, *restoring[3:]]
    calls = (tmp_path / "docker.calls").read_text().splitlines()
    assert calls == [*[alone] * 6, *restoring, *forcing * 3]
