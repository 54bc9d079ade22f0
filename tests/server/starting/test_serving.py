import inspect
import json
import resource
import signal
import socket
from contextlib import suppress

import httpx
import psutil
import pytest
import redis
from prometheus_client.parser import text_string_to_metric_families
from uvicorn.supervisors import Multiprocess

from tests.support.ports import free_port
from tests.support.programs import need
from tests.support.servers import wordrace
from tests.support.waiting import eventually, until
from tests.support.wire import finished, start_race
from wordrace_server.process import addresses
from wordrace_server.settings import ServerSettings
from wordrace_server.starting import serving


@pytest.mark.parametrize("source", ["embedded", "redis", "url"])
async def test_a_game_survives_a_stop_and_a_kill(wire, start_server, request, source):
    if source == "redis":
        need("redis-server", "valkey-server")
    settings = request.getfixturevalue("own_redis") if source == "url" else {"kind": source}
    server = start_server(**settings)
    assert {"embedded": "embedded store", "redis": "private", "url": "Redis at redis://"}[
        source
    ] in server.log
    ada, bob = await wire.hello(server, "Ada"), await wire.hello(server, "Bob")
    game = await start_race(ada, bob)
    await ada.do("guess", game, word="slate")
    server.stop()
    await ada.socket.wait_closed()
    assert (server.process.returncode, ada.socket.close_code) == (0, 1012)

    ada = await wire.hello(server.start(), token=ada.token)
    assert ada.welcome["games"] == [game]
    await ada.do("guess", game, word="trace", row=2)
    children = psutil.Process(server.process.pid).children(recursive=True)
    server.kill()
    until(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))

    ada, bob = [
        await wire.hello(server.start() if p is ada else server, token=p.token) for p in (ada, bob)
    ]
    await ada.do("guess", game, word="crane", row=3)
    assert (await bob.do("resign", game))["winner"] == ada.id
    await ada.pushed(finished)


def test_behind_a_proxy_it_sends_nobody_to_its_own_port(start_server):
    server = start_server(trusted_proxies="127.0.0.1", public_url="https://words.example")
    until(lambda: "Players open https://words.example" in server.log)
    assert "open http://" not in server.log


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--redis-url", "redis://:hunter2@127.0.0.1:{free}"], "Start it, or correct the URL"),
        (["--redis-url", "http://hunter2"], "redis://"),
        (["--port", "{taken}"], "choose another with --port"),
        (["--host", "0.0.0.0", "--port", "{taken}"], "choose another with --port"),
        (["--data-dir", "{running}"], "is in use by the server at http://"),
        (["--daily-zone", "Mars/Olympus"], "--daily-zone"),
        (["--public-url", "example.org"], "--public-url"),
        (["--dictionary", "de=missing.txt"], "missing.txt"),
    ],
)
def test_what_cannot_start_says_so_in_one_line(server, tmp_path, arguments, advice):
    places = {"free": free_port(), "taken": server.port, "running": server.data_dir}
    result = wordrace(
        "serve", "--port", "0", *(a.format(**places) for a in arguments), home=tmp_path
    )
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    assert advice in line
    assert "hunter2" not in line


def test_uvicorns_supervisor_of_workers_takes_a_config_and_sockets():
    """uvicorn exports this class, but does not document it."""
    assert list(inspect.signature(Multiprocess).parameters) == ["config", "sockets"]


async def test_metrics_add_up_over_workers_and_logs_are_json(wire, start_server, own_redis):
    server = start_server(workers=2, log_format="json", **own_redis)
    workers = psutil.Process(server.process.pid).children()
    peers = []

    async def both_workers_hold_sockets():
        peers.append(await wire.hello(server, "P"))
        ports = {peer.socket.local_address[1] for peer in peers}
        return (
            sum(
                any(c.raddr and c.raddr.port in ports for c in w.net_connections()) for w in workers
            )
            == 2
        )

    await eventually(both_workers_hold_sockets, 60)
    for peer in peers:
        game = (await peer.do("create", settings={"word": "crane"}))["id"]
        await peer.do("guess", game, word="slate")
        await peer.refused("guess", game, word="zzzzz")

    def once_both_have_counted():
        text = httpx.get(f"{server.url}/metrics", trust_env=False).text
        values = {s.name: s.value for f in text_string_to_metric_families(text) for s in f.samples}
        return values["wordrace_command_seconds_count"] >= 3 * len(peers) and values

    values = await eventually(once_both_have_counted)
    for name in ("sockets", "open_games", "games_created_total", "guesses_total", "refusals_total"):
        assert values[f"wordrace_{name}"] == len(peers), name
    assert values["wordrace_conflicts_total"] == 0

    with redis.Redis.from_url(own_redis["redis_url"]) as client:
        client.delete(*client.keys(own_redis["key_prefix"] + "*:marker:*"))
    await eventually(lambda: "lost its data" in server.log)
    logged = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    assert {"timestamp", "level", "event"} <= logged[-1].keys()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP], ids=["killed", "hung up"])
async def test_workers_end_with_their_parent(wire, start_server, own_redis, ending):
    server = start_server(workers=2, **own_redis)
    ada = await wire.hello(server, "Ada")
    family = psutil.Process(server.process.pid).children(recursive=True)
    server.process.send_signal(ending)
    try:
        await eventually(lambda: server.process.poll() is not None)
        await eventually(lambda: not any(p.is_running() and p.status() != "zombie" for p in family))
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    await ada.socket.wait_closed()
    assert ada.socket.close_code == 1012
    socket.create_server(("127.0.0.1", server.port)).close()


def test_the_limit_on_files_is_raised_as_far_as_macos_allows(monkeypatch):
    limits = [(256, resource.RLIM_INFINITY)]

    def as_its_manual_says(_, wanted):
        if wanted[0] > 10_240:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", as_its_manual_says)
    serving._raise_file_limit()
    assert limits[-1][0] == 10_240


def test_an_access_code_that_a_shell_has_emptied_does_not_open_the_server(tmp_path):
    by_flag = wordrace("serve", "--access-code", "", home=tmp_path)
    for done in by_flag, wordrace("serve", home=tmp_path, access_code=""):
        assert (done.returncode, "The access code is empty" in done.stderr) == (2, True)


@pytest.mark.parametrize("redis_returns", [True, False])
def test_a_worker_that_starts_while_redis_is_down_waits_for_it(
    start_server, start_redis, redis_returns
):
    store = start_redis()
    server = start_server(redis_url=store.url, workers=2)
    until(lambda: len(_pids_of_nodes(store)) == 2, 60)
    workers = _pids_of_nodes(store)
    store.kill()
    psutil.Process(min(workers)).kill()
    until(lambda: "waiting for redis" in server.log, 60)
    if redis_returns:
        store.start()
        until(lambda: len(_pids_of_nodes(store)) == 2, 60)
        assert _pids_of_nodes(store) & workers == {max(workers)}
    server.stop()
    assert server.process.returncode == 0


def _pids_of_nodes(store):
    with redis.Redis.from_url(store.url) as client:
        return {json.loads(client.get(key))["pid"] for key in client.keys("*:report:*")}


@pytest.mark.parametrize(
    ("host", "outward", "advice"),
    [
        ("127.0.0.1", "10.0.0.7", "cannot reach it; add --host 0.0.0.0"),
        ("0.0.0.0", "10.0.0.7", "on your network, open http://10.0.0.7:8000"),
        ("0.0.0.0", "localhost", "need this computer's address on their network"),
    ],
)
def test_the_banner_advises_only_what_has_not_been_done(monkeypatch, host, outward, advice):
    monkeypatch.setattr(addresses, "_outward_address", lambda: outward)
    assert f"Friends        {advice}" in serving._banner(ServerSettings(host=host), "a store")
