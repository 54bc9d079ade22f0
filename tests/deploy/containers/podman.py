"""Podman behind Docker's own command, in namespaces that take everything with them at the end."""

import json
import os
import resource
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.deploy.checkout import run
from tests.support.programs import need
from tests.support.waiting import until

#: The host's address in its own network, which has no route to any other.
HOST = "192.0.2.1"

#: Podman's files, wherever it would put them, go to the folder or to memory.
_PREPARE = f"""
ip link set lo up
ip address add {HOST} dev lo
echo nameserver {HOST} >"$0/resolv.conf"
mount --bind "$0/resolv.conf" /etc/resolv.conf
mount -t tmpfs run /run
mount -t tmpfs shm /dev/shm
mount -t cgroup2 -o ro cgroup2 /sys/fs/cgroup
mkdir -p "$0/lib" "$0/tmp"
mount --bind "$0/lib" /var/lib
exec "$@"
"""

_CONTAINERS_CONF = """
[containers]
cgroups = "disabled"
default_ulimits = ["nofile={files}:{files}", "nproc={processes}:{processes}"]
[network]
network_backend = "netavark"
network_config_dir = "/var/lib/containers/networks"
[engine]
runtime = "crun"
cgroup_manager = "cgroupfs"
events_logger = "file"
[engine.runtimes]
crun = ["{crun}"]
"""


def apart(folder, seconds, *command):
    """`command` with no network but its own. Whatever it started ends with it, or in `seconds`."""
    spaces = ["--net", "--mount", "--ipc", "--uts", "--cgroup", "--pid", "--mount-proc"]
    unshare = ["timeout", "--signal=KILL", str(seconds), "unshare", *spaces, "--kill-child"]
    return [*unshare, need("catatonit"), "--", "sh", "-ec", _PREPARE, folder, *command]


@contextmanager
def engine(folder):
    """The environment in which `docker` reaches a Podman that has the stand-in images."""
    links = json.loads(run(["ip", "-json", "link"]))
    assert not [link for link in links if link["operstate"] == "UP"], "this runs only apart()"
    env = _configure(folder)
    for tag, image in json.loads((folder / "images.json").read_text()).items():
        settings = [f"--change={setting}" for setting in image["settings"]]
        script = 'tar -C "$0" -c . | podman import "$@"'
        name = f"docker.io/library/{tag}"
        run(["sh", "-c", script, image["root"], *settings, "-", name], env=env)
    stopping = threading.Event()
    checking = threading.Thread(target=_check_health, args=(env, stopping))
    serve = ["podman", "system", "service", "--time=0", env["DOCKER_HOST"]]
    with subprocess.Popen(serve, env=env, stderr=subprocess.DEVNULL) as service:
        checking.start()
        try:
            until(Path("/run/podman.sock").exists)
            yield env
        finally:
            stopping.set()
            checking.join()
            service.kill()


def _configure(folder):
    files, processes = (
        resource.getrlimit(limit)[1] for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC)
    )
    # `cgroups = "disabled"` does not reach the steps of a build.
    (crun := folder / "crun").write_text(
        f'#!/bin/sh\nexec {need("crun")} --cgroup-manager=disabled "$@"\n'
    )
    crun.chmod(0o755)
    conf = folder / "containers.conf"
    conf.write_text(_CONTAINERS_CONF.format(files=files, processes=processes, crun=crun))
    (plugins := folder / "home/.docker/cli-plugins").mkdir(parents=True)
    (plugins / "docker-compose").symlink_to(need("docker-compose"))
    # Docker hands a host's proxy to every container. Nothing listens at this one.
    proxy = dict.fromkeys(("httpProxy", "httpsProxy", "allProxy"), "http://127.0.0.1:9")
    (plugins.parent / "config.json").write_text(json.dumps({"proxies": {"default": proxy}}))
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(folder / "home"),
        "TMPDIR": str(folder / "tmp"),
        "CONTAINERS_CONF": str(conf),
        "DOCKER_HOST": "unix:///run/podman.sock",
        # Podman has no BuildKit.
        "DOCKER_BUILDKIT": "0",
    }


def _check_health(env, stopping):
    """Podman leaves the timing of health checks to systemd."""
    while not stopping.wait(2):
        for name in run(["podman", "ps", "--quiet"], env=env).split():
            subprocess.run(["podman", "healthcheck", "run", name], env=env, capture_output=True)
