"""`wordrace serve --share`, with a stand-in for cloudflared. Nothing leaves this computer."""

import os
import pty
import signal
import subprocess

import httpx
import psutil
import pytest

from tests.deploy.playing import METRICS_PATHS, fetch, finish, guess_and_see, racing
from tests.support import cloudflared
from tests.support.cloudflared import ADDRESS
from tests.support.forks import WORDRACE
from tests.support.ports import free_port
from tests.support.servers import environment, wordrace
from tests.support.waiting import until
from wordrace_server.settings import ServerSettings, StartupError
from wordrace_server.starting import tunnel


class Edge:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = cloudflared.install(folder, self.port)

    def connect(self):
        (self.folder / "connect").touch()

    def say(self, *lines):
        (self.folder / "draft").write_text("\n".join(lines))
        (self.folder / "draft").rename(self.folder / "say")
        until(lambda: not (self.folder / "say").exists())

    def process(self):
        file = self.folder / "announced"
        return psutil.Process(int(until(lambda: file.exists() and file.read_text())))


@pytest.fixture
def edge(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return Edge(tmp_path)


def gone(*processes):
    return not any(p.is_running() and p.status() != "zombie" for p in processes)


async def test_an_evening_with_a_friend_in_another_house(edge, start_server, monkeypatch):
    (edge.folder / ".cloudflared").mkdir()
    (edge.folder / ".cloudflared/config.yml").write_text(
        f"ingress:\n- service: http://127.0.0.1:{free_port()}"
    )
    monkeypatch.setenv("HOME", str(edge.folder))
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "error")
    server = start_server(wait=False, share="on", rate_limits="on", limit_new_players=2)
    edge.process()
    edge.say(*["ERR Failed to dial the edge"] * 10_000)  # far more than a pipe holds
    assert ADDRESS not in server.log
    edge.connect()
    server.wait_until_ready()
    assert f"Friends        open {ADDRESS}\nThis server is now PUBLIC" in server.log
    assert "add --access-code" in server.log

    async with racing(server.url, edge.url) as (hers, his, (host, _)):
        assert (await host.invitation(hers.id)).url == f"{ADDRESS}/g/{hers.id}"
        await guess_and_see(his, hers, "slate")
        edge.say(*[cloudflared.RETRYING] * 2, cloudflared.CONNECTED)
        until(lambda: "the tunnel is back" in server.log)
        assert server.log.count("the tunnel is down") == 1
        assert await finish(hers, his) == [["crane"], ["slate", "crane"]]

    def sign_up(visitor, claim):
        forged = dict.fromkeys(["X-Forwarded-For", "CF-Connecting-IP"], claim)
        with httpx.Client(transport=httpx.HTTPTransport(local_address=visitor)) as http:
            return http.post(f"{edge.url}/v1/players", json={"name": "Cy"}, headers=forged)

    claims = ["198.51.100.1", "198.51.100.2, 127.0.0.1", "127.0.0.3"]
    assert [sign_up("127.0.0.2", claim).status_code for claim in claims] == [201, 201, 429]
    assert sign_up("127.0.0.3", "127.0.0.2").status_code == 201
    assert {fetch(edge.url, path).status_code for path in METRICS_PATHS} == {404}


@pytest.mark.parametrize(
    ("ending", "workers"),
    [(signal.SIGINT, 1), (signal.SIGTERM, 1), (signal.SIGHUP, 1), (signal.SIGKILL, 2)],
)
def test_the_tunnel_ends_with_the_server(edge, start_server, own_redis, ending, workers):
    edge.connect()
    server = start_server(share="on", workers=workers, access_code="sesame", **own_redis)
    assert fetch(edge.url, "/v1/info").json()["public_url"] == ADDRESS
    assert "New players need your --access-code" in server.log
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert edge.process() in family
    server.process.send_signal(ending)
    assert server.process.wait(20) == (-ending if ending == signal.SIGKILL else 0)
    until(lambda: gone(*family), 20)


def test_it_ends_with_a_terminal_that_closes_without_a_signal(edge, tmp_path):
    edge.connect()
    window, terminal = pty.openpty()
    env = environment(tmp_path / "home", share="on", port=0)
    with subprocess.Popen(
        [*WORDRACE, "serve"], env=env, stdout=terminal, stderr=terminal
    ) as server:
        try:
            os.close(terminal)
            with os.fdopen(window) as screen:
                assert any("PUBLIC" in line for line in screen)
                running = edge.process()
            server.wait(20)
        finally:
            server.kill()
    until(lambda: gone(running))


def test_ctrl_c_while_it_waits_for_the_tunnel(edge, start_server):
    server = start_server(wait=False, share="on")
    waiting = edge.process()
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(20) == 0
    until(lambda: gone(waiting))


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.long)])
def test_the_server_ends_with_the_tunnel(edge, start_server, own_redis, workers):
    edge.connect()
    server = start_server(share="on", workers=workers, **own_redis)
    edge.say("ERR no more connections active and exiting", f"ERR Request failed dest={ADDRESS}/g/A")
    edge.process().terminate()
    assert server.process.wait(20) == 1
    assert "has ended (cloudflared last said: no more connections active and exiting)" in server.log


def test_a_tunnel_that_never_connects_is_given_up(edge, monkeypatch):
    monkeypatch.setattr(tunnel, "_OPEN_SECONDS", 0.5)
    opening = tunnel.shared(str(edge.program), ServerSettings(port=free_port()), "127.0.0.1")
    before = {*psutil.Process().children(recursive=True)}
    with pytest.raises(StartupError, match=r"did not open in 0\.5 seconds"), opening:
        pass
    assert gone(*{*psutil.Process().children(recursive=True)} - before)


def test_without_the_internet_it_says_what_cloudflared_said(edge, tmp_path):
    (edge.folder / "offline").touch()
    done = wordrace("serve", "--share", "--port", 0, home=tmp_path / "home")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, cloudflared.OFFLINE in line) == (1, True)
    assert "PUBLIC" not in done.stdout


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, "github.com/cloudflare/cloudflared/releases"),
        ({"public_url": "https://example.org"}, "drop --public-url"),
        ({"trusted_proxies": ("0.0.0.0/0",)}, "drop --trusted-proxies"),
        ({"identity_header": "Remote-User"}, "cannot go with --identity-header"),
    ],
)
def test_what_cannot_be_shared(tmp_path, monkeypatch, settings, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StartupError, match=advice):
        tunnel.find_cloudflared(ServerSettings(share=True, **settings))


def test_a_server_that_is_started_for_one_game_is_not_shared_or_behind_a_sign_in(edge, tmp_path):
    edge.connect()
    hosting = {"share": "on", "identity_header": "Remote-User", "trusted_proxies": "127.0.0.1"}
    done = wordrace("race", "--plain", "--name", "Ada", home=tmp_path / "home", **hosting)
    assert "http://127.0.0.1:" in done.stdout
    assert not (edge.folder / "announced").exists()
