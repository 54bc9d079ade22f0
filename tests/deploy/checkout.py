"""Installing from a copy of the checkout, with nothing of its virtual environment."""

import os
import shutil
import subprocess
import sys

from tests.support.programs import REPOSITORY
from tests.support.servers import environment


def copy_context(folder):
    """What .dockerignore lets through: it excludes everything, then names what to keep."""
    lines = (REPOSITORY / ".dockerignore").read_text().splitlines()
    assert "*" in lines
    return copy(folder, *(line[1:] for line in lines if line.startswith("!")))


def copy(folder, *names):
    for name in names:
        source, target = REPOSITORY / name, folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, target)
    return folder


def clean_environment(home):
    """Without the checkout's virtual environment, but with the way to a package index."""
    env = environment(home)
    for name in ("VIRTUAL_ENV", "PYTHONPATH", "UV_PROJECT_ENVIRONMENT"):
        env.pop(name, None)
    paths = [path for path in env["PATH"].split(os.pathsep) if not path.startswith(sys.prefix)]
    return env | {"PATH": os.pathsep.join(paths)}


def run(command, timeout=300, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
