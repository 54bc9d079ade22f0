"""compose.yaml in real containers. The tests themselves are in containers/hosting.py."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.deploy.containers import bases
from tests.deploy.containers.podman import apart
from tests.support.programs import REPOSITORY, lacking, need


@pytest.mark.long
@pytest.mark.timeout(4500)
def test_the_stack_under_podman():
    for program in ("podman", "crun", "catatonit", "iptables", "ip", "docker", "docker-compose"):
        need(program)
    if os.geteuid():
        lacking("containers take root")
    # On disk: the images take gigabytes, and tmp_path may be in memory.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        folder = Path(name)
        bases.make_all(folder)
        tests = [sys.executable, "-m", "pytest", "-xv", "tests/deploy/containers/hosting.py"]
        command = apart(folder, 3600, *tests, f"--basetemp={folder}/pytest")
        env = {"PATH": os.environ["PATH"], "CI": "true", "CONTAINERS_FOLDER": name}
        assert subprocess.run(command, cwd=REPOSITORY, env=env).returncode == 0
