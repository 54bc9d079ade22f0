"""The dictionary that the commands take, and remember."""

import asyncio
import json

import pytest

from tests.support import servers
from wordrace_client import Profile


@pytest.fixture
def server(start_server, tmp_path):
    (tmp_path / "mots.txt").write_text("école\n", "utf-8")
    return start_server(dictionary=f"mots={tmp_path / 'mots.txt'}", language="mots=fr")


@pytest.mark.slow
async def test_a_choice_holds_for_every_command_until_it_is_changed(wordrace, server, tmp_path):
    def run(line, **options):
        return asyncio.to_thread(wordrace, *line.split(), **options)

    def typing(line, text):
        done = servers.wordrace(
            *line.split(), home=tmp_path / "home", input=text, server=server.url
        )
        return done.stdout + done.stderr

    for line in ("play --daily", "race --quick", "stats", "leaderboard", "league create Us"):
        assert "mots" in await run(f"{line} --dictionary xx", status=1)
    profile = Profile(server.url)
    assert profile.dictionary() is None

    league = json.loads(await run("league create Us --dictionary mots --json"))["id"]
    assert "play --daily --dictionary mots" in await run(f"league {league}")
    played = typing("play --daily --dictionary mots", "ECOLE\n")
    assert all(text in played for text in ("now play in mots", "Wordrace mots ", "Us: 1st of 1"))
    assert (profile.dictionary(), json.loads(profile.path.read_text())["format"]) == ("mots", 1)
    assert "1 (best 1) in mots" in await run("stats")
    assert "0 (best 0) in en" in await run("stats --dictionary en")
    assert "ada" in await run("leaderboard daily")
    assert "Nobody" in await run("leaderboard --dictionary en")
    assert "nothing to clear" in await run("reset today --dictionary en", status=1)
    assert "1/6" in typing("play", "ecole\n")
    assert "Your other games stay" in await run("reset --all --dictionary mots --yes")
    assert json.loads(await run("stats --json"))["played"] == 1

    await profile.save_dictionary("gone")
    assert "gone, is no longer on offer" in await run("race --quick", status=1)
    menu = typing("home", "w\nu\nq\n")
    assert ("no longer on offer" in menu, profile.dictionary()) == (True, None)
