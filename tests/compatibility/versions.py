"""The releases that today's code stays compatible with, and how to run each."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from tests.support.programs import REPOSITORY, lacking, need, need_uv
from tests.support.servers import environment, wordrace

#: Oldest first. The data of each must open, and the documented programs of the last must run.
RELEASES = ["aa161e7", "cb00c68"]

_CACHE = REPOSITORY / ".tools/releases"
_PROGRAMS = Path(__file__).parent / "programs"


class Version:
    """One Wordrace, in the environment of this `python`."""

    def __init__(self, python):
        self._python = str(python)
        self.program = (self._python, "-m", "wordrace_cli")

    def run(self, *arguments, home, input=None, **settings):
        """What a command prints. It must succeed."""
        done = wordrace(*arguments, home=home, input=input, program=self.program, **settings)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def json(self, *arguments, home, **settings):
        return json.loads(self.run(*arguments, "--json", home=home, **settings))

    def script(self, name, *arguments, home):
        """The JSON that one of `programs/` prints when it imports this version."""
        done = wordrace(*arguments, home=home, program=(self._python, _PROGRAMS / name))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


TODAY = Version(sys.executable)


def unpack(commit, folder, *paths):
    """That commit's files, or only those under `paths`."""
    command = [need("git"), "archive", commit, *paths]
    archive = subprocess.run(command, cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        lacking(f"The git history lacks the release {commit}. Try `git fetch --unshallow`")
    subprocess.run([need("tar"), "-x"], input=archive.stdout, cwd=folder, check=True)


def install(commit):
    """That commit with its own locked dependencies, kept for the next run."""
    # The sources stay out of the checkout, where linters would find a second project.
    with TemporaryDirectory() as sources:
        unpack(commit, sources)
        (venv := _CACHE / commit / "venv").parent.mkdir(parents=True, exist_ok=True)
        with FileLock(venv.with_name("lock")):
            if not (venv / "installed").exists():
                options = ["--frozen", "--no-dev", "--no-editable", "--python", sys.executable]
                env = environment(sources) | {"UV_PROJECT_ENVIRONMENT": str(venv)}
                subprocess.run([need_uv(), "sync", *options], cwd=sources, env=env, check=True)
                (venv / "installed").touch()
    return Version(venv / "bin/python")
