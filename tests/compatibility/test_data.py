"""What a release has stored opens whole today, and its games go on."""

import pytest

from tests.compatibility.answers import answers, assert_kept, replies
from tests.compatibility.versions import TODAY
from tests.support.long_run import long_only
from tests.support.searching import showing
from tests.support.waiting import eventually
from tests.support.wire import finished, open_match, play_round, start_race, table

LESSON = {"words": ["brave", "stone"], "settings": {"countdown": 0, "host_plays": False}}

everywhere = pytest.mark.parametrize(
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


@everywhere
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
    release.run("backup", file, home=tmp_path, **where)
    if restored_into:
        TODAY.run("restore", file, home=tmp_path, **(where := storage(restored_into)))

    # With another list under its name, the games' own can come only from the data.
    word_file.write_text("vögel\n", encoding="utf-8")
    new = serve(TODAY, **where)
    assert_kept(before, answers(new, tour))
    await ends_unwatched(await wire.hello(new, token=cy.token), abandoned)
    di = await wire.hello(new, token=di.token)
    await eventually(lambda: house_bot_has_solved(di, duel), what="the house bot to play")

    # Nor is anything lost when today's code saves it in its turn, over the release's backup.
    new.stop()
    TODAY.run("backup", file, home=tmp_path, **where)
    TODAY.run("restore", file, "--force", home=tmp_path, **where)
    assert_kept(before, answers(new.start(), tour))
    await goes_on(wire, new, tour)


@everywhere
async def test_matches_leagues_and_other_dailies_open_whole_and_go_on(
    last_release, serve, storage, wire, tmp_path, kind, restored_into
):
    where, file = storage(kind), tmp_path / "backup.jsonl"
    old = serve(last_release, **where)
    people = ada, bob, teacher = [await wire.hello(old, n) for n in ("Ada", "Zoë", "Mr Li")]
    evening = await open_match(ada, bob, words=["crane", "planet", "größe", "slate"])
    await play_round(evening, 1, ada, "crane", ada, bob)
    half_played = (await play_round(evening, 2, ada, "planet", bob))["game"]
    lesson = (await teacher.post("/v1/matches", 201, **LESSON))["id"]
    for pupil in (ada, bob):
        await pupil.post(f"/v1/matches/{lesson}/join")
    for number, word in enumerate(LESSON["words"], 1):
        last_round = (await play_round(lesson, number, teacher, word, bob, ada))["game"]
    leagues = [
        (await ada.post("/v1/leagues", 201, name="Home", **of))["id"]
        for of in ({}, {"dictionary": "fr"})
    ]
    words = {}
    for league, dictionary in zip(leagues, ("en", "fr"), strict=True):
        await bob.post(f"/v1/leagues/{league}/join")
        words[dictionary] = await daily_word(bob, dictionary)
        daily = await ada.post("/v1/games", 201, mode="daily", dictionary=dictionary)
        await ada.post(f"/v1/games/{daily['id']}/guesses", word=words[dictionary])
    challenge = (await ada.post("/v1/challenges", 201, game=daily["id"]))["id"]
    await teacher.post(f"/v1/challenges/{challenge}/play", 201)
    own = ["stats", "days", "games", "matches", "leagues", "challenges"]
    own += ["stats?dictionary=fr", "days?dictionary=fr"]
    asked = {peer.token: [f"/v1/me/{part}" for part in own] for peer in people}
    asked[ada.token] += [f"/v1/matches/{evening}/{part}" for part in ("results", "words")]
    asked[ada.token] += [f"/v1/challenges/{challenge}", *(f"/v1/leagues/{id}" for id in leagues)]
    asked[teacher.token] += [f"/v1/matches/{lesson}/results", f"/v1/games/{last_round}/replay"]
    asked[teacher.token] += ["/v1/leaderboards/daily?dictionary=fr"]
    for peer in people:
        await peer.socket.close()
    # A new process has seen no socket, so nobody is online in its answers either.
    old.stop()
    before = replies(old.start(), asked)
    assert not [question for question, reply in before.items() if isinstance(reply, str)]
    assert (await (await wire.hello(old, "Waiting")).ask("queue"))["type"] == "ok"
    # The embedded store of that release saves only now and then.
    old.kill() if kind == "url" else old.stop()
    if restored_into:
        last_release.run("backup", file, home=tmp_path, **where)
        TODAY.run("restore", file, home=tmp_path, **(where := storage(restored_into)))

    new = serve(TODAY, **where)
    assert_kept(before, replies(new, asked))
    ada, bob, teacher = [await wire.hello(new, token=peer.token) for peer in people]
    await ada.do("guess", half_played, word="planet")
    await play_round(evening, 3, ada, "größe", ada, bob)
    end = await play_round(evening, 4, ada, "slate", ada, bob)
    assert (end["status"], table(end)) == ("finished", {"Ada": 7, "Zoë": 5})
    assert {name: await daily_word(teacher, name) for name in words} == words
    for peer in (ada, bob):
        await peer.ask("queue")
    hers, his = [await peer.pushed(lambda view: view["rated"]) for peer in (ada, bob)]
    assert hers["id"] == his["id"]


async def daily_word(player, dictionary):
    game = await player.post("/v1/games", 201, mode="daily", dictionary=dictionary)
    return (await player.post(f"/v1/games/{game['id']}/resign"))["answer"]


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
    shown = await showing("Zeb Late", bob, **ids)
    assert {f"/v1/games/{race}", f"/v1/games/{attempt}", f"/v1/challenges/{made[1]}"} <= shown
    assert {f"/v1/challenges/{made[2]}{part}" for part in ("", "/results")} <= shown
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
