"""Nobody else can download a player's file, or a host's own words."""

import asyncio

import pytest

from tests.support.searching import answers
from tests.support.servers import Server, wordrace
from tests.support.wire import open_match, start_race
from wordrace.words import Dictionary
from wordrace_client.local.profiles import LOCAL, Profile

WEEK3 = ["quokka", "wombat", "numbat"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A server on the data directory of this home, as `wordrace serve` gives."""
    server = Server(tmp_path_factory.mktemp("home")).start()
    yield server
    server.stop()


def play(home, folder, words, profile):
    """Plays a file until its input ends, which leaves the game unfinished. Gives the token."""
    (file := home.folder / folder / "week3.txt").parent.mkdir(exist_ok=True)
    file.write_text("\n".join(words))
    done = wordrace("play", "--dictionary", file, "--profile", profile, home=home.folder)
    assert done.returncode == 0, done.stderr
    return Profile(LOCAL, profile, folder=home.folder / "profiles").load().token


@pytest.fixture(scope="module")
def token(home):
    return play(home, "a", WEEK3, "teacher")


@pytest.fixture
async def owner(wire, home, token):
    return await wire.hello(home, token=token)


@pytest.fixture
async def friend(wire, home):
    return await wire.hello(home, "Friend")


async def test_only_its_owner_can_download_or_play_a_file(wire, home, owner, friend):
    own = await owner.get("/v1/dictionaries/file-week3")
    assert own["answers"] == sorted(WEEK3)
    assert own["hash"] != Dictionary.of("", WEEK3, any_letters=True).hash
    for peer in (friend, await wire.hello(home)):
        assert "week3" not in str(await peer.get("/v1/dictionaries"))
        assert "week3" not in str(await peer.get("/v1/dictionaries/file-week3", 404))
        for name in ("file-week3", "en"):
            await peer.get(f"/v1/dictionaries/{name}?hash={own['hash']}", 403)
    named = {"dictionary": "file-week3"}
    for path, body in [
        ("games", named),
        ("games", named | {"mode": "daily"}),
        ("challenges", named | {"word": "wombat"}),
        ("matches", {"settings": named}),
        ("leagues", named | {"name": "Ours"}),
    ]:
        assert (await friend.post(f"/v1/{path}", 400, **body))["reason"] == "no_such_dictionary"
    assert await friend.refused("queue", **named) == "bad_request"


async def test_friends_race_on_it_while_its_owner_does(owner, friend):
    game = await start_race(owner, friend, dictionary="file-week3", word="wombat")
    hash = (await friend.do("guess", game, word="wombat"))["dictionary_hash"]
    assert (
        "w" in (await friend.get(f"/v1/dictionaries/file-week3/alphabet?hash={hash}"))["alphabet"]
    )
    await owner.do("guess", game, word="wombat")
    offered = [(await peer.get(f"/v1/games/{game}"))["actions"] for peer in (owner, friend)]
    assert offered == [["rematch", "share", "review"], ["rematch", "share"]]
    assert (await friend.get(f"/v1/games/{game}/review", 403))["reason"] == "private_dictionary"
    assert (await owner.get(f"/v1/games/{game}/review"))["answer"] == "wombat"

    rematch = (await friend.do("rematch", game))["id"]
    await owner.do("resign", rematch)
    await friend.do("add_bot", rematch, bot="random")
    await friend.do("start", rematch)
    assert "rematch" not in (await friend.do("resign", rematch))["actions"]
    assert (await friend.ask("rematch", game=rematch))["reason"] == "private_dictionary"


async def test_a_match_draws_from_it_only_while_its_owner_is_there(wire, home, owner, friend):
    other = await wire.hello(home, "Other")
    match = await open_match(owner, friend, other, settings={"dictionary": "file-week3"})
    await owner.do("leave", match=match)
    await friend.patch(f"/v1/matches/{match}", settings={"clock": 60}, rounds=50)
    assert (await friend.ask("next", match=match, round=1))["reason"] == "private_dictionary"
    for peer in (other, friend):
        view = await peer.do("ready", match=match, round=1)
    assert (view["round"], view["needs_owner"], "next" in view["actions"]) == (0, True, False)
    view = await owner.do("join", match=match)
    assert not view["needs_owner"]
    assert (await friend.do("next", match=match, round=1))["status"] == "playing"


async def test_a_hosts_words_go_on_with_it_as_their_guesses(wire, home, owner, friend):
    other = await wire.hello(home, "Other")
    settings = {"dictionary": "file-week3"}
    match = await open_match(owner, friend, other, settings=settings, words=["possum", "galahs"])
    await owner.do("leave", match=match)
    await friend.patch(f"/v1/matches/{match}", settings={"clock": 60})
    game = (await friend.do("next", match=match, round=1))["game"]
    view = await other.do("guess", game, word="wombat")
    await friend.get(f"/v1/dictionaries/en?hash={view['dictionary_hash']}", 403)
    await friend.do("end_round", match=match, round=1)
    await friend.patch(f"/v1/matches/{match}", words=None)
    assert (await friend.ask("next", match=match, round=2))["reason"] == "private_dictionary"


async def test_two_files_of_one_name_are_kept_apart(wire, home, owner):
    await asyncio.to_thread(play, home, "b", ["dingo"], "teacher")
    other = await wire.hello(home, token=await asyncio.to_thread(play, home, "c", ["emu"], "other"))
    assert (await owner.get("/v1/dictionaries/file-week3"))["answers"] == sorted(WEEK3)
    assert (await owner.get("/v1/dictionaries/file-week3-2"))["answers"] == ["dingo"]
    assert (await other.get("/v1/dictionaries/file-week3"))["answers"] == ["emu"]


@pytest.mark.slow
async def test_its_owners_bot_can_race_on_it_and_a_friends_is_told_why_not(home, owner, tmp_path):
    for folder, status in ((home.folder, 0), (tmp_path, 1)):
        settings = {"mode": "race", "dictionary": "file-week3", "countdown": 0, "clock": 2}
        game = (await owner.do("create", settings=settings))["id"]
        await owner.do("ready", game)
        link = f"{home.url}/g/{game}"
        done = await asyncio.to_thread(
            wordrace, "bot", "frequency", "--games", 1, "--join", link, home=folder
        )
        assert (done.returncode, "one player's own" in done.stderr) == (status, bool(status))


async def test_no_route_gives_the_words_of_a_match_or_a_challenge(wire, home, owner, friend):
    match = await open_match(owner, friend, words=WEEK3)
    challenge = (await owner.post("/v1/challenges", 201, word="wombat"))["id"]
    games = [(await owner.do("next", match=match, round=1))["game"]]
    games.append((await friend.post(f"/v1/challenges/{challenge}/play", 201))["id"])
    found = await answers(friend, games=games, matches=[match], challenges=[challenge], leagues=[])
    assert [path for path, answer in found.items() if any(w in answer.text for w in WEEK3)] == []
    usual = await friend.get("/v1/dictionaries/en?length=6")
    for game in games:
        hash = (await friend.get(f"/v1/games/{game}"))["dictionary_hash"]
        given = await friend.get(f"/v1/dictionaries/en?hash={hash}")
        assert (given["answers"], given["guesses"]) == (usual["answers"], usual["guesses"])
