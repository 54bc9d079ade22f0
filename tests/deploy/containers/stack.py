"""A host's checkout, and what the host does with Compose in it."""

import json
import os
import signal
import subprocess

from tests.deploy.checkout import copy, copy_context, run
from tests.deploy.containers.podman import HOST
from tests.support.waiting import until

NODES = ("server-a", "server-b")
SERVICES = (*NODES, "redis", "caddy")
_FETCH = """import http.client, sys
asking = http.client.HTTPConnection("127.0.0.1", 8000)
asking.request("GET", sys.argv[1])
print(asking.getresponse().read().decode())"""


class Stack:
    url = f"http://{HOST}"

    def __init__(self, folder, env):
        self.folder, self.env = folder, env
        copy(copy_context(folder), "compose.yaml", ".dockerignore", "server/deploy")
        # As in a checkout made under umask 027. COPY keeps the modes, and makes root the owner.
        run(["chmod", "-R", "o=", folder])

    def configure(self, **settings):
        lines = (f"WORDRACE_{name.upper()}={value}\n" for name, value in settings.items())
        (self.folder / ".env").write_text("".join(lines))

    def docker(self, *arguments):
        options = {"cwd": self.folder, "env": self.env, "stdin": subprocess.DEVNULL}
        return run(["docker", *arguments], timeout=900, **options)

    def compose(self, *arguments):
        return self.docker("compose", *arguments)

    def up(self):
        self.compose("up", "--detach", "--wait", "--wait-timeout", "120")
        # netavark 1.4 lets a bridge borrow a container's hardware address. If that one ends, the
        # others send to an address that is gone, until they ask again. Setting it makes it stay.
        for bridge in json.loads(run(["ip", "-json", "link", "show", "type", "bridge"])):
            run(["ip", "link", "set", bridge["ifname"], "address", bridge["address"]])

    def script(self, name, *arguments):
        """As cron would run it: from another folder, with no terminal."""
        command = [self.folder / "server/deploy" / name, *arguments]
        options = {"cwd": "/", "env": self.env, "stdin": subprocess.DEVNULL, "timeout": 600}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def refusal(self, name, *arguments):
        done = self.script(name, *arguments)
        assert done.returncode == 1, done.stderr
        return done.stderr

    def shell(self, service, script):
        return self.compose("exec", "-T", service, "sh", "-c", script)

    def ask_node(self, node, path):
        return self.compose("exec", "-T", node, "python", "-c", _FETCH, path)

    def state(self, service):
        return json.loads(self.docker("inspect", f"wordrace-{service}-1"))[0]["State"]

    def running(self):
        return set(self.compose("ps", "--services", "--status", "running").split())

    def crash(self, service):
        """Behind the engine's back, and waits for the restart policy to bring it back."""
        old = self.state(service)["Pid"]
        assert old > 1
        os.kill(old, signal.SIGKILL)
        until(lambda: self.state(service)["Pid"] not in (0, old), 60)
