"""Redis and nodes on loopback, with their data in a folder that goes when they do."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path

from loadtests.processes import LOOPBACK, REPORTS, ROOT, Failure, Process, answers, free_port
from wordrace_server.settings import ServerSettings

WORDRACE = (sys.executable, "-m", "wordrace_cli")
#: What the private Redis and the compose file use.
SHIPPED_FSYNC = "always"

_SOCKET_IO = ROOT / "loadtests" / "baselines" / "socketio"
_BASELINES: dict[str, Sequence[str]] = {
    "socketio": ("node", str(_SOCKET_IO / "server.js")),
    "echo": (sys.executable, "-m", "loadtests.baselines.echo"),
}
KINDS = ("wordrace", *_BASELINES)
_HIGH_LIMITS = {f.name: 10**7 for f in fields(ServerSettings) if f.name.startswith("limit_")}
_READY = b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"


class Servers(ExitStack):
    def __init__(self, program: Sequence[str] = WORDRACE) -> None:
        """`program` stands for the `wordrace` command."""
        super().__init__()
        self._commands = _BASELINES | {"wordrace": (*program, "serve")}
        # Not in /tmp, which is often memory, where an fsync costs nothing.
        REPORTS.mkdir(exist_ok=True)
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(dir=REPORTS)))
        self.redis: Process | None = None
        self.redis_port = 0
        self.nodes: list[Process] = []
        self.ports: list[int] = []

    @property
    def urls(self) -> list[str]:
        return [f"http://{LOOPBACK}:{port}" for port in self.ports]

    @property
    def redis_url(self) -> str:
        return f"redis://{LOOPBACK}:{self.redis_port}"

    def start_redis(self, fsync: str = SHIPPED_FSYNC) -> None:
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if program is None:
            raise Failure("This needs redis-server or valkey-server, 7 or later, on PATH")
        self.redis_port = port = free_port()
        options = {"bind": LOOPBACK, "port": port, "dir": self.folder, "save": ""}
        options |= {"appendonly": "yes", "appendfsync": fsync}
        arguments = [str(part) for name, value in options.items() for part in (f"--{name}", value)]
        self.redis = self.enter_context(Process([program, *arguments], self.folder / "redis.log"))
        self.redis.wait_until(lambda: answers(port, b"PING\r\n", b"+PONG"))

    def start_nodes(
        self, kind: str = "wordrace", count: int = 2, settings: Mapping[str, object] | None = None
    ) -> None:
        """Every kind reads the same variables. Without a Redis, Wordrace finds its own."""
        if kind == "socketio":
            _install_socket_io()
        shared = {"home": self.folder, "host": LOOPBACK, **_HIGH_LIMITS}
        if self.redis:
            shared["redis_url"] = self.redis_url
        for number in range(count):
            self.ports.append(free_port())
            own = {**shared, "port": self.ports[-1], **(settings or {})}
            variables = {f"WORDRACE_{name.upper()}": str(value) for name, value in own.items()}
            variables["NODE_ENV"] = "production"
            log = self.folder / f"{kind}-{number + 1}.log"
            self.nodes.append(self.enter_context(Process(self._commands[kind], log, variables)))
        for node, port in zip(self.nodes, self.ports, strict=True):
            node.wait_until(lambda port=port: answers(port, _READY, b"HTTP/1.1 200"))  # type: ignore[misc]

    def check(self) -> None:
        for process in (*self.nodes, self.redis):
            if process:
                process.check()


def _install_socket_io() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise Failure("The Socket.IO baseline needs Node 20 and npm. Or add --only wordrace,echo")
    if not (_SOCKET_IO / "node_modules" / ".package-lock.json").exists():
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        done = subprocess.run(command, cwd=_SOCKET_IO, capture_output=True, text=True, timeout=300)
        if done.returncode:
            raise Failure(f"`npm ci` failed in {_SOCKET_IO}:\n{done.stderr[-2000:]}")
