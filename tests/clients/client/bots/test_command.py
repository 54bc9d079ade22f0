import os
import shlex
from pathlib import Path

import pytest

from wordrace_client.bots.command import placed

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are written for a shell")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a/bot", "a/bot.js", "lib/x.jar", "venv/bin/python", "top.js", "run", "node"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


@pytest.mark.parametrize(
    ("command", "run"),
    [
        ("node --fast a/bot.js 3", "node --fast @/a/bot.js 3"),
        ("./a/bot top.js", "@/./a/bot @/top.js"),
        ("venv/bin/python -u a/bot", "@/venv/bin/python -u @/a/bot"),
        ("deno run a/bot.js", "deno run @/a/bot.js"),
        ("java -cp a Bot", "java -cp @/a Bot"),
        (
            "a/bot --log=lib/new --path lib/x.jar:a",
            "@/a/bot --log=@/lib/new --path @/lib/x.jar:@/a",
        ),
        ("a/bot owner/model http://host/v1 ''", "@/a/bot owner/model http://host/v1 ''"),
    ],
)
def test_a_program_runs_in_its_folder_and_its_paths_keep_their_meaning(command, run):
    words = [word.replace("@", str(Path.cwd())) for word in shlex.split(run)]
    assert placed(command) == (words, Path.cwd() / "a")


@pytest.mark.parametrize(
    "command",
    [
        "node top.js a/bot",
        "venv/bin/python -m a lib/x.jar",
        "docker run -i image node a/bot.js",
        "env node a/bot.js",
        "node a/missing.js",
        f"node {'x' * 5000}",
    ],
    ids=lambda command: command[:40],
)
def test_any_other_command_is_run_as_it_was_typed(command):
    assert placed(command) == (shlex.split(command), None)
