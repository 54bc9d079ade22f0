"""Runs compose.yaml's services as processes, with loopback ports in place of Docker's networks."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import suppress

from tests.deploy.image import REPOSITORY, run
from tests.support.ports import free_port
from tests.support.programs import need
from tests.support.servers import Redis, _Process, environment

REPLICAS = ("server-a", "server-b")


def docker_proxies():
    """What Docker puts in every container of a host that has a proxy. Nothing listens there."""
    names = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy")
    return dict.fromkeys(names, f"http://127.0.0.1:{free_port()}") | {
        "NO_PROXY": "",
        "no_proxy": "",
    }


def compose_config(folder, **variables):
    """What Compose makes of the file, with these variables in .env."""
    folder.mkdir(exist_ok=True)
    shutil.copy(REPOSITORY / "compose.yaml", folder)
    shutil.copytree(REPOSITORY / "server/deploy", folder / "server/deploy")
    if variables:
        (folder / ".env").write_text("".join(f"{k}={v}\n" for k, v in variables.items()))
    command = [need("docker-compose"), "config", "--format", "json"]
    return json.loads(run(command, cwd=folder, env=environment(folder)))


def mounted(service, target):
    return next(volume["source"] for volume in service["volumes"] if volume["target"] == target)


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def succeeds(command, **options):
    return subprocess.run(command, capture_output=True, timeout=30, **options).returncode == 0


class ComposeRedis(Redis):
    def __init__(self, folder, service):
        super().__init__(folder)
        self._service = service

    def start(self):
        program, *options = self._service["command"]
        place = ["--port", str(self.port), "--bind", "127.0.0.1", "--dir", self.folder]
        self._launch([need(program), *options, *place])
        return self.wait_until_ready()

    def ready(self):
        _, script = self._service["healthcheck"]["test"]
        return succeeds(["sh", "-c", script.replace("6379", str(self.port))])


class Replica(_Process):
    def __init__(self, folder, service, image, redis):
        super().__init__(folder)
        self._image, self._volumes = image, service["volumes"]
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = image.env | docker_proxies() | service["environment"]
        self.listens_on = int(self.env["WORDRACE_PORT"])
        self.env |= {"WORDRACE_HOST": "127.0.0.1", "WORDRACE_PORT": str(self.port)}
        url = self.env["WORDRACE_REDIS_URL"]
        assert url == "redis://redis:6379"
        self.env["WORDRACE_REDIS_URL"] = redis.url
        self.env["WORDRACE_TRUSTED_PROXIES"] += ",127.0.0.1"

    def start(self, wait=True):
        self._launch(self._image.command, self.env)
        return self.wait_until_ready() if wait else self

    def ready(self):
        return listening(self.port) and succeeds(self._image.health_check, env=self.env)


class Confined(Replica):
    """As the image's user, on a read-only file system that has little but the image in it."""

    def inside(self, *command):
        root, (user, group) = self._image.root, self._image.user.split(":")
        box = [need("bwrap"), "--die-with-parent", "--unshare-pid", "--proc", "/proc"]
        box += ["--dev", "/dev", "--chdir", "/", "--setenv", "HOME", "/"]
        for place in ("/dev/shm", "/tmp"):
            box += ["--perms", "1777", "--tmpfs", place]
        for place in ("/usr", "/etc", "/bin", "/lib", "/lib64", sys.base_prefix, root.parent):
            box += ["--dir", place, "--ro-bind-try", place, place]
        (root / "tmp").mkdir(exist_ok=True)
        box += ["--perms", "1777", "--tmpfs", root / "tmp"]
        for volume in (root / each["target"].lstrip("/") for each in self._volumes):
            box += ["--bind", volume, volume]
        box += ["--remount-ro", "/"]
        drop = ["--reuid", user, "--regid", group, "--clear-groups", "--no-new-privs"]
        return [*box, "--cap-add", "ALL", "setpriv", *drop, "--bounding-set=-all", *command]

    def start(self):
        self._launch(self.inside(*self._image.command), self.env)
        return self.wait_until_ready()

    def ready(self):
        check = self.inside(*self._image.health_check)
        return listening(self.port) and succeeds(check, env=self.env)


class Caddy(_Process):
    def __init__(self, folder, service, replicas):
        super().__init__(folder)
        self._service, self._replicas = service, replicas
        self._admin = f"127.0.0.1:{free_port()}"
        self.https_port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        given = docker_proxies() | self._service["environment"]
        self._env = env = environment(self.folder) | given | homes
        caddyfile = mounted(self._service, "/etc/caddy/Caddyfile")
        text = run([need("caddy"), "adapt", "--config", caddyfile], env=env)
        # Go exempts `localhost` from a proxy only in lower case, so this stands for any name.
        for name, node in self._replicas.items():
            text = text.replace(f'"{name}:{node.listens_on}"', f'"Localhost:{node.port}"')
        for address, port in {":80": self.port, ":443": self.https_port}.items():
            text = text.replace(f'"{address}"', f'"127.0.0.1:{port}"')
        config = json.loads(text) | {"admin": {"listen": self._admin}}
        config["apps"]["http"] |= {"http_port": self.port, "https_port": self.https_port}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (self.folder / "caddy.json").write_text(json.dumps(config))
        self._launch([need("caddy"), "run", "--config", self.folder / "caddy.json"], env)
        return self.wait_until_ready()

    def ready(self):
        _, program, *arguments = self._service["healthcheck"]["test"]
        arguments = [argument.replace("127.0.0.1:2019", self._admin) for argument in arguments]
        return listening(self.port) and succeeds([need(program), *arguments], env=self._env)
