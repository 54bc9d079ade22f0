"""What a release has stored opens whole today, and its games go on."""

import secrets

import pytest

from tests.compatibility.answers import answers, assert_kept
from tests.compatibility.versions import TODAY
from tests.support.long_run import long_only
from tests.support.programs import need
from tests.support.searching import showing
from tests.support.waiting import eventually
from tests.support.wire import finished, start_race


@pytest.fixture
def storage(request, tmp_path):
    """Gives the settings of a new, empty place for data."""

    def place(kind):
        name = secrets.token_hex(4)
        if kind == "url":
            return {"redis_url": request.getfixturevalue("redis_url"), "key_prefix": f"{name}:"}
        if kind == "redis":
            need("redis-server", "valkey-server")
        (folder := tmp_path / name).mkdir()
        (folder / "kind").write_text(kind)
        return {"data_dir": folder}

    return place


@pytest.mark.parametrize(
    ("kind", "restored_into"),
    [
        ("url", None),
        ("redis", None),
        ("embedded", None),
        ("embedded", "url"),
        long_only("url", "embedded"),
    ],
    ids=["own Redis", "private Redis", "embedded", "backup into Redis", "backup into embedded"],
)
async def test_data_opens_whole_and_play_goes_on(
    release, serve, storage, wire, word_file, tmp_path, kind, restored_into
):
    where, file = storage(kind), tmp_path / "backup.jsonl"
    old = serve(release, **where)
    tour = release.script("tour.py", old.url, home=tmp_path)
    before = answers(old, tour)
    cy, di = await wire.hello(old, "Cy"), await wire.hello(old, "Di")
    abandoned = await start_race(cy, di, clock=3)
    duel = (await di.do("create", settings={"mode": "race", "dictionary": "de"}))["id"]
    await di.do("add_bot", duel, bot="frequency")
    await di.do("start", duel)
    old.stop()
    if restored_into:
        release.run("backup", file, home=tmp_path, **where)
        TODAY.run("restore", file, home=tmp_path, **(where := storage(restored_into)))

    # With another list under its name, the games' own can come only from the data.
    word_file.write_text("vögel\n", encoding="utf-8")
    new = serve(TODAY, **where)
    assert_kept(before, answers(new, tour))
    await ends_unwatched(await wire.hello(new, token=cy.token), abandoned)
    di = await wire.hello(new, token=di.token)
    await eventually(lambda: house_bot_has_solved(di, duel), what="the house bot to play")

    # Nor is anything lost when today's code saves it in its turn.
    new.stop()
    TODAY.run("backup", file, home=tmp_path, **where)
    TODAY.run("restore", file, "--force", home=tmp_path, **where)
    assert_kept(before, answers(new.start(), tour))
    await goes_on(wire, new, tour)


async def test_old_challenges_are_listed_and_old_games_lose_a_deleted_name(
    release, serve, own_redis, wire
):
    old = serve(release, **own_redis)
    early, late, bob = [await wire.hello(old, name) for name in ("Zeb Early", "Zeb Late", "Bob")]
    race = await start_race(early, late, bob)
    for player in (early, late, bob):
        await player.do("guess", race, word="crane")
    made = [(await p.post("/v1/challenges", 201, game=race))["id"] for p in (early, late, bob)]
    attempt = (await late.post(f"/v1/challenges/{made[2]}/play", 201))["id"]
    await early.http.delete("/v1/me")
    old.stop()

    new = serve(TODAY, **own_redis)
    late, bob = [await wire.hello(new, token=player.token) for player in (late, bob)]
    listed = await bob.get("/v1/me/challenges")
    assert [(one["id"], one["attempt_count"]) for one in listed] == [(made[2], 1)]
    ids = {"games": [race, attempt], "challenges": made, "matches": [], "leagues": []}
    assert len(await showing("Zeb Late", bob, **ids)) == 6
    await late.http.delete("/v1/me")
    assert await showing("Zeb ", bob, **ids) == set()


async def ends_unwatched(player, game):
    """The history is asked, because a look at the game itself would apply its clock."""

    async def history():
        return [
            (past["id"], past["status"]) for past in (await player.get("/v1/me/games"))["games"]
        ]

    assert await eventually(history, what="the race's clock") == [(game, "failed")]


async def house_bot_has_solved(player, game):
    return (await player.get(f"/v1/games/{game}"))["players"][1]["status"] == "solved"


async def goes_on(wire, server, tour):
    games = tour["games"]
    ada, zoe, bot = [
        await wire.hello(server, token=tour["tokens"][n]) for n in ("ada", "zoe", "bot")
    ]
    unfinished = ["open solo", "open german", "practice", "rematch", "open race", "lobby"]
    assert ada.welcome["games"] == [games[name] for name in unfinished]
    assert (await ada.post("/v1/sessions", 201, code=tour["recovery"]))["id"] == ada.id

    race, before = games["open race"], await zoe.get("/v1/me/stats")
    await ada.do("guess", race, word="slate", row=1)
    await zoe.do("guess", race, word="crane", row=2)
    await ada.do("resign", race)
    end = await zoe.pushed(lambda view: view["id"] == race and finished(view))
    boards = [[row["word"] for row in player["rows"]] for player in end["players"]]
    assert (end["winner"], boards) == (zoe.id, [["slate"], ["trace", "crane"]])

    async def counted():
        return (await zoe.get("/v1/me/games"))["games"][0]["id"] == race

    await eventually(counted)
    assert (await zoe.get("/v1/me/stats"))["rating"] == before["rating"]

    for player, name, word in [
        (ada, "open solo", "planet"),
        (ada, "open german", "größe"),
        (bot, "open attempt", "slate"),
    ]:
        assert (await player.do("guess", games[name], word=word, row=2))["winner"] == player.id
    attempts = (await zoe.get(f"/v1/challenges/{tour['challenge']}"))["attempts"]
    assert {(a["id"], a["status"]) for a in attempts} == {(ada.id, "solved"), (bot.id, "solved")}

    resumed = await zoe.post("/v1/games", 200, mode="daily", date="2022-01-01")
    assert resumed["id"] == games["open daily"]
    daily = await bot.post("/v1/games", 201, mode="daily", number=100)
    assert (await bot.do("resign", daily["id"]))["answer"] == tour["word_100"]

    await zoe.do("join", games["lobby"])
    assert (await ada.do("start", games["lobby"]))["status"] == "playing"
    assert (await zoe.do("rematch", games["race"]))["id"] == games["rematch"]
