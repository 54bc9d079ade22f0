import csv
import io

from tests.support.wire import open_match, play_round, table


async def test_anybody_with_the_link_reads_the_same_results_in_three_forms(wire, nodes, stranger):
    zoe, eve = [await wire.hello(nodes[0], name) for name in ("Zoë", "=1+1|*x*")]
    id = await open_match(zoe, eve, title="Week #3", words=["école", "slate", "house"])
    await play_round(id, 1, zoe, "école", eve, zoe)
    await play_round(id, 2, zoe, "slate", eve)
    await zoe.do("end_round", match=id, round=2)
    match = await play_round(id, 3, zoe, "house", eve)
    path = f"/v1/matches/{id}/results"

    results = await stranger.get(path)
    assert [round["word"] for round in results["rounds"]] == ["école", "slate"]
    assert table(results) == table(match) == {"=1+1|*x*": 4, "Zoë": 1}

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
