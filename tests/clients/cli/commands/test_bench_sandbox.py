"""examples/sandbox, with whichever bubblewrap is on the PATH."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients.cli.commands.test_bench_contest import (  # noqa: F401 (`folder` is a fixture)
    EXAMPLES,
    bench,
    folder,
    lines,
    playing,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not shutil.which("bwrap")
        or subprocess.run(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]).returncode,
        reason="bubblewrap is missing, or may not make namespaces here",
    ),
]

JAVA = r"""
import java.nio.file.*;
public class Bot {
    public static void main(String[] arguments) throws Exception {
        var lines = new java.util.Scanner(System.in);
        java.util.UUID.randomUUID();  // It reads Java's settings in /etc.
        while (lines.hasNextLine()) {
            var turn = lines.nextLine().split(Files.readString(Path.of("key.txt")) + "\":\\[\"");
            if (turn.length > 1) System.out.println(turn[1].substring(0, 5));
        }
    }
}
"""

WRITER = """
import json, os, subprocess

def megabytes(folder):
    written = 0
    try:
        while written < 120:
            with open(f"{folder}/{written}", "wb") as file:
                file.write(bytes(1_000_000))
            written += 1
    except OSError:
        pass
    return written

mounts = [line.split() for line in open("/proc/mounts")]
writable = {path for _, path, _, how, *_ in mounts if how.startswith("rw") and os.path.isdir(path)}
written = {path: megabytes(path) for path in {"/", "/bot", "/dev", *writable}}
mount = ["unshare", "-Urm", "mount", "-t", "tmpfs", "tmpfs", "/tmp"]
print(json.dumps([written, subprocess.run(mount).returncode]))
"""


@pytest.fixture(autouse=True)
def wordrace_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")


def sandboxed(*words):
    return "--exec", shlex.join([str(EXAMPLES / "sandbox"), *words])


def test_the_sandbox_hides_the_organiser_and_changes_no_result(write, tmp_path, monkeypatch):
    monkeypatch.setenv("ORGANISERS_KEY", "1")
    sees = f"""[
        os.path.exists({str(tmp_path / "answers.txt")!r}),
        "ORGANISERS_KEY" in os.environ,
        os.path.exists("/proc/{os.getpid()}"),
        os.readlink("/proc/self/ns/net") == {os.readlink("/proc/self/ns/net")!r},
    ]"""  # noqa: PTH115
    write(playing("return random.choice(turn.candidates)", top=f"import random\nprint({sees})"))
    done = bench("bot.py", *sandboxed("bot.py"), "--json")
    assert done.stderr.splitlines() == [str([True] * 4), str([False] * 4)]
    plain, inside = lines(done.stdout)
    assert plain["gap"]["interval"] == [0, 0]
    assert (plain["bot"], plain["failures"]) == ("bot.py", inside["failures"])


def test_only_two_folders_can_be_written_and_both_are_capped(write):
    command = [EXAMPLES / "sandbox", write(WRITER), "python3"]
    written, mount_status = json.loads(subprocess.check_output(command, stdin=subprocess.DEVNULL))
    assert {path: size for path, size in written.items() if size} == {"/tmp": 99, "/dev/shm": 9}
    assert mount_status


@pytest.mark.skipif(not shutil.which("javac", path="/usr/bin"), reason="there is no JDK")
def test_java_plays_with_a_data_file(write):
    Path("java").mkdir()
    write(JAVA, "java/Bot.java")
    write("candidates", "java/key.txt")
    done = bench(*sandboxed("--folder", "java/Bot.java", "java"), "--json")
    assert lines(done.stdout)[0]["score"] * 8 == 37


def test_a_bot_sees_its_neighbours_only_when_it_is_given_its_folder(write):
    write(playing(top="print(sorted(os.listdir()))"), "entries/ada.py")
    write("", "entries/data")
    done = bench(*sandboxed("entries/ada.py"), *sandboxed("--folder", "entries/ada.py"))
    assert done.stderr.splitlines() == ["['ada.py']", "['ada.py', 'data']"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["bot.py"], "bwrap: No namespaces today"),
        (["bot.py", "no-such-language"], "could not start no-such-language"),
        (["typo.py"], "there is no file typo.py"),
    ],
)
def test_a_sandbox_that_cannot_start_stops_the_run(write, monkeypatch, tmp_path, words, says):
    write(playing())
    if "bwrap" in says:
        refusal = f'#!/bin/sh\n[ "$1" = --help ] && echo --size || echo "{says}" >&2; exit 1'
        Path(write(refusal, "bwrap")).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    done = bench("frequency", *sandboxed(*words), "--forfeit", "--transcript", "t.jsonl", status=1)
    assert says in done.stderr
    assert not done.stdout
    assert "crash" not in Path("t.jsonl").read_text()


def test_a_bot_cannot_pass_its_crash_off_as_the_sandboxs(write):
    done = bench(*sandboxed(write("exit 125", "bot.sh"), "sh"), "--forfeit", "--json")
    assert lines(done.stdout)[0]["forfeits"]["crash"] == 8
