"""The shipped stack, as a host runs it. test_compose_stack.py runs this file, in namespaces."""

import asyncio
import json
import os
import ssl
from asyncio import to_thread
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.deploy.containers.podman import HOST, engine
from tests.deploy.containers.stack import NODES, SERVICES, Stack
from tests.deploy.playing import METRICS_PATHS, fetch, finish, guess_and_see, page_script, racing
from tests.support.noon import NOON_ZONE
from tests.support.waiting import until
from wordrace_client import Client

pytestmark = pytest.mark.timeout(900)

SETTINGS = {"daily_zone": NOON_ZONE, "log_level": "debug", "house_pace": 0.05}


@pytest.fixture(scope="module")
def built():
    folder = Path(os.environ["CONTAINERS_FOLDER"])
    with engine(folder) as env:
        stack = Stack(folder / "checkout", env)
        # Podman would build both nodes side by side, without sharing a step.
        stack.compose("build", "server-a")
        stack.compose("up", "--detach", "--build")
        yield stack


@pytest.fixture
def stack(built):
    built.configure(**SETTINGS)
    built.up()
    serving(built)
    return built


def serving(stack):
    """Waits until Caddy has seen both nodes answer: it takes them in turn when both are idle."""

    def ready():
        with suppress(httpx.TransportError):
            return all(fetch(stack.url, "/readyz").is_success for _ in range(6))

    def seen():
        lines = stack.shell("caddy", "wget -qO- http://127.0.0.1:2019/metrics").splitlines()
        return [line[-1] for line in lines if line.startswith(healthy)] == ["1", "1"]

    healthy = "caddy_reverse_proxy_upstreams_healthy"
    until(ready, 90)
    until(seen, 90)


def greets(url, origin, **options):
    with connect(f"{url}/v1/ws", origin=origin, proxy=None, **options) as socket:
        socket.send('{"type": "hello"}')
        return json.loads(socket.recv(10))["type"] == "welcome"


async def new_game(stack):
    """Its id, and a check that its player is still signed in and has the guess."""
    async with Client(stack.url, name="Ada") as ada:
        game = await ada.rest.create(word="crane")
        await ada.rest.guess(game.id, "slate", 1)
        headers = {"Authorization": f"Bearer {ada.identity.token}"}

    def kept():
        answer = httpx.get(f"{stack.url}/v1/games/{game.id}", headers=headers, timeout=30)
        assert answer.status_code < 500
        return answer.is_success and '"slate"' in answer.text

    assert kept()
    return game.id, kept


def test_a_node_is_confined_and_holds_the_product_alone(stack):
    script = "id -u; touch /opt/file 2>&1; ls /opt; grep -E 'CapBnd|NoNewPrivs' /proc/self/status"
    user, touched, *rest = stack.shell("server-a", script).splitlines()
    assert user == "10001" and "Read-only file system" in touched
    assert rest == ["wordrace", f"CapBnd:\t{0:016}", "NoNewPrivs:\t1"]
    libraries = stack.shell("server-a", "ls /opt/wordrace/lib/*/site-packages").split()
    assert "wordrace_server" in libraries and "pytest" not in libraries


def test_it_serves_the_pages_past_dockers_proxy(stack):
    assert stack.shell("caddy", "echo $ALL_PROXY") == "http://127.0.0.1:9\n"
    assert "javascript" in page_script(stack.url).headers["content-type"]
    assert "/v1/games/{id}/guesses" in fetch(stack.url, "/docs").text
    assert fetch(stack.url, "/docs/assets/swagger-ui-bundle.js").is_success
    assert greets(f"ws://{HOST}", stack.url)


def test_the_log_names_the_zone_and_no_address_that_a_player_cannot_open(stack):
    log = stack.compose("logs", "server-a")
    assert f"in the time zone {NOON_ZONE}." in log
    assert "open the address of your proxy" in log and "open http://127.0.0.1" not in log


def test_metrics_are_hidden_however_the_path_is_spelt(stack):
    assert "wordrace_sockets" in stack.ask_node("server-a", "//metrics/")
    statuses = {path: fetch(stack.url, path).status_code for path in METRICS_PATHS}
    assert statuses == dict.fromkeys(METRICS_PATHS, 404)


def test_a_client_cannot_choose_its_address(stack):
    headers = {"X-Forwarded-For": "203.0.113.7"}
    httpx.post(f"{stack.url}/v1/players", json={"name": "Eve"}, headers=headers)
    keys = stack.shell("redis", "redis-cli keys '*:limit:players-*'").split()
    assert {key.split("-")[1] for key in keys} == {HOST}


def test_redis_keeps_every_write_and_evicts_nothing(stack):
    wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    wanted["maxmemory"] = str(560 << 20)
    assert (
        json.loads(stack.shell("redis", f"redis-cli --json config get {' '.join(wanted)}"))
        == wanted
    )


async def test_its_solver_process_moves_a_house_bot(stack):
    async with Client(stack.url, name="Ada") as ada:
        race = await ada.create(mode="race", countdown=0)
        await race.add_bot("frequency")
        await race.ready()
        async with asyncio.timeout(60):
            view = await race.wait_for(lambda view: view.rivals[0].rows)
        assert view.rivals[0].rows[0].marks is None  # hidden until the end


async def test_a_race_goes_on_while_a_node_is_down(stack):
    async with racing(stack.url) as (hers, his, clients):
        for node in NODES:
            assert "\nwordrace_sockets 1" in await to_thread(stack.ask_node, node, "/metrics")
        await guess_and_see(hers, his, "slate")

        await to_thread(stack.compose, "kill", "server-a")
        answers = [await clients[1].rest.guess(his.id, "moist", 1) for _ in range(6)]
        assert all(len(view.me.rows) == 1 for view in answers)
        async with httpx.AsyncClient(base_url=stack.url, timeout=30) as http:
            for _ in range(6):
                assert (await http.post("/v1/players", json={"name": "Cy"})).status_code == 201
            await guess_and_see(hers, his, "trace")

            await to_thread(stack.compose, "kill", "server-b")
            assert (await http.get("/v1/info")).json()["code"] == "unavailable"
            await to_thread(stack.compose, "start", "server-a")
            await guess_and_see(his, hers, "brace")

            await to_thread(stack.compose, "kill", "redis")
            assert "storage" in (await http.get("/readyz")).json()["detail"]
            await to_thread(until, lambda: stack.state("server-a")["Health"]["FailingStreak"], 60)
        await to_thread(stack.compose, "start", "redis")
        assert await finish(hers, his) == [["slate", "trace", "crane"], ["moist", "brace", "crane"]]
        logs = stack.compose("logs")
        assert "Traceback" not in logs
        assert not [client for client in clients if client.identity.token in logs]


async def test_each_container_comes_back_from_a_crash_in_one_race(stack):
    words = ["slate", "moist", "trace", "brace"]
    async with racing(stack.url) as (hers, his, _):
        for service, word in zip(SERVICES, words, strict=True):
            await to_thread(stack.crash, service)
            await guess_and_see(hers, his, word)
        assert await finish(hers, his) == [[*words, "crane"], ["crane"]]
    serving(stack)


async def test_a_race_outlives_down_and_up(stack):
    async with racing(stack.url) as (hers, his, _):
        await guess_and_see(hers, his, "slate")
        await to_thread(stack.compose, "stop")
        # 137 would mean that it had to be killed.
        ends = {service: stack.state(service)["ExitCode"] for service in SERVICES}
        assert ends == dict.fromkeys(SERVICES, 0)
        await to_thread(stack.compose, "down")
        assert not stack.docker("ps", "--all", "--quiet")
        await to_thread(stack.up)
        await guess_and_see(his, hers, "moist")
        assert await finish(hers, his) == [["slate", "crane"], ["moist", "crane"]]
    assert "The data is gone" not in stack.compose("logs")


async def test_a_backup_brings_back_a_lost_volume(stack, tmp_path):
    game, kept = await new_game(stack)
    file = tmp_path / "last night.jsonl"
    assert stack.script("backup.sh", file).returncode == 0
    saved = file.read_text()
    assert game in saved and file.stat().st_mode & 0o077 == 0

    stack.compose("down")
    assert "Cannot use Redis" in stack.refusal("backup.sh", file)
    stack.docker("volume", "rm", "wordrace_redis")
    stack.up()
    serving(stack)
    assert not kept() and "The data is gone" in stack.compose("logs", *NODES)
    newer, _ = await new_game(stack)
    assert "other data" in stack.refusal("backup.sh", file)
    assert file.read_text() == saved and list(tmp_path.iterdir()) == [file]

    stack.compose("stop", "server-a")
    assert "Add --force" in stack.refusal("restore.sh", file)
    done = stack.script("restore.sh", file, "--force")
    assert done.stdout.endswith(" records from last night.jsonl\n"), done.stderr
    (old,) = tmp_path.glob("*old-data*")
    assert newer in old.read_text() and f"kept in {old}." in done.stderr
    assert stack.running() == set(SERVICES) - {"server-a"}
    stack.up()
    serving(stack)
    assert kept() and "Problems  none" in stack.shell("server-a", "wordrace admin status")


async def test_a_backup_moves_to_a_new_host(stack, tmp_path):
    _, kept = await new_game(stack)
    (file := tmp_path / "moving.jsonl").write_text(stack.script("backup.sh", "-").stdout)
    stack.compose("down", "--volumes")
    done = stack.script("restore.sh", file, "--force")
    assert "Restored" in done.stdout, done.stderr
    assert stack.running() == {"redis"} and list(tmp_path.iterdir()) == [file]
    stack.up()
    serving(stack)
    assert kept()


def test_the_scripts_refuse_a_file_that_is_no_backup(stack, tmp_path):
    (file := tmp_path / "-words.txt").write_text("crane\n")
    assert "Error: -words.txt is not a Wordrace backup" in stack.refusal("restore.sh", file)
    assert stack.running() == set(SERVICES)
    assert "not a Wordrace backup" in stack.refusal("backup.sh", file)
    assert file.read_text() == "crane\n"
    assert stack.script("backup.sh", file, "--force").returncode == 0
    assert stack.script("backup.sh", file).returncode == 0
    assert len(stack.docker("ps", "--all", "--quiet").split()) == len(SERVICES)


async def test_a_backup_is_whole_when_compose_has_to_build_first(stack, tmp_path):
    game, _ = await new_game(stack)
    # Another name keeps the layers.
    stack.docker("tag", "wordrace-server-a", "layers")
    stack.docker("rmi", "wordrace-server-a")
    done = stack.script("backup.sh", file := tmp_path / "backup.jsonl")
    assert done.returncode == 0, done.stderr
    records = [json.loads(line) for line in file.read_text().splitlines()]
    assert game in str(records)
    assert stack.docker("images", "--quiet", "wordrace-server-a")


def test_a_domain_turns_on_https_and_its_certificate_is_kept(stack):
    # For this one name, Caddy is its own certificate authority.
    stack.configure(**SETTINGS, domain="localhost")
    stack.up()
    until(lambda: "certificate obtained" in stack.compose("logs", "caddy"))
    root = stack.shell("caddy", "cat /data/caddy/pki/authorities/local/root.crt")
    trust = ssl.create_default_context(cadata=root)
    stack.compose("down")
    stack.up()
    site = "https://localhost"
    until(lambda: httpx.get(f"{site}/readyz", verify=trust).is_success)
    assert fetch("http://localhost", "/g/X").headers["location"] == f"{site}/g/X"
    assert greets("wss://localhost", site, ssl=trust)
    assert httpx.get(f"{site}/metrics", verify=trust).status_code == 404
    assert "alt-svc" not in httpx.get(site, verify=trust).headers
