import subprocess
import uuid
from textwrap import dedent

import pytest

from tests.support.programs import need
from tests.support.servers import environment


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDRACE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def write(tmp_path):
    def write(source, name="bot.py"):
        (tmp_path / name).write_text(dedent(source), encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def tmux(tmp_path):
    env = environment(tmp_path / "home") | {"LC_ALL": "C.UTF-8"}
    command = [need("tmux"), "-u", "-f", "/dev/null", "-L", f"wordrace-{uuid.uuid4().hex[:8]}"]

    def run(*arguments):
        return subprocess.check_output([*command, *arguments], env=env, encoding="utf-8")

    yield run
    subprocess.run([*command, "kill-server"], env=env, check=False)
