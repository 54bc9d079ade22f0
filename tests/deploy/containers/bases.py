"""Stand-ins for the three base images, from Debian's and conda-forge's builds.

Each has the entry point, command, user, paths and shell of the official image's own Dockerfile.
docs/compose.md says where they differ. Making them needs the network, and importing them does not.
"""

import json
import re
import shutil
from pathlib import Path

from tests.deploy.checkout import clean_environment, copy, run
from tests.support.programs import REPOSITORY, need

DOCKERFILE = (REPOSITORY / "server/deploy/Dockerfile").read_text()
SHIPPED = DOCKERFILE + (REPOSITORY / "compose.yaml").read_text()
PATH = "ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

REDIS_ENTRY_POINT = """#!/bin/sh
set -e
if [ "$1" = redis-server ] && [ "$(id -u)" = 0 ]; then
    chown -R redis .
    umask 0077
    exec /usr/bin/setpriv --reuid redis --regid redis --clear-groups --nnp \\
        --inh-caps=-all --bounding-set=-all "$@"
fi
exec "$@"
"""


def make_all(folder):
    """Leaves each as a folder of files, and lists them in images.json."""
    images = {}
    for name, make in {"python": _python, "redis": _redis, "caddy": _caddy}.items():
        (tag,) = set(re.findall(rf"(?:FROM|image:) ({name}:\S+)", SHIPPED))
        images[tag] = {"root": str(folder / name), "settings": [PATH, *make(folder / name)]}
    (folder / "images.json").write_text(json.dumps(images))


def _python(root):
    packages = "--include=ca-certificates,netbase,tzdata"
    # debootstrap mounts /proc and /sys in the folder for a while.
    debootstrap = ["unshare", "--mount", need("debootstrap"), "--variant=minbase", packages]
    run([*debootstrap, "bookworm", root], timeout=600)
    for unwanted in ("usr/local", "var/cache/apt", "var/lib/apt/lists", "usr/share/locale"):
        shutil.rmtree(root / unwanted)
    version = re.search(r"FROM python:([\d.]+)", DOCKERFILE)[1]
    _conda_forge(root / "usr/local", root.parent, f"python={version}", "pip")
    _offer_packages(root)
    # The official image has no bytecode for the standard library.
    run(["find", root / "usr/local", "-name", "*.pyc", "-delete"])
    return ['CMD ["python3"]']


def _offer_packages(root):
    """Downloads what the Dockerfile installs, and tells pip and uv to look no further."""
    work = copy(root.with_name("downloading"), "pyproject.toml", "uv.lock")
    python, wheels = root / "usr/local/bin/python", root / "var/cache/wheels"
    env = clean_environment(work) | {"UV_CACHE_DIR": str(root / "var/cache/uv")}
    env |= {"UV_PYTHON": str(python), "UV_COMPILE_BYTECODE": "0"}
    pinned = re.search(r"uv==\S+", DOCKERFILE)[0]
    pip, uv = [python, "-m", "pip"], work / "uv/bin/uv"
    for command in (
        [*pip, "download", "--dest", wheels, pinned],
        [*pip, "install", "--no-index", "--find-links", wheels, "--target", work / "uv", pinned],
        [uv, "sync", "--frozen", "--no-dev", "--no-install-project"],
        [uv, "pip", "install", "--target", work / "backend", "hatchling"],
    ):
        run(command, cwd=work, env=env)
    _write(root / "etc/pip.conf", "[global]\nno-index = true\nfind-links = /var/cache/wheels\n")
    _write(root / "etc/uv/uv.toml", 'offline = true\ncache-dir = "/var/cache/uv"\n')


def _redis(root):
    _busybox(root)
    _conda_forge(root / "usr/local", root.parent, "redis-server>=8")
    _libraries(root, root / "usr/local/bin/redis-server")
    _program(root, need("setpriv"), "usr/bin/setpriv")
    _write(root / "etc/passwd", "root:x:0:0::/root:/bin/sh\nredis:x:999:1000::/:/sbin/nologin\n")
    _write(root / "etc/group", "root:x:0:\nredis:x:1000:\n")
    _write(root / "usr/local/bin/docker-entrypoint.sh", REDIS_ENTRY_POINT).chmod(0o755)
    (root / "data").mkdir()
    shutil.chown(root / "data", 999, 1000)
    return ['ENTRYPOINT ["docker-entrypoint.sh"]', 'CMD ["redis-server"]', "WORKDIR /data"]


def _caddy(root):
    _busybox(root)
    _program(root, need("caddy"), "usr/bin/caddy")
    for name in ("config/caddy", "data/caddy", "etc/caddy", "srv"):
        (root / name).mkdir(parents=True)
    command = ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]
    homes = ["ENV XDG_CONFIG_HOME=/config", "ENV XDG_DATA_HOME=/data"]
    return [f"CMD {json.dumps(command)}", "WORKDIR /srv", *homes]


def _busybox(root):
    """As in Alpine, the shell, grep and wget are BusyBox's."""
    _program(root, need("busybox"), "bin/busybox")
    for name in set(run([need("busybox"), "--list"]).split()) - {"busybox"}:
        (root / "bin" / name).symlink_to("busybox")
    _write(root / "etc/passwd", "root:x:0:0::/root:/bin/sh\n")
    _write(root / "etc/group", "root:x:0:\n")
    (root / "tmp").mkdir()
    (root / "tmp").chmod(0o1777)


def _conda_forge(prefix, folder, *packages):
    create = [need("micromamba"), "create", "--yes", "--root-prefix", folder / "mamba"]
    place = ["--prefix", prefix, "--relocate-prefix", "/usr/local", "--always-copy"]
    env = clean_environment(folder) | {"HOME": str(folder)}
    run([*create, *place, "--override-channels", "--channel", "conda-forge", *packages], env=env)


def _program(root, source, target):
    (root / target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, root / target)
    _libraries(root, source)


def _libraries(root, program):
    """The machine's own, which `program` is linked to."""
    listed = run(["sh", "-c", 'ldd "$0" || true', program])
    for library in map(Path, re.findall(r"\s((?:/usr)?/lib\S+) \(", listed)):
        target = root / library.relative_to("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, target)
    if not (root / "lib64").exists() and Path("/lib64").exists():
        shutil.copytree("/lib64", root / "lib64")


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path
