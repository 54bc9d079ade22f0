"""Real `wordrace serve` and `redis-server` processes on loopback."""

import os
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import redis

from tests.support.forks import WORDRACE, launch
from tests.support.noon import NOON_ZONE
from tests.support.ports import free_port
from tests.support.programs import need
from tests.support.tracebacks import Log
from tests.support.waiting import until

QUICK = {"rate_limits": "off", "house_pace": 0.05, "queue_patience": 1, "daily_zone": NOON_ZONE}
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(home, **settings):
    """This process's environment with only these `WORDRACE_*` variables."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("WORDRACE_")}
    ours = {f"WORDRACE_{name.upper()}": str(value) for name, value in settings.items()}
    return clean | ours | {"WORDRACE_HOME": str(home)}


def wordrace(*arguments, home, input=None, program=WORDRACE, **settings):
    """Run the command to its end."""
    command, env = [*program, *map(str, arguments)], environment(home, **settings)
    with launch(command, env=env, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        try:
            output = process.communicate(input or "", timeout=90)
        finally:
            process.kill()
    done = subprocess.CompletedProcess(command, process.returncode, *output)
    assert "serve" not in arguments or "Traceback" not in done.stderr, done.stderr
    return done


class _Process:
    process = None
    #: Whether a traceback in its log fails the test that is running.
    watched = True

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self._log = Log(folder / "output.log")

    @property
    def log(self):
        return self._log.path.read_text()

    def expect_traceback(self):
        """Waits for a traceback and gives its lines. That one does not fail the test."""
        return self._log.expect_traceback()

    def _launch(self, command, env=None):
        if self.watched:
            self._log.watch()
        with self._log.path.open("ab") as output, Path(os.devnull).open() as nothing:
            self.process = launch(command, env=env, stdin=nothing, stdout=output, stderr=output)

    def wait_until_ready(self):
        def ready():
            assert self.process.poll() is None, f"it stopped:\n{self.log}"
            return self.ready()

        until(ready, timeout=60, what=f"port {self.port}")
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.kill()
                raise

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server(_Process):
    """Without a `redis_url` it keeps its data in `folder`: `kind` is "embedded" or "redis"."""

    def __init__(self, folder, kind="embedded", program=WORDRACE, **settings):
        super().__init__(folder)
        self.program = program
        self.port = int(settings.pop("port", self.port))
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/v1/ws"
        self.settings = QUICK | settings
        self.data_dir = folder / "data"
        if "redis_url" not in settings:
            self.data_dir.mkdir(exist_ok=True)
            (self.data_dir / "kind").write_text(kind)

    def start(self, wait=True):
        env = environment(self.folder, port=self.port, **self.settings)
        self._launch([*self.program, "serve"], env)
        return self.wait_until_ready() if wait else self

    def ready(self):
        with suppress(OSError), _direct.open(f"{self.url}/readyz", timeout=5):
            return True
        return False


def redis_program():
    """WORDRACE_TEST_REDIS names another program to test against, such as `valkey-server`."""
    return need(os.environ.get("WORDRACE_TEST_REDIS") or "redis-server", "valkey-server")


class Redis(_Process):
    def __init__(self, folder, *options):
        super().__init__(folder)
        self.url = f"redis://127.0.0.1:{self.port}"
        self.options = options

    def start(self):
        place = ["--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(self.folder)]
        self._launch([redis_program(), *place, "--save", "", *map(str, self.options)])
        return self.wait_until_ready()

    def ready(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False
