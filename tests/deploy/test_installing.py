"""An installed copy works far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.deploy.checkout import clean_environment, copy_context, run
from tests.deploy.playing import fetch, page_script
from tests.support.programs import REPOSITORY, need, need_uv
from tests.support.servers import Server

pytestmark = pytest.mark.timeout(300)


class Installed(Server):
    def start(self, command):
        self.env = clean_environment(self.folder)
        self._launch([command, "serve", "--port", str(self.port)], self.env)
        return self.wait_until_ready()


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_serve_and_play(tmp_path, source):
    uv, env = need_uv(), clean_environment(tmp_path)
    if source == "wheel":
        run([uv, "build", "--out-dir", tmp_path, REPOSITORY], env=env)  # by way of an sdist
        requirement = next(tmp_path.glob("*.whl"))
    elif (REPOSITORY / ".git").exists():
        requirement = f"git+{REPOSITORY.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    venv = tmp_path / "venv"
    run([uv, "venv", "--python", sys.executable, venv], cwd=tmp_path, env=env)
    run([uv, "pip", "install", "--python", venv, requirement], cwd=tmp_path, env=env)

    server = Installed(tmp_path / "server")
    try:
        server.start(venv / "bin/wordrace")
        assert page_script(server.url).is_success
        assert fetch(server.url, "/docs").is_success
        played = subprocess.run(
            [venv / "bin/wordrace", "play", "--plain", "--word", "crane", "--server", server.url],
            input="slate\ncrane\n",
            cwd=tmp_path,
            env=server.env | {"WORDRACE_NAME": "Ada"},
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert played.returncode == 0, played.stderr
        assert "Magnificent" in played.stdout
    finally:
        server.stop()

    if source == "wheel":
        make = "import wordrace.gym, gymnasium as g; print(g.make('Wordrace-v0').reset()[0].shape)"
        command = [venv / "bin/python", "-c", make]
        without = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert "needs Gymnasium, which comes with the extra wordrace[gym]" in without.stderr
        run([uv, "pip", "install", "--python", venv, f"{requirement}[gym]"], cwd=tmp_path, env=env)
        assert "(6, 5, 2)" in run(command, cwd=tmp_path, env=env)


def test_make_install_takes_the_locked_versions_and_outlives_its_checkout(tmp_path):
    uv, checkout = need_uv(), copy_context(tmp_path / "checkout")
    shutil.copy(REPOSITORY / "Makefile", checkout)
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    env = clean_environment(tmp_path) | places | {"UV_COMPILE_BYTECODE": "0"}
    # A fresh lock holds the newest of everything, which an install that ignored it would get too.
    run([uv, "lock", "--upgrade-package", "segno==1.6.0"], cwd=checkout, env=env)
    run([need("make"), "install", f"UV={uv}"], cwd=checkout, env=env)

    listing = [uv, "pip", "list", "--format", "json", "--python", tmp_path / "tools/wordrace"]
    installed = {(p["name"], p["version"]) for p in json.loads(run(listing, env=env))}
    lock = tomllib.loads((checkout / "uv.lock").read_text())
    assert ("segno", "1.6.0") in installed
    assert installed <= {(p["name"], p["version"]) for p in lock["package"]}

    # As after `git pull`, which leaves the version's number as it was.
    main = checkout / "clients/wordrace_cli/main.py"
    main.write_text(main.read_text().replace("Race friends", "Race neighbours"))
    run([need("make"), "install", f"UV={uv}"], cwd=checkout, env=env)
    checkout.rename(tmp_path / "moved")
    assert "Race neighbours" in run([tmp_path / "bin/wordrace", "--help"], env=env)


def test_make_run_whatever_uv_is_told_of_bytecode():
    command = [need("make"), "run", "ARGS=--help", f"UV={need_uv()}"]
    env = os.environ | {"UV_COMPILE_BYTECODE": "1", "UV_NO_SYNC": "1"}
    assert "--port" in run(command, cwd=REPOSITORY, env=env)
