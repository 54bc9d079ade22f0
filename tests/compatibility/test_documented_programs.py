"""What the last release's docs and examples show still works, with today's client and server."""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.compatibility.versions import RELEASES, TODAY, unpack
from tests.support.programs import need
from tests.support.servers import environment
from tests.support.wire import open_match, play_round
from wordrace_cli.main import main

#: These pages are for those who work on Wordrace itself.
INTERNAL = {"browser.md", "faults.md", "load-testing.md", "performance.md"}
#: The files that the pages speak of.
FILES = {
    "spelling.txt": "because\nfriend\nisland\n",
    "cards.csv": "English,Spanish\nhouse,perro\nwater,fuego\n",
    "few.txt": "crane\nslate\ntrace\n",
    **dict.fromkeys(["week3.txt", "slova.txt", "milim.txt", "mots.txt"], "crane\n"),
    "week3.csv": "crane\n",
}
#: The changelog's steps, as changes to those pages. Nothing else may be needed.
UPGRADE_STEPS = {r'(read_words\("Größe.*?")\)': r'\1, language="none")'}
#: What the SDK's page says that its examples begin with.
SDK_PROGRAM = """
import ast, asyncio, sys
from wordrace_client import *
if run := eval(compile(sys.argv[1], "sdk.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)):
    asyncio.run(run)
"""


class Reader:
    """Somebody who follows those docs, in a folder that has their examples."""

    def __init__(self, folder, server):
        unpack(RELEASES[-1], folder, "README.md", "docs", "examples")
        self.folder, self._server = folder, server
        for name, text in FILES.items():
            (folder / name).write_text(text)
        (folder / "entries").mkdir()
        for name in ("mybot.py", "entries/ada.py"):
            shutil.copy(folder / "examples/first_bot.py", folder / name)

    def text(self, page="*.md"):
        pages = sorted(path for path in self.folder.rglob(page) if path.name not in INTERNAL)
        text = "\n".join(path.read_text("utf-8") for path in pages).replace("\\\n", "")
        for before, after in UPGRADE_STEPS.items():
            text = re.sub(before, after, text)
        return text.replace("localhost:8000", f"127.0.0.1:{self._server.port}")

    def blocks(self, language, page="*.md"):
        found = re.findall(rf"```{language}\n(.*?)```", self.text(page), re.S)
        assert found
        return found

    def commands(self, name=r"\w+"):
        """The arguments of each `wordrace` command in a block."""
        lines = re.findall(rf"^wordrace ({name}\b.*)", "".join(self.blocks("sh")), re.M)
        assert lines
        return [shlex.split(line, comments=True) for line in lines if "${" not in line]

    def run(self, *command):
        env = environment(self.folder, server=self._server.url) | {"no_proxy": "127.0.0.1"}
        env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
        done = subprocess.run(
            command, cwd=self.folder, env=env, input="", capture_output=True, text=True, timeout=100
        )
        assert done.returncode == 0, (command, done.stdout + done.stderr)
        return done.stdout


@pytest.fixture
def reader(tmp_path, server):
    return Reader(tmp_path, server)


def test_every_command_line_is_still_understood(reader, monkeypatch):
    monkeypatch.chdir(reader.folder)
    for arguments in reader.commands():
        command = main
        while hasattr(command, "get_command") and arguments:
            if not (inner := command.get_command(None, arguments[0])):
                break
            command, arguments = inner, arguments[1:]
        assert command is not main, arguments
        with CliRunner().isolation(input="y\n"):
            command.make_context("wordrace", arguments).close()


def test_the_commands_that_need_nobody_else_run(reader):
    for arguments in (*reader.commands("words"), *reader.commands("solve")):
        if len(arguments) > 1:
            assert reader.run("wordrace", *arguments)
    (session,) = reader.blocks("console", "playing.md")
    command, *printed = session.removeprefix("$ ").splitlines()
    assert "\n".join(printed[-4:]) in reader.run("sh", "-c", command)


def test_the_example_bots_and_those_of_the_pages_solve_every_word(reader):
    bots = ["examples/first_bot.py", "examples/stateful_bot.py"]
    for number, code in enumerate(reader.blocks("python")):
        if "def guess(turn)" in code:
            bots.append(f"page{number}.py")
            (reader.folder / bots[-1]).write_text(code)
    programs = ["examples/exec_bot.py", "examples/exec_file.py mybot.py"]
    options = [part for program in programs for part in ("--exec", f"python {program}")]
    table = reader.run("wordrace", "bench", *bots, *options, "--answers", "few.txt", "--json")
    results = [json.loads(line) for line in table.splitlines()]
    assert len(results) == len(bots) + len(programs)
    assert all(result["solved"] == result["games"] > 0 for result in results)


def test_a_contest_writes_its_files(reader):
    (contest,) = [each for each in reader.commands("bench") if "--games-csv" in each]
    reader.run("wordrace", *contest, "--answers", "few.txt", "--draw", "5")
    assert "ada" in (reader.folder / "table.md").read_text()
    assert len((reader.folder / "games.csv").read_text().splitlines()) == 11


def test_the_examples_of_the_sdk_print_what_its_page_says(reader):
    examples = re.findall(r"```python\n(.*?)```\n+```text\n(.*?)```", reader.text("sdk.md"), re.S)
    assert len(examples) == len(reader.blocks("python", "sdk.md"))
    for code, printed in examples:
        assert reader.run("python", "-c", SDK_PROGRAM, code) == printed


def test_a_program_for_the_first_release_plays_one_of_everything(serve, tmp_path):
    assert "rated" in TODAY.script("tour.py", serve(TODAY).url, home=tmp_path)["games"]


@pytest.mark.parametrize("page", ["architecture.md", "gymnasium.md", "solver.md", "words.md"])
def test_the_code_of_a_library_runs(reader, page):
    reader.run("python", "-c", "\n".join(reader.blocks("python", page)))


def test_the_learning_example_runs(reader):
    assert "After: won" in reader.run("python", "examples/learn.py", "1")


def test_the_protocol_is_spoken_with_curl(reader):
    need("curl"), need("jq")
    (script,) = reader.blocks("sh", "protocol.md")
    view = json.loads(reader.run("sh", "-ec", script))
    assert view["players"][0]["rows"][0]["word"] == "crane"


async def test_the_raw_bot_plays_a_match_whose_results_are_saved(reader, server, wire):
    ada = await wire.hello(server, "Ada")
    match = await open_match(ada, words=["crane"], settings={"max_guesses": 20})
    link = f"{server.url}/m/{match}"
    node = [need("node"), "--experimental-websocket", "--no-warnings"]
    bot = asyncio.create_task(asyncio.to_thread(reader.run, *node, "examples/raw-bot.mjs", link))
    await ada.pushed(lambda view: len(view["standings"]) == 2, type="match")
    await play_round(match, 1, ada, "crane", ada)
    assert "The match is over" in await bot
    (reader.folder / "week3.csv").unlink()
    for arguments in reader.commands("results"):
        reader.run("wordrace", *(link if part == "LINK" else part for part in arguments))
    assert "crane" in (reader.folder / "rounds.csv").read_text()
    assert "Ada" in (reader.folder / "table.md").read_text()
