"""Homework, through real routes on two nodes."""

import asyncio
import time

import pytest

from tests.support.restoring import restore
from tests.support.searching import showing
from wordrace.protocol import ChallengeChanges, Guess, NewChallenge
from wordrace.refusals import BoardClosed
from wordrace.rules.timing import BOARD_IDLE_MS
from wordrace_server.store import backup

WORDS = [{"word": "heron", "clue": "a tall bird"}, {"word": "planet", "clue": "Mars"}, "otter"]


async def homework(teacher, **fields):
    made = await teacher.post("/v1/challenges", 201, **{"words": WORDS, "title": "Week 3"} | fields)
    return made["id"], f"/v1/challenges/{made['id']}"


async def play(pupil, path, *guesses, **body):
    view = await pupil.post(f"{path}/play", 201, **body)
    for word in guesses:
        route, body = ("resign", {}) if word == "-" else ("guesses", {"word": word})
        view = await pupil.post(f"/v1/games/{view['id']}/{route}", **body)
    return view


async def test_a_pupil_goes_through_it_at_their_own_pace(ada, bob):
    id, path = await homework(ada)
    first = await play(bob, path, "slate")
    assert (first["round"], first["word_count"], first["clue"]) == (1, 3, "a tall bird")
    assert (await bob.post(f"{path}/play"))["id"] == first["id"]
    await bob.do("guess", first["id"], word="heron")
    second = await play(bob, path, "-")
    assert (second["round"], second["settings"]["length"]) == (2, 6)
    assert [(one["id"], one["done"]) for one in await bob.get("/v1/me/homework")] == [(id, 2)]
    last = await play(bob, path, "otter")
    assert (await bob.post(f"{path}/play"))["id"] == last["id"]

    his, hers = await bob.get(path), await ada.get(path)
    assert [(one["word"], one["clue"], one["status"], one["guesses"]) for one in his["tries"]] == [
        ("heron", "a tall bird", "solved", 2),
        ("planet", "Mars", "resigned", 0),
        ("otter", None, "solved", 1),
    ]
    assert (his["pupils"], his["words"], his["attempts"]) == (None, None, None)
    assert hers["pupils"] == [{"id": bob.id, "name": "Bob", "bot": False, "done": 3, "solved": 2}]
    results = await ada.get(f"{path}/results")
    assert [(r["word"], r["players"][0]["points"]) for r in results["rounds"]] == [
        ("heron", 1),
        ("planet", 0),
        ("otter", 1),
    ]
    await bob.get(f"{path}/results", 403)
    await bob.get(f"{path}/results?boards=false", 403)
    without_boards = results | {"rounds": [one | {"players": []} for one in results["rounds"]]}
    assert await ada.get(f"{path}/results?boards=false") == without_boards


@pytest.mark.parametrize("clues", ["during", "after"])
async def test_no_route_shows_a_word_or_clue_to_come_or_another_pupils_work(
    wire, nodes, ada, bob, stranger, clues
):
    id, path = await homework(ada, clues=clues)
    cy = await wire.hello(nodes[0], "Cy")
    games = [(await play(cy, path, *words))["id"] for words in (["mouse", "heron"], ["planet"])]
    games.append((await play(bob, path, "heron"))["id"])
    open = await play(bob, path)
    assert open.get("clue") == ("Mars" if clues == "during" else None)
    ids = {"games": games, "challenges": [id], "matches": [], "leagues": []}
    for text in ("planet", "Mars", "otter", "mouse"):
        assert await showing(text, bob, **ids) == set(), text
    ids["games"].append(open["id"])
    for text in ("heron", "tall bird", "Mars"):
        assert await showing(text, stranger, **ids) == set(), text


async def test_two_tabs_begin_one_word_and_each_word_comes_once(wire, nodes, ada, bob):
    words = ["heron", "otter", "house", "mouse", "plant", "grape", "lemon", "trace"]
    _, path = await homework(ada, words=words, shuffle=True)
    tabs, seen = [bob, await wire.hello(nodes[0], token=bob.token)], []
    for _ in words:
        replies = await asyncio.gather(*(tab.http.post(f"{path}/play") for tab in tabs))
        (game,) = {reply.json()["id"] for reply in replies}
        seen.append((await bob.post(f"/v1/games/{game}/resign"))["answer"])
    assert sorted(seen) == sorted(words)


async def test_names_are_its_own_and_told_apart(wire, nodes, ada, bob):
    _, path = await homework(ada)
    cy, dee = [await wire.hello(nodes[0], name) for name in ("Cy", "bob")]
    await play(bob, path)
    assert (await play(cy, path, name="Cyrus"))["players"][0]["name"] == "Cyrus"
    await play(dee, path)

    async def names():
        return [pupil["name"] for pupil in (await ada.get(path))["pupils"]]

    assert await names() == ["Bob", "Cyrus", "bob 2"]
    assert (await cy.get("/v1/me"))["name"] == "Cy"
    await bob.post(f"{path}/rename", 403, player=cy.id, name="Fool")
    await ada.post(f"{path}/rename", player=dee.id, name="Dee")
    await dee.post(f"{path}/play", name="Not Dee")
    for peer in (bob, cy, dee):
        await peer.patch("/v1/me", name="Other")
    assert await names() == ["Other", "Cyrus", "Dee"]
    await dee.http.delete("/v1/me")
    assert await names() == ["Other", "Cyrus", "Deleted player"]


async def test_bad_input_names_its_cause_and_makes_nothing(ada):
    many = [a + b + "xyz" for a in "abcdefghijk" for b in "abcdefghij"]
    for reason, body in {
        "no_words": {"words": []},
        "too_much_homework": {"words": many},
        "clue_too_long": {"words": [{"word": "heron", "clue": "x" * 201}]},
        "clue_controls": {"words": [{"word": "heron", "clue": "\x1b[2J"}]},
        "unplayable_word": {"words": ["é" * 500_000]},
        "closes_in_the_past": {"words": WORDS, "closes_at": int(time.time() * 1000) - 1},
        "closes_too_late": {"words": WORDS, "closes_at": 2**50},
        "challenge_source": {"words": WORDS, "word": "heron"},
    }.items():
        assert (await ada.post("/v1/challenges", 400, **body))["reason"] == reason
    assert await ada.get("/v1/me/challenges") == []


async def test_the_maker_is_told_why_a_word_is_not_in_the_dictionary(ada, bob):
    for words, because in (["cat", "heron"], "length"), (["qwxyz", "heron"], "missing"):
        _, path = await homework(ada, words=words)
        match = await ada.post("/v1/matches", 201, words=words)
        for view in (match, await ada.get(path)):
            assert (view["unlisted"], view["unlisted_because"]) == (words[0], because)
        assert [(await bob.get(path))[name] for name in ("unlisted", "any_letters")] == [None, True]
    assert (await ada.post("/v1/challenges", 422, word="cat"))["reason"] == "no_words_that_long"


async def test_after_its_date_no_word_begins_until_the_teacher_moves_it(
    services, players, monkeypatch
):
    node = await services()
    teacher, pupil, late = await players(node, 3)
    now = node.store.now()
    asked = NewChallenge(words=["crane", "slate"], closes_at=now + 60_000)
    id = await node.setting.create(teacher, asked)
    game, _ = await node.playing.play(pupil, id)
    live = await node.games.read(pupil, game)

    later = now + 3 * BOARD_IDLE_MS
    monkeypatch.setattr(node.store, "now", lambda: later)
    await node.games.act(pupil, live, Guess(game, "crane"))  # a holiday has not cost the word
    assert await node.playing.play(pupil, id) == (game, False)
    with pytest.raises(BoardClosed):
        await node.playing.play(late, id)
    await node.setting.change(teacher, id, ChallengeChanges(closes_at=None))
    assert (await node.playing.play(late, id))[1]


async def test_a_word_costs_the_same_in_a_crowd_and_all_of_it_is_in_a_backup(
    services, players, traffic
):
    node, copy = await services(), await services(key_prefix="restored-homework:")
    teacher, *pupils = await players(node, 61)
    id = await node.setting.create(teacher, NewChallenge(words=["crane", "slate"]))
    costs = []
    for pupil in pupils:
        traffic.clear()
        game, _ = await node.playing.play(pupil, id)
        await node.games.act(pupil, node.live_games.get(game), Guess(game, "crane"))
        costs.append(traffic.copy())
    assert costs[-1]["commands"] == costs[1]["commands"]
    assert costs[-1]["bytes"] < costs[1]["bytes"] + 50

    records = [record async for record in backup.dump(node.store)]
    assert None not in [r.expires_at for r in records if r.kind in ("pupils", "attempt", "taken")]
    await restore(copy.store, records)
    shown = await copy.challenges.show(teacher, id)
    assert [pupil.solved for pupil in shown.pupils] == [1] * 60
