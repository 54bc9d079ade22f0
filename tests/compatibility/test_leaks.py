"""What the last release stored gives away no more than today's data does."""

import asyncio

import pytest

from tests.compatibility.versions import TODAY
from tests.support.wire import open_match, play_round, start_race


@pytest.mark.parametrize("kind", ["url", "embedded"])
async def test_no_name_outlasts_its_deletion(last_release, serve, storage, wire, tmp_path, kind):
    where, file = storage(kind), tmp_path / "backup.jsonl"
    old = serve(last_release, **where)
    bob = await wire.hello(old, "Bob")
    players = [await wire.hello(old, name) for name in ("Zebedee", "Xerxes", "Wilhelm")]
    for player in players:
        race = await start_race(bob, player)
        for each in (player, bob):
            await each.do("guess", race, word="crane")
        for maker, friend in ((bob, player), (player, bob)):
            challenge = (await maker.post("/v1/challenges", 201, word="crane"))["id"]
            game = (await friend.post(f"/v1/challenges/{challenge}/play", 201))["id"]
            await friend.do("guess", game, word="crane")
        match = await open_match(bob, player, words=["crane", "slate"])
        await play_round(match, 1, bob, "crane", player, bob)
        await player.post("/v1/me/reset", all=True)
    await players[0].http.delete("/v1/me")
    old.stop()
    last_release.run("backup", file, home=tmp_path, **where)
    assert "Zebedee" in file.read_text()

    TODAY.run("admin", "remove", players[1].id, "--yes", home=tmp_path, **where)
    TODAY.run("backup", file, home=tmp_path, **where)
    assert "Xerxes" not in file.read_text()
    wilhelm = await wire.hello(new := serve(TODAY, **where), token=players[2].token)
    await wilhelm.patch("/v1/me", name="Will")
    assert (await wilhelm.get(f"/v1/challenges/{challenge}"))["by"]["name"] == "Will"
    new.stop()
    TODAY.run("backup", file, home=tmp_path, **where)
    names = "Bob", "Zebedee", "Xerxes", "Wilhelm"
    assert [name for name in names if name in file.read_text()] == ["Bob"]


async def test_a_file_that_was_played_is_withdrawn(last_release, serve, storage, wire, tmp_path):
    where, file, games = storage("redis"), tmp_path / "week3.txt", []
    old = serve(last_release, **where)
    bob = await wire.hello(old, "Bob")
    for word in ("quokka", "wombat"):  # only a game still leads to the first
        file.write_text(word)
        play = "play", "--dictionary", file
        await asyncio.to_thread(last_release.run, *play, home=tmp_path, **where)
        games.append(await bob.post("/v1/games", 201, dictionary="file-week3"))
    assert (await bob.get("/v1/dictionaries/file-week3"))["answers"] == ["wombat"]
    old.stop()

    bob = await wire.hello(new := serve(TODAY, **where), token=bob.token)
    assert "week3" not in str(await bob.get("/v1/dictionaries"))
    await bob.get("/v1/dictionaries/file-week3", 404)
    for game in games:
        await bob.get(f"/v1/dictionaries/en?hash={game['dictionary_hash']}", 403)
    assert (await bob.do("guess", games[0]["id"], word="quokka"))["answer"] == "quokka"

    new.stop()
    new.settings.pop("language", None)
    new.settings["dictionary"] = f"week3={file},@any"
    bob = await wire.hello(new.start(), token=bob.token)
    assert (await bob.get("/v1/dictionaries/week3"))["hash"] == games[1]["dictionary_hash"]
