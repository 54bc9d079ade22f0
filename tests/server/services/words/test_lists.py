"""Saved lists, and the clues of the matches that are made from them."""

import pytest

from tests.support.restoring import restore
from tests.support.searching import showing
from tests.support.wire import open_match, play_round
from wordrace.protocol import Entry, NewList
from wordrace.refusals import BadRequest
from wordrace_server.services.words import lists
from wordrace_server.store import backup

CARDS = [{"word": "Queso", "clue": "cheese"}, {"word": "árbol", "clue": " a\ntree "}, "perro"]


async def saved(peer, **fields):
    return await peer.post(
        "/v1/lists", 201, **{"title": "Food", "words": CARDS, "language": "es"} | fields
    )


async def test_a_list_is_kept_as_written_and_is_its_owners_alone(ada, bob):
    first, second = await saved(ada), await saved(ada, title="Other")
    path = f"/v1/lists/{first['id']}"
    assert (await ada.get(path))["words"] == [
        CARDS[0],
        {"word": "árbol", "clue": "a tree"},
        {"word": "perro"},
    ]
    await ada.patch(path, title="Week 3")
    assert [(one["title"], one["word_count"]) for one in await ada.get("/v1/me/lists")] == [
        ("Week 3", 3),
        ("Other", 3),
    ]
    await bob.get(path, 404)
    await bob.patch(path, 404, title="Mine")
    assert (await bob.http.delete(path)).status_code == 404
    for route in ("/v1/matches", "/v1/challenges"):
        assert (await bob.post(route, 404, list=first["id"]))["reason"] == "no_such_list"
    assert (await ada.http.delete(path)).status_code == 204
    assert [one["id"] for one in await ada.get("/v1/me/lists")] == [second["id"]]


async def test_a_change_that_is_refused_loses_nothing(ada):
    made = await saved(ada)
    for reason, body in {
        "no_words": {"words": []},
        "list_title": {"title": " "},
        "list_too_long": {"words": ["queso"] * 1001},
        "clue_too_long": {"words": [{"word": "queso", "clue": "é" * 201}]},
        "words_of_other_alphabet": {"words": ["дом"]},
    }.items():
        assert (await ada.patch(f"/v1/lists/{made['id']}", 400, **body))["reason"] == reason
    assert await ada.get(f"/v1/lists/{made['id']}") == made


async def test_the_longest_list_fits(ada):
    letters = "abcdefghij"
    words = [
        {"word": a + b + c, "clue": "😀" * 200} for a in letters for b in letters for c in letters
    ]
    made = await saved(ada, words=words)
    assert (await ada.post("/v1/matches", 201, list=made["id"]))["rounds"] == 1000


@pytest.mark.parametrize("clues", ["during", "after"])
async def test_a_match_plays_its_own_copy_and_shows_each_clue_in_its_time(
    ada, bob, stranger, clues
):
    path = f"/v1/lists/{(list_id := (await saved(ada))['id'])}"
    id = await open_match(ada, bob, list=list_id, clues=clues)
    await ada.patch(path, words=["fuego"])
    await ada.http.delete(path)
    match = await ada.do("next", match=id, round=1)
    assert (match["title"], match["settings"]["language"]) == ("Food", "es")
    for peer in (bob, stranger):
        view = await peer.do("watch", match["game"])
        assert view.get("clue") == ("cheese" if clues == "during" else None)
    ids = {"games": [match["game"]], "matches": [id], "challenges": [], "leagues": []}
    assert await showing("a tree", bob, **ids) == set()
    assert bool(await showing("cheese", bob, **ids)) == (clues == "during")
    await play_round(id, 1, ada, "queso", ada, bob)
    assert (await bob.do("watch", match["game"]))["clue"] == "cheese"
    assert [r["clue"] for r in (await bob.get(f"/v1/matches/{id}/results"))["rounds"]] == ["cheese"]
    assert (await ada.get(f"/v1/matches/{id}/words"))["entries"][1] == {
        "word": "árbol",
        "clue": "a tree",
    }


async def test_lists_are_in_a_backup_and_go_with_their_player(services, players, monkeypatch):
    node, copy = await services(), await services(key_prefix="restored-lists:")
    (ada,) = await players(node, 1)
    monkeypatch.setattr(lists, "MAX_LISTS", 1)
    made = await node.lists.create(
        ada, asked := NewList("Birds", [Entry("crane", "tall"), "heron"])
    )
    with pytest.raises(BadRequest, match="Delete one first"):
        await node.lists.create(ada, asked)
    records = [record async for record in backup.dump(node.store)]
    assert len({r.expires_at for r in records if r.kind in ("player", "lists", "listwords")}) == 1
    await restore(copy.store, records)
    assert await copy.lists.read(ada.id, made.id) == made
    await node.deletion.delete(ada.id)
    assert not [r async for r in backup.dump(node.store) if r.kind in ("lists", "listwords")]


async def test_a_tower_of_marks_is_refused_without_being_put_in_order(ada):
    """Ordering these would hold the node for a quarter of an hour."""
    tower = "a" + "\u0301" * 350_000 + "\u0316" * 350_000
    card = [{"word": "heron", "clue": tower}]
    assert (await ada.post("/v1/lists", 400, title="T", words=card))["reason"] == "clue_too_long"
    assert (await ada.post("/v1/challenges", 422, word=tower))["reason"] == "too_short"
    (entry,) = (await ada.post("/v1/word-lists/check", words=[tower]))["entries"]
    assert entry["reason"]
    pasted = tower[:60_000] + tower[-60_000:]
    assert (await ada.http.post("/v1/word-lists", content=pasted)).status_code < 500
