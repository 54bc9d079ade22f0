"""Every output option, on files of its own kind and of others."""

import asyncio
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import click
import pytest

from wordrace_cli.saving import Destination, Kind
from wordrace_client import Client

NOTES = Kind("a note", "note")
WORDS = "word,round\ncrane,1\nslate,2\n"
BENCH = "bench frequency --sample 2"
#: The formats of one option are one kind.
KINDS = {
    "results": ["results {match} --csv -o", "results {match} --markdown -o"],
    "replay": ["replay {game} --export"],
    "ranking": [f"{BENCH} --csv -o", f"{BENCH} --markdown -o", f"{BENCH} --json -o"],
    "games": [f"{BENCH} --games-csv"],
    "transcript": [f"{BENCH} --transcript"],
}
OPTIONS = [line for lines in KINDS.values() for line in lines]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(wordrace, server):
    async def make():
        async with Client(server.url, name="Host") as host:
            game = await host.create(word="crane")
            await game.guess("crane")
            return {"game": game.id, "match": (await host.create_match()).id}

    ids = asyncio.run(make())
    return lambda line, status=0: wordrace(*line.format(**ids).split(), status=status)


@pytest.mark.parametrize("option", OPTIONS)
def test_a_word_list_is_replaced_only_by_force(run, option):
    Path("week3.csv").write_text(WORDS)
    refusal = run(f"{option} week3.csv", status=1)
    assert refusal.startswith("Error: week3.csv already exists")
    assert "--force" in refusal
    assert Path("week3.csv").read_text() == WORDS
    run(f"{option} week3.csv --force")
    assert "word,round" not in Path("week3.csv").read_text()


@pytest.mark.parametrize("kind", KINDS)
def test_an_option_replaces_its_own_files_and_none_of_the_others(run, kind):
    for line in KINDS[kind]:
        run(f"{line} saved")
        saved = Path("saved").read_bytes()
        for other in (option for option in OPTIONS if option not in KINDS[kind]):
            assert "already exists" in run(f"{other} saved", status=1)
        assert Path("saved").read_bytes() == saved
    run(f"{KINDS[kind][0]} saved")


@pytest.mark.parametrize("option", OPTIONS)
def test_a_dash_is_standard_output(run, folder, option):
    run(f"{option} saved")
    assert Path("saved").read_text()[:12] in run(f"{option} -")
    assert [path.name for path in folder.iterdir()] == ["saved"]


@pytest.mark.parametrize("text", ["my notes", "{\n}\n", '{"type": "other"}', "\n"])
def test_another_file_is_not_taken_for_a_transcript(wordrace, text):
    Path("notes").write_text(text)
    assert "is not a transcript" in wordrace(*BENCH.split(), "--transcript", "notes", status=1)
    assert Path("notes").read_text() == text


def test_the_refusal_comes_before_a_bot_is_loaded(wordrace):
    Path("bot.py").write_text("open('loaded', 'w')")
    wordrace("bench", "bot.py", "--games-csv", "bot.py", status=1)
    assert not Path("loaded").exists()


def test_a_file_that_appears_during_the_work_is_kept():
    destination = Destination("late", NOTES)
    Path("late").write_text(WORDS)
    with pytest.raises(click.ClickException, match="already exists"):
        destination.write(b"note")


def test_a_link_stays_a_link_and_permissions_are_ordinary(folder):
    Path("link").symlink_to("target")
    Path("plain").touch()
    Destination("link", NOTES).write(b"note 1")
    assert Path("target").stat().st_mode == Path("plain").stat().st_mode
    Path("target").chmod(0o660)
    Destination("link", NOTES).write(b"note 2")
    assert Path("link").is_symlink()
    assert (Path("target").read_text(), Path("target").stat().st_mode & 0o777) == ("note 2", 0o660)


def test_a_named_pipe_is_written_to():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        Destination("pipe", NOTES).write(b"note")
        assert reader.read() == b"note"


@pytest.mark.parametrize("name", [".", "new/", "x" * 300, "missing/note"])
def test_a_name_that_cannot_be_a_file_is_refused(name):
    with pytest.raises(click.ClickException, match="cannot be written"):
        Destination(name, NOTES)


def command(line, **options):
    return subprocess.run([sys.executable, "-m", "wordrace_cli", *line.split()], **options)


@pytest.mark.slow
def test_a_full_disk_leaves_the_old_file_whole(wordrace, folder):
    wordrace(*BENCH.split(), "--games-csv", "games.csv")
    old = Path("games.csv").read_bytes()
    done = command(
        f"{BENCH} --games-csv games.csv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        capture_output=True,
    )
    assert b"games.csv cannot be written: File too large" in done.stderr
    assert [path.read_bytes() for path in folder.iterdir()] == [old]


@pytest.mark.slow
def test_dev_stdout_adds_to_a_log_and_gets_nothing_but_the_data():
    Path("log").write_text('"yesterday"\n')
    with Path("log").open("ab") as log:
        done = command(f"{BENCH} --transcript /dev/stdout", stdout=log, stderr=subprocess.PIPE)
    first, header, *turns = map(json.loads, Path("log").read_text().splitlines())
    assert (first, header["type"], turns[-1]["marks"]) == ("yesterday", "run", "GGGGG")
    assert b"Seed: 0." in done.stderr
