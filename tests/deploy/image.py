"""Follows the Dockerfile without Docker: each stage is a folder that stands for its root.

The base image's Python is this one, and its user is whoever runs the tests.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

from tests.support.servers import environment

REPOSITORY = Path(__file__).parents[2]
_IMAGE_PATHS = re.compile(r"(?<![\w/])/(opt|src|tmp|var)\b")


def copy_context(folder):
    """What .dockerignore lets through: it excludes everything, then names what to keep."""
    lines = (REPOSITORY / ".dockerignore").read_text().splitlines()
    assert "*" in lines
    for name in (line[1:] for line in lines if line.startswith("!")):
        _copy(REPOSITORY / name, folder / name)
    return folder


def clean_environment(home):
    """Without the checkout's virtual environment, but with the way to a package index."""
    env = environment(home)
    for name in ("VIRTUAL_ENV", "PYTHONPATH", "UV_PROJECT_ENVIRONMENT"):
        env.pop(name, None)
    paths = [path for path in env["PATH"].split(os.pathsep) if not path.startswith(sys.prefix)]
    return env | {"PATH": os.pathsep.join(paths)}


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Image:
    def __init__(self, folder):
        self.root = folder / "root"
        self.folder = folder
        self._context = copy_context(folder / "context")
        # As in a checkout made under umask 027. COPY keeps the modes, and makes root the owner.
        run(["chmod", "-R", "o=", self._context])
        folder.chmod(0o755)
        self._stage = None
        (folder / "bin").mkdir()
        (folder / "bin" / "python").symlink_to(Path(sys.executable).resolve())
        text = (REPOSITORY / "server/deploy/Dockerfile").read_text().replace("\\\n", " ")
        for line in text.splitlines():
            if line and not line.startswith("#"):
                instruction, _, rest = line.partition(" ")
                rest = _IMAGE_PATHS.sub(lambda path: f"{self.root}{path[0]}", rest)
                getattr(self, f"_{instruction.lower()}")(rest)

    def _from(self, rest):
        # Every stage has the same place, so that paths written into scripts still hold.
        if self._stage:
            self.root.rename(self.folder / self._stage)
        self._stage = rest.partition(" AS ")[2]
        self.root.mkdir()
        self.workdir = self.root
        self.env = clean_environment(self.folder)
        self.env["PATH"] = f"{self.folder / 'bin'}{os.pathsep}{self.env['PATH']}"
        del self.env["WORDRACE_HOME"]

    def _run(self, rest):
        # Compiling every library ahead would take longer than all the tests that use the image.
        run(["sh", "-c", rest], cwd=self.workdir, env=self.env | {"UV_COMPILE_BYTECODE": "0"})

    def _env(self, rest):
        pairs = (pair.split("=", 1) for pair in shlex.split(rest))
        self.env |= {name: Template(value).substitute(self.env) for name, value in pairs}

    def _workdir(self, rest):
        self.workdir = Path(rest)
        self.workdir.mkdir(parents=True)

    def _copy(self, rest):
        *sources, target = rest.split()
        if sources[0].startswith("--from="):
            stage = self.folder / sources.pop(0).removeprefix("--from=")
            paths = [stage / Path(source).relative_to(self.root) for source in sources]
        else:
            paths = [self._context / source for source in sources]
        for path in paths:
            place = self.workdir / target / (path.name if target.endswith("/") else "")
            _copy(path, place, ignore=())

    def _user(self, rest):
        self.user = rest

    def _expose(self, rest):
        self.port = int(rest)

    def _healthcheck(self, rest):
        self.health_check = json.loads(rest.partition(" CMD ")[2])

    def _cmd(self, rest):
        self.command = json.loads(rest)


def _copy(source, target, ignore=("__pycache__",)):
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns(*ignore))
    else:
        shutil.copy(source, target)
