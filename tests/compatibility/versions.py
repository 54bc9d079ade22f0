"""The releases that today's code stays compatible with, and how to run each."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from tests.support.programs import REPOSITORY, lacking, need, need_uv
from tests.support.servers import environment, wordrace

#: Every test in this folder runs once for each of these commits.
RELEASES = [
    "aa161e7",
]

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

    @contextmanager
    def running(self, *arguments, home):
        """A command that goes on beside the test, with pipes for its input and output."""
        with subprocess.Popen(
            [*self.program, *map(str, arguments)],
            env=environment(home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def script(self, name, *arguments, home):
        """The JSON that one of `programs/` prints when it imports this version."""
        done = wordrace(*arguments, home=home, program=(self._python, _PROGRAMS / name))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


TODAY = Version(sys.executable)


def install(commit):
    """That commit with its own locked dependencies, kept for the next run."""
    archive = subprocess.run([need("git"), "archive", commit], cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        lacking(f"The git history lacks the release {commit}. Try `git fetch --unshallow`")
    folder = _CACHE / commit
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "venv/installed").exists():
            _sync(archive.stdout, folder / "venv")
            (folder / "venv/installed").touch()
    return Version(folder / "venv/bin/python")


def _sync(archive, venv):
    # The sources stay out of the checkout, where linters would find a second project.
    with TemporaryDirectory() as sources:
        subprocess.run([need("tar"), "-x"], input=archive, cwd=sources, check=True)
        options = ["--frozen", "--no-dev", "--no-editable", "--python", sys.executable]
        env = environment(sources) | {"UV_PROJECT_ENVIRONMENT": str(venv)}
        subprocess.run([need_uv(), "sync", *options], cwd=sources, env=env, check=True)
