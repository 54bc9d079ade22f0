import json

import msgspec
import pytest
from click.testing import CliRunner

from tests.clients.client.terminal.driving import Terminal
from tests.clients.client.terminal.games import game_of, seen_by
from wordrace.protocol import Replay
from wordrace_cli.main import main
from wordrace_client.terminal.screens.app import ReplayApp

GAME = seen_by(
    None, game_of("crane", {"Ada": ["slate", "crane"], "Bob": ["adieu", "trace", "crane"]})
)
EXPORT = msgspec.json.encode(Replay(1, GAME))


@pytest.fixture
def replay(tmp_path):
    def run(content, *arguments):
        (file := tmp_path / "game.json").write_bytes(content)
        return CliRunner().invoke(main, ["replay", str(file), "--speed", "1000", *arguments])

    return run


def test_a_file_replays_in_order_and_is_verified(replay):
    result = replay(EXPORT)
    assert result.exit_code == 0
    lines = result.output.splitlines()
    assert [line.split(": ")[1] for line in lines[1:6]] == [
        "SLATE",
        "ADIEU",
        "CRANE",
        "TRACE",
        "CRANE",
    ]
    assert lines[6] == "Ada wins. The word was CRANE."
    assert lines[-1].startswith("Verified")


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("format", 2, "format 2"),
        ("game.answer", "trace", "do not match the commitment"),
        ("game.salt", "pepper", "do not match the commitment"),
        ("game.answer", None, "not a finished game"),
        (
            "game.players.0.rows.0.marks",
            "BBGYG",
            "row 1 of Ada is marked BBGYG, but slate scores BBGBG",
        ),
        ("game.players.1.rows.0.word", "cat", "row 1 of Bob does not have 5 letters"),
        ("game.players.1.rows.0.word", None, "row 1 of Bob does not have 5 letters"),
        ("game.players.1.rows.1.word", "\x1b[2Jx", "row 2 of Bob is marked"),
        ("game.players.1.rows.1.ms", 5, "impossible time"),
        ("game.players.1.rows.2.ms", 10**30, "impossible time"),
        ("game.players.1.status", "failed", "Bob is listed as failed"),
        ("game.players.1.place", 1, "places"),
        ("game.winner", "Bob", "places"),
        ("game.players", [], "missing"),
        ("game.settings.max_guesses", 2, "more than 2 guesses"),
        ("game.settings.max_guesses", 10**9, "out of range"),
        ("game.settings.difficulty", "hard", "row 2 of Bob breaks hard mode"),
        ("game.players.0.rows", "none", "not a Wordrace replay"),
    ],
)
def test_tampering_is_named(replay, path, value, fault):
    part = document = json.loads(EXPORT)
    if fault.endswith("hard mode"):
        document["game"]["players"][1]["rows"][1] |= {"word": "moist", "marks": "BBBBB"}
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        part = part[step]
    part[last] = value
    result = replay(json.dumps(document).encode())
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert fault in line
    assert "\x1b" not in line


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b"\xff\xfe", EXPORT[:90]])
def test_a_malformed_file_gets_one_line(replay, content):
    result = replay(content)
    assert result.exit_code == 1
    assert result.output.startswith("Error: This is not a Wordrace replay")


@pytest.mark.parametrize("speed", ["0", "-1", "nan"])
def test_a_speed_must_move_forward(replay, speed):
    assert replay(EXPORT, "--speed", speed).exit_code == 2


async def test_the_screen_steps_through_the_rows():
    async with ReplayApp(GAME, 0.01).run_test() as pilot:
        terminal = Terminal(pilot)
        await terminal.sees("Verified", "Ada", "0/6")
        await terminal.press("right")
        assert "wins" not in await terminal.sees("paused", "[A]")
        await terminal.press(*["right"] * 4)
        await terminal.sees("Ada wins. The word was CRANE.")
        await terminal.press("left")
        assert "wins" not in await terminal.sees("2/6", "solved 2/6", "0:02 of 0:03")
