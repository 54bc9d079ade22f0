"""A released client plays on today's server, and today's client on a released server."""

import pytest

BOT = "def guess(turn):\n    return turn.candidates[0]\n"


@pytest.fixture
def client(pairing):
    return pairing[0]


@pytest.fixture
def server(pairing, serve):
    return serve(pairing[1])


@pytest.fixture
async def ada(wire, server):
    return await wire.hello(server, "Ada")


@pytest.fixture
async def race(ada):
    """Its word is `crane`, and it begins as soon as a rival is ready."""
    view = await ada.do("create", settings={"mode": "race", "word": "crane", "countdown": 0})
    await ada.do("ready", view["id"])
    return view["id"]


def rival(view):
    return view["players"][-1]


def test_the_sdk_plays_one_of_everything(client, server, tmp_path):
    assert "rated" in client.script("tour.py", server.url, home=tmp_path)["games"]


async def test_a_bot_races(client, server, ada, race, tmp_path):
    (file := tmp_path / "mybot.py").write_text(BOT)
    options = ["--join", f"{server.url}/g/{race}", "--pace", 0, "--games", 1]
    with client.running("bot", file, *options, home=tmp_path) as bot:
        await ada.pushed(lambda view: rival(view)["status"] == "solved")
        end = await ada.do("resign", race)
        output, _ = bot.communicate(timeout=60)
    assert bot.returncode == 0, output
    assert "CRANE  solved" in output and "Won" in output
    assert (end["winner"], rival(end)["bot"]) == (rival(end)["id"], True)


async def test_a_person_joins_a_race(client, server, ada, race, tmp_path):
    link = f"{server.url}/g/{race}"
    with client.running("join", link, "--plain", "--name", "Bob", home=tmp_path) as bob:
        print("zzzzz", "trace", sep="\n", file=bob.stdin, flush=True)
        await ada.pushed(lambda view: rival(view)["rows"])
        await ada.do("guess", race, word="slate")
        await ada.do("resign", race)
        output, _ = bob.communicate("crane\n", timeout=60)
    assert bob.returncode == 0, output
    for part in ("ZZZZZ: Not in the word list", "TRACE: T absent", "You win", "word was CRANE"):
        assert part in output
    end = await ada.get(f"/v1/games/{race}")
    assert [row["word"] for row in rival(end)["rows"]] == ["trace", "crane"]
