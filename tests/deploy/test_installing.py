"""An installed copy works far from the checkout."""

import subprocess
import sys

import pytest

from tests.deploy.image import REPOSITORY, clean_environment, run
from tests.deploy.playing import fetch
from tests.support.programs import need
from tests.support.servers import Server

pytestmark = pytest.mark.timeout(300)


class Installed(Server):
    def start(self, command):
        self.env = clean_environment(self.folder)
        self._launch([command, "serve", "--port", str(self.port)], self.env)
        return self.wait_until_ready()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_serve_and_play(tmp_path, source):
    uv, env = need("uv", str(REPOSITORY / ".tools/uv/bin/uv")), clean_environment(tmp_path)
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
        assert fetch(server.url, "/static/js/main.js").is_success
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
