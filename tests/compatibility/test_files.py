"""The files that a released client has written open today, and a bot reads the same lines."""

import json
import shlex
import sys

from tests.compatibility.answers import assert_kept
from tests.compatibility.versions import TODAY
from tests.support.waiting import until
from tests.support.wire import start_race

LISTENER = """
import json, sys
with open(sys.argv[1], "w") as heard:
    for line in sys.stdin:
        print(line, end="", file=heard, flush=True)
        if (message := json.loads(line))["type"] == "turn":
            print("crane" if message["rows"] else "trace", flush=True)
"""


def test_profiles_keep_a_person_a_bot_and_a_player_set_aside(release, serve, tmp_path):
    old = serve(release, data_dir=tmp_path / "data")
    on = {"home": tmp_path, "server": old.url}
    for who in (["--name", "Ada"], ["--name", "Bob", "--profile", "Büro"]):
        release.run("play", "--plain", "--word", "crane", *who, input="crane\n", **on)
    ada, bob = release.json("me", **on), release.json("me", "--profile", "Büro", **on)
    code = release.run("me", "transfer", "--profile", "Büro", **on).split()[2]
    release.run("me", "sign-in", code, **on)
    game = ["bot", "frequency", "--queue", "--games", 1, "--name", "Climber"]
    release.run(*game, **on)
    old.stop()

    serve(TODAY, data_dir=tmp_path / "data", port=old.port)
    assert TODAY.json("me", "--profile", "Büro", **on)["id"] == bob["id"]
    assert TODAY.json("me", **on)["id"] == bob["id"]
    TODAY.run("me", "switch", **on)
    assert TODAY.json("me", **on)["id"] == ada["id"]
    TODAY.run(*game, **on)

    def rated_games():
        entries = TODAY.json("leaderboard", "bots", **on)["provisional"]
        games = [entry["games"] for entry in entries if entry["name"] == "Climber"]
        return sum(games) == 2 and games

    assert until(rated_games) == [2]


def test_a_game_on_this_computer_is_resumed_after_an_upgrade(release, serve, tmp_path):
    """The local server has a profile of its own, whatever its port."""
    local = {"home": tmp_path, "data_dir": tmp_path / "data"}
    old = serve(release, data_dir=local["data_dir"])
    release.run("play", "--plain", "--word", "crane", input="slate\n", **local)
    old.stop()
    serve(TODAY, data_dir=local["data_dir"])
    output = TODAY.run("play", "--plain", input="crane\n", **local)
    assert "SLATE" in output and "Wordrace 2/6" in output


async def test_a_replay_file_is_verified_played_and_kept_whole(release, serve, wire, tmp_path):
    server, file = serve(release), tmp_path / "race.json"
    ada, zoe = await wire.hello(server, "Ada"), await wire.hello(server, "Zoë")
    race = await start_race(ada, zoe, dictionary="de", word="größe")
    for player, word in [(ada, "äpfel"), (zoe, "grüße"), (zoe, "größe")]:
        await player.do("guess", race, word=word)
    await ada.do("resign", race)
    release.run("replay", f"{server.url}/g/{race}", "--export", file, home=tmp_path)
    server.stop()

    played = TODAY.run("replay", file, "--plain", "--speed", 1000, home=tmp_path)
    for part in ("Ada, guess 1: ÄPFEL", "Zoë, guess 2: GRÖßE", "Zoë wins"):
        assert part in played
    again = TODAY.run("replay", file, "--export", "-", home=tmp_path)
    assert_kept(json.loads(file.read_bytes()), json.loads(again))


def test_an_exec_bot_is_told_all_that_it_was(last_release, serve, word_file, tmp_path):
    word_file.write_text("crane\nslate\ntrace\n")

    def heard(version):
        server = serve(version)
        command = shlex.join([sys.executable, "-c", LISTENER, str(file := tmp_path / "heard")])
        game = ["--solo", "--dictionary", "de", "--word", "crane", "--hard", "--name", "Ear"]
        version.run("bot", "--exec", command, *game, home=tmp_path, server=server.url)
        lines = map(json.loads, file.read_text().splitlines())
        # Each game has an id of its own, and a prompt's wording may change.
        return [line | {key: type(line.get(key)) for key in ("game", "prompt")} for line in lines]

    before = heard(last_release)
    assert [line["type"] for line in before] == ["words", "turn", "turn"]
    assert_kept(before, [line for line in heard(TODAY) if line["type"] in ("words", "turn")])
