import asyncio
import csv
import io

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.matches import match_results
from tests.support.wire import open_match, play_round, table
from wordrace.protocol import NewMatch
from wordrace.refusals import BadRequest
from wordrace.rules.match.state import Entrant, Placing, Played
from wordrace.rules.spelling import Word
from wordrace_server.services.caller import Caller
from wordrace_server.store.records import MATCH, ROUNDS


async def test_anybody_with_the_link_reads_the_same_results_in_three_forms(wire, nodes, stranger):
    zoe, eve = [await wire.hello(nodes[0], name) for name in ("Zoë", "=1+1|*x*")]
    id = await open_match(
        zoe, eve, title="Week #3", words=["école", "slate", "house"], language="none"
    )
    await play_round(id, 1, zoe, "école", eve, zoe)
    await play_round(id, 2, zoe, "slate", eve)
    await zoe.do("end_round", match=id, round=2)
    match = await play_round(id, 3, zoe, "house", eve)
    path = f"/v1/matches/{id}/results"

    results = await stranger.get(path)
    assert [round["word"] for round in results["rounds"]] == ["école", "slate"]
    assert table(results) == table(match) == {"=1+1|*x*": 4, "Zoë": 1}
    without_boards = results | {"rounds": [one | {"players": []} for one in results["rounds"]]}
    assert await stranger.get(f"{path}?boards=false") == without_boards

    response = await stranger.http.get(f"{path}.csv")
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(
        b"\xef\xbb\xbfround,word,player_id,name,status,guesses,seconds,place,points\r\n"
    )
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))[1:]
    assert [[*row[:6], bool(row[6]), *row[7:]] for row in rows] == [
        ["1", "école", eve.id, "'=1+1|*x*", "solved", "1", True, "1", "2"],
        ["1", "école", zoe.id, "Zoë", "solved", "1", True, "2", "1"],
        ["2", "slate", eve.id, "'=1+1|*x*", "solved", "1", True, "1", "2"],
        ["2", "slate", zoe.id, "Zoë", "failed", "0", False, "2", "0"],
    ]

    lines = (await stranger.http.get(f"{path}.md")).text.splitlines()
    assert lines[0] == r"# Week \#3"
    assert lines[-2:] == [r"| 1 | \=1+1\|\*x\* | 4 | 2 | 2 |", "| 2 | Zoë | 1 | 0 | 1 |"]


async def test_long_results_are_made_in_small_parts_and_in_turn(services, players, traffic):
    node = await services()
    live = await node.matches.create(*await players(node, 1), NewMatch())
    exports, id = node.exports, live.id

    async def whole(export, address="home"):
        ledger = await node.ledgers.of_match(Caller(address), id)
        return b"".join([part async for part in await export(address, ledger)])

    assert msgspec.json.decode(await whole(exports.as_json))["rounds"] == []
    members = tuple(Entrant(f"p{n}", f"Bot {n}") for n in range(100))
    match = replace(live.state.with_members(members), round=205, status="finished")
    played = Played(
        "G", Word("crane"), tuple(Placing(m.id, "solved", 4, 900, 1, 2) for m in members)
    )
    rounds = dict.fromkeys(range(1, 206), played)

    async def store(change):
        change.put(MATCH, id, replace(await change.read(MATCH, id), match=match))
        for number in rounds:
            ROUNDS.set(change, id, number, played)

    await node.store.update(store)
    traffic.clear()
    await anext(await exports.as_csv("home", await node.ledgers.of_match(Caller("home"), id)))
    assert traffic["bytes"] < 20 * len(msgspec.json.encode(played))
    expected = match_results(match, rounds, expires_at=live.value.expires_at)
    assert await whole(exports.as_json) == msgspec.json.encode(expected)

    greedy = [asyncio.create_task(whole(exports.as_json)) for _ in range(5)]
    lines = (await whole(exports.as_csv, "elsewhere")).splitlines()
    assert not any(task.done() for task in greedy)
    assert (len(lines), lines[-1]) == (20_501, b"205,crane,p99,Bot 99,solved,4,0.9,1,2")
    await asyncio.gather(*greedy)

    ledger = await node.ledgers.of_match(Caller("home"), id)
    report = msgspec.json.decode(await exports.as_report("home", ledger))
    assert [word["round"] for word in report["words"]] == [*rounds]
    assert {(pupil["done"], *pupil["guesses"]) for pupil in report["pupils"]} == {(205, *[4] * 205)}
    ledger.rounds = range(1, 5002)
    with pytest.raises(BadRequest, match="The CSV has them all"):
        await exports.as_report("home", ledger)
