import asyncio
import hashlib
import re

from tests.support.waiting import eventually
from tests.support.wire import finished, start_race
from wordrace_server.live.pacing import INTERVAL


def rows(view, seat):
    return [(row["word"], row["marks"]) for row in view["players"][seat]["rows"]]


async def test_a_race_across_nodes_to_a_rematch(ada, bob, stranger):
    created = await ada.do("create", settings={"mode": "race", "word": "crane", "countdown": 1})
    game = created["id"]
    assert (created["you"], created["host"], created["chosen_word"]) == (ada.id, ada.id, True)
    assert "crane" not in str(created)
    await ada.do("ready", game)
    await bob.do("join", game.lower())
    await stranger.do("watch", game)
    assert (await bob.do("ready", game))["status"] == "countdown"
    for peer in (ada, bob):
        await peer.pushed(lambda view: view["status"] == "playing")

    assert rows(await ada.do("guess", game, word="TRACE", row=1), 0) == [("trace", "BGGYG")]
    for peer in (bob, stranger):
        assert rows(await peer.pushed(lambda view: rows(view, 0)), 0) == [(None, "BGGYG")]
    ahead = await bob.do("guess", game, word="crane")
    assert (ahead["status"], ahead["winner"], ahead["answer"]) == ("playing", bob.id, None)
    await ada.do("guess", game, word="crane")
    final = await stranger.pushed(finished)
    assert (final["you"], [player["place"] for player in final["players"]]) == (None, [2, 1])
    assert rows(final, 0) == [("trace", "BGGYG"), ("crane", "GGGGG")]
    assert hashlib.sha256(f"{final['salt']}:crane".encode()).hexdigest() == created["commitment"]

    mine, theirs = await asyncio.gather(
        ada.do("rematch", game), bob.post(f"/v1/games/{game}/rematch")
    )
    assert mine["id"] == theirs["id"] == (await stranger.pushed(lambda v: v["rematch"]))["rematch"]
    assert (mine["status"], mine["chosen_word"], mine["round"]) == ("lobby", False, 2)
    assert [(p["ready"], p["wins"]) for p in mine["players"]] == [(False, 0), (False, 1)]


async def test_a_solo_game_over_rest(wire, nodes):
    one, other = [await wire.hello(node) for node in nodes]
    player = await one.post("/v1/players", 201, name="Zoë", bot=True)
    for peer in (one, other):
        peer.http.headers["Authorization"] = f"Bearer {player['token']}"
    assert await other.get("/v1/me") == {"id": player["id"], "name": "Zoë", "bot": True}
    game = (await one.post("/v1/games", 201, length=6, word="banana", max_guesses=3))["id"]
    path = f"/v1/games/{game}/guesses"
    for row, peer in enumerate((other, one, other), 1):  # each node's cached copy is stale in turn
        view = await peer.post(path, word="cabana", row=row)
    assert (view["status"], view["winner"], view["answer"]) == ("finished", None, "banana")
    assert (await one.post(path, word="cabana", row=3))["version"] == view["version"]
    assert (await one.post(path, 409, word="banana"))["code"] == "board_closed"


async def test_fifty_guesses_for_one_row_fill_exactly_one(wire, nodes, ada):
    words = (await ada.get("/v1/dictionaries/en"))["answers"][:50]
    game = (await ada.do("create", settings={"word": "zebra"}))["id"]
    sockets = [await wire.hello(nodes[n % 2], token=ada.token) for n in range(50)]
    asks = (
        peer.ask("guess", game=game, word=w, row=1) for peer, w in zip(sockets, words, strict=True)
    )
    replies = await asyncio.gather(*asks)
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok"] + ["wrong_row"] * 49
    (accepted,) = (w for w, reply in zip(words, replies, strict=True) if reply["type"] == "game")
    assert [word for word, _ in rows(await ada.get(f"/v1/games/{game}"), 0)] == [accepted]


async def test_simultaneous_solves_give_one_winner(ada, bob):
    for _ in range(15):
        game = await start_race(ada, bob)
        views = await asyncio.gather(*(peer.do("guess", game, word="crane") for peer in (ada, bob)))
        final = await ada.get(f"/v1/games/{game}")
        assert sorted(player["place"] for player in final["players"]) == [1, 2]
        assert views[0]["winner"] == views[1]["winner"] == final["winner"]
        assert final["winner"] in (ada.id, bob.id)


async def test_a_big_race_stays_in_order_and_lists_its_leaders(wire, nodes, ada):
    players = [ada] + [await wire.hello(nodes[n % 2], f"P{n}") for n in range(39)]
    game = await start_race(*players)

    async def play(peer):
        for word in ("slate", "trace"):
            view = await peer.do("guess", game, word=word)
            assert view["player_count"] == 40
            assert len(view["players"]) in (10, 11)
            assert peer.id in [player["id"] for player in view["players"]]

    await asyncio.gather(*map(play, players))
    everyone = (await ada.get(f"/v1/games/{game}"))["players"]
    assert len({row["ms"] for player in everyone for row in player["rows"]}) == 80
    await asyncio.gather(*(peer.do("resign", game) for peer in players[1:]))
    await ada.do("guess", game, word="crane")
    for peer in players[1:]:
        versions = []
        final = await peer.pushed(lambda v, seen=versions: seen.append(v["version"]) or finished(v))
        assert len(final["players"]) == 40
        assert versions == sorted(versions)


async def test_a_guess_is_pushed_only_to_those_who_are_shown_its_board(wire, nodes, ada):
    players = [ada] + [await wire.hello(nodes[n % 2], f"P{n}") for n in range(13)]
    game, last = await start_race(*players), players[-1]
    second_screen = await wire.hello(nodes[0], token=last.token)
    await second_screen.do("watch", game)
    for peer in players[:10]:
        await peer.do("guess", game, word="crank")
    await ada.do("watch", game)
    ada.pushes.clear()

    version = (await last.do("guess", game, word="light"))["version"]
    own = await second_screen.pushed(lambda view: view["version"] == version)
    assert rows(own, -1) == [("light", "BBBBB")]
    await asyncio.sleep(2 * INTERVAL)  # the chance for a push that should not come
    await players[1].do("guess", game, word="crane")
    assert (await ada.pushed(lambda view: view["version"] >= version))["winner"] == players[1].id


async def test_guesses_that_share_a_commit_are_each_judged_alone_and_counted(wire, nodes):
    async def counted():
        text = (await players[0].http.get("/metrics")).text
        return float(re.search(r"^wordrace_guesses_total (.+)", text, re.M)[1])

    players = [await wire.hello(nodes[0], f"P{n}") for n in range(12)]
    game, before = await start_race(*players), await counted()
    await players[0].do("guess", game, word="light")
    words = ["slate", "zzzzz", "crane", "cat"] * 3
    asked = (p.ask("guess", game=game, word=w) for p, w in zip(players, words, strict=True))
    replies = await asyncio.gather(*asked)
    assert [r.get("code") for r in replies] == [None, "not_in_word_list", None, "wrong_length"] * 3
    own = [rows(replies[seat]["game"], seat)[-1] for seat in range(0, 12, 2)]
    assert own == [("slate", "BBGBG"), ("crane", "GGGGG")] * 3
    assert await counted() - before == 7


async def test_the_clock_ends_a_race_that_nobody_touches(ada, bob):
    await start_race(ada, bob, clock=1)
    for peer in (ada, bob):
        assert [p["status"] for p in (await peer.pushed(finished))["players"]] == ["failed"] * 2


async def test_presence_follows_the_last_socket(wire, nodes, ada, bob):
    game = await start_race(ada, bob)
    second = await wire.hello(nodes[0], token=bob.token)
    assert second.welcome["games"] == [game]
    await second.do("watch", game)
    await bob.socket.close()
    await second.do("guess", game, word="slate")
    assert (await ada.pushed(lambda view: rows(view, 1)))["players"][1]["online"]
    await second.socket.close()
    gone = await ada.pushed(lambda view: not view["players"][1]["online"])
    assert (gone["players"][0]["online"], gone["players"][1]["status"]) == (True, "playing")


async def test_unwatch_stops_pushes(ada, bob, stranger):
    game, other = await start_race(ada, bob), await start_race(ada, bob)
    for id in (game, other):
        await stranger.do("watch", id)
    assert (await stranger.ask("unwatch", game=game))["type"] == "ok"
    for id in (game, other):
        await bob.do("guess", id, word="slate")
    assert (await stranger.pushed(lambda view: rows(view, 1)))["id"] == other


async def test_a_freed_seat_is_no_open_game(wire, nodes, ada, bob):
    game = (await ada.do("create", settings={"mode": "race"}))["id"]
    await bob.do("join", game)
    await ada.post(f"/v1/games/{game}/kick", player=bob.id)
    await bob.pushed(lambda view: view["you"] is None)
    assert (await ada.do("resign", game))["status"] == "cancelled"
    for peer in (ada, bob):
        assert (await wire.hello(nodes[0], token=peer.token)).welcome["games"] == []


async def test_an_early_rematch_gets_the_score_when_the_race_ends(ada, bob):
    game = await start_race(ada, bob, win="fewest")
    for word in ("slate", "crane"):
        await ada.do("guess", game, word=word)
    following = (await ada.do("rematch", game))["id"]
    await bob.do("guess", game, word="crane")
    await ada.pushed(lambda view: view["id"] == following and view["players"][1]["wins"] == 1)


async def test_a_house_bot_plays_without_any_socket_and_is_reviewed(ada, stranger):
    settings = {"mode": "race", "countdown": 0, "difficulty": "ultra", "max_guesses": 20}
    path = "/v1/games/" + (await ada.post("/v1/games", 201, **settings))["id"]
    seated = await ada.post(f"{path}/bots", bot="frequency")
    assert [(p["bot"], p["ready"], p["online"]) for p in seated["players"]][1] == (True, True, True)
    await ada.post(f"{path}/ready")
    assert (await ada.get(f"{path}/review", 409))["code"] == "not_finished"
    await ada.post(f"{path}/resign")

    async def over():
        return finished(view := await ada.get(path)) and view

    final = await eventually(over)
    assert final["players"][1]["status"] == "solved"
    review = (await stranger.get(f"{path}/review"))["players"]
    assert review[0]["rows"] == []
    assert [(row["word"], row["marks"]) for row in review[1]["rows"]] == rows(final, 1)
    assert review[1]["rows"][0]["before"] == len((await ada.get("/v1/dictionaries/en"))["answers"])
    assert (await stranger.get(f"{path}/replay"))["game"]["answer"] == final["answer"]
