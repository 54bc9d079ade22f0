import asyncio

import pytest

from tests.support.waiting import eventually
from tests.support.wire import finished, start_race
from wordrace.rules.days import puzzle_date


async def daily(peer, status=201, **settings):
    return await peer.post("/v1/games", status, mode="daily", **settings)


@pytest.fixture
async def word(wire, nodes):
    """Today's, learnt by a player who gives up."""
    scout = await wire.hello(nodes[0], "Scout")
    return (await scout.do("resign", (await daily(scout))["id"]))["answer"]


async def test_a_day_has_one_word_and_each_player_one_game(wire, nodes, ada, bob):
    elsewhere = await wire.hello(nodes[1], token=ada.token)
    asks = (
        p.do("create", settings={"mode": "daily", "number": 1000}) for p in (ada, elsewhere, bob)
    )
    first, again, other = await asyncio.gather(*asks)
    assert first["id"] == again["id"] != other["id"]
    assert (first["settings"]["number"], first["settings"]["date"]) == (1000, "2024-03-15")
    answer = (await ada.do("resign", first["id"]))["answer"]
    assert finished(await bob.do("guess", other["id"], word=answer))
    assert (await daily(ada, 200, date="2024-03-15"))["id"] == first["id"]
    assert (await daily(ada, 200, number=1000, date="2022-01-01"))["id"] == first["id"]
    today = (await ada.get("/v1/info"))["today"]["number"]
    assert (await daily(ada, 400, number=today + 2))["code"] == "bad_request"
    assert await ada.refused("rematch", first["id"]) == "bad_request"
    stats = await bob.get("/v1/me/stats")
    assert (stats["played"], stats["won"], stats["best_streak"]) == (1, 1, 0)


async def test_nothing_shows_todays_word_to_somebody_who_has_not_finished(ada, bob, stranger, word):
    game = (await daily(ada))["id"]
    await bob.do("watch", game)
    await ada.do("guess", game, word=word)
    await ada.get("/v1/me/stats")
    seen = [await bob.pushed(finished), await daily(bob, number=7), await daily(bob)]
    await bob.do("resign", seen[1]["id"])
    for peer in (bob, stranger):
        seen += [await peer.do("watch", game), await peer.get(f"/v1/games/{game}")]
        seen += [await peer.get(f"/v1/games/{game}/{part}", 403) for part in ("review", "replay")]
        seen += [await peer.get(f"/v1/{p}") for p in ("info", "leaderboards/daily", "dictionaries")]
    seen += [await bob.post("/v1/challenges", 403, game=game)]
    seen += [await bob.get(f"/v1/me/{part}") for part in ("games", "days", "stats")]
    assert f": '{word}'" not in str(seen)
    assert seen[0]["salt"] is None

    await bob.do("resign", seen[2]["id"])
    assert (await bob.do("watch", game))["answer"] == word
    assert (await bob.get(f"/v1/games/{game}/replay"))["game"]["players"][0]["rows"][0][
        "word"
    ] == word
    assert (await bob.post("/v1/challenges", 201, game=game))["answer"] == word


@pytest.mark.parametrize("everything", [False, True])
async def test_a_puzzle_that_was_reset_is_practice(ada, word, everything):
    async def on_the_board():
        return ada.id in str(await ada.get("/v1/leaderboards/daily"))

    await ada.do(
        "guess", (await ada.do("create", settings={"dictionary": "one"}))["id"], word="crane"
    )
    first = await ada.do("guess", (await daily(ada))["id"], word=word)
    stats = await ada.get("/v1/me/stats")
    assert (stats["played"], stats["current_streak"], await on_the_board()) == (2, 1, True)

    which = {"all": True} if everything else {"number": first["settings"]["number"]}
    cleared = await ada.post("/v1/me/reset", **which)
    left = 0 if everything else 1
    assert (cleared["played"], cleared["distribution"]["1"], cleared["best_streak"]) == (
        left,
        left,
        0,
    )
    assert len((await ada.get("/v1/me/games"))["games"]) == left
    again = await ada.do("guess", (await daily(ada))["id"], word=word)
    assert (again["practice"], again["id"] == first["id"]) == (True, False)
    assert await ada.get("/v1/me/stats") == cleared
    assert not await on_the_board()


async def test_the_view_and_the_history_tell_practice_and_the_archive_apart(ada):
    async def given_up(**which):
        view = await ada.do("resign", (await daily(ada, **which))["id"])
        listed = {game["id"]: game for game in (await ada.get("/v1/me/games"))["games"]}
        return {(each["practice"], each.get("late", False)) for each in (view, listed[view["id"]])}

    assert await given_up() == {(False, False)}
    assert await given_up(number=7) == {(False, True)}
    await ada.post("/v1/me/reset", all=True)
    assert await given_up() == {(True, False)}


async def test_resetting_an_unfinished_puzzle_gives_no_second_try(ada, word):
    game = await daily(ada)
    await ada.post("/v1/me/reset", date=game["settings"]["date"])
    assert await ada.refused("guess", game["id"], word=word) == "board_closed"
    assert (await daily(ada))["practice"]
    assert (await ada.get("/v1/me/stats"))["played"] == 0
    assert (await ada.post("/v1/me/reset", 400))["code"] == "bad_request"


async def test_results_outlive_their_games(wire, start_server, own_redis, tmp_path):
    (tmp_path / "order.txt").write_text("slate\nqwxyz\ncrane\n")
    start = puzzle_date(100).isoformat()
    server = start_server(
        game_days=2 / 86400, daily_order=tmp_path / "order.txt", daily_start=start, **own_redis
    )
    ada, bob = await wire.hello(server, "Ada"), await wire.hello(server, "Bob")
    await ada.do("resign", race := await start_race(ada, bob))
    await bob.do("resign", race)
    game = (await daily(ada, number=101))["id"]
    await ada.do("guess", game, word="slate")
    final = await ada.do("guess", game, word="qwxyz")

    async def expired():
        return (await ada.http.get(f"/v1/games/{game}")).status_code == 404

    await eventually(expired)
    await ada.get(f"/v1/games/{race}", 404)
    assert (await ada.get("/v1/me/games"))["games"] == []
    assert (await ada.get("/v1/me/stats"))["distribution"]["2"] == 1
    revived = await daily(ada, 200, number=101)
    for field in ("id", "status", "answer", "commitment", "starts_at"):
        assert revived[field] == final[field]
    assert revived["players"][0]["rows"] == final["players"][0]["rows"]

    server.stop()
    (tmp_path / "order.txt").write_text("zebra\nzesty\nzonal\n")
    bob = await wire.hello(server.start(), token=bob.token)
    answers = [
        (await bob.do("resign", (await daily(bob, number=n))["id"]))["answer"] for n in (101, 102)
    ]
    assert answers == ["qwxyz", "zonal"]


async def test_a_hosts_order_begins_today_and_the_archive_does_not_tell_it(
    wire, start_server, own_redis, tmp_path
):
    (tmp_path / "order.txt").write_text("crane\nslate\n")
    (tmp_path / "few.txt").write_text("crane\nslate\nzebra\n")
    few = {"dictionary": f"few={tmp_path / 'few.txt'}", "daily_dictionary": "few"}
    ada = await wire.hello(start_server(daily_order=tmp_path / "order.txt", **few | own_redis), "A")
    today = (await ada.get("/v1/info"))["today"]["number"]
    games = [await daily(ada, number=today - back) for back in range(4)]
    answers = [(await ada.do("resign", game["id"]))["answer"] for game in games]
    assert (answers[0], sorted(answers[1:])) == ("crane", ["crane", "slate", "zebra"])


async def test_a_watcher_who_has_finished_meanwhile_sees_the_end(ada, bob, word):
    game = (await daily(ada))["id"]
    await bob.do("watch", game)
    await bob.post(f"/v1/games/{(await daily(bob))['id']}/resign")
    await ada.do("resign", game)
    assert (await bob.pushed(lambda view: view["answer"]))["answer"] == word


async def test_the_routes_take_a_dictionary(ada):
    game = await daily(ada, dictionary="one")
    await ada.do("guess", game["id"], word="crane")
    assert (await ada.get("/v1/info"))["daily_dictionary"] == "en"
    assert game["settings"]["series"] == (await ada.get("/v1/me/games"))["games"][0]["series"]
    for query, played in (("", 0), ("?dictionary=en", 0), ("?dictionary=one", 1)):
        assert (await ada.get(f"/v1/me/stats{query}"))["current_streak"] == played
        assert len(await ada.get(f"/v1/me/days{query}")) == played
        assert bool((await ada.get(f"/v1/leaderboards/daily{query}"))["you"]) == played
    for path in ("me/stats", "me/days", "leaderboards/daily"):
        assert "one" in (await ada.get(f"/v1/{path}?dictionary=fr-CA", 400))["params"]["names"]
    await ada.post("/v1/me/reset?dictionary=", 400, all=True)
    assert (await ada.post("/v1/me/reset?dictionary=one", all=True))["played"] == 0
