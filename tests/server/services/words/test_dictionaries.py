import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from wordrace.words import SHIPPED


async def test_lists_are_sorted_and_cached_by_etag(ada, bob):
    listing = {entry["name"]: entry["lengths"] for entry in await bob.get("/v1/dictionaries")}
    assert listing == {code: [5] for code in (*SHIPPED, "one")} | {"en": [4, 5, 6, 7, 8]}
    response = await bob.http.get("/v1/dictionaries/en?length=4")
    words = response.json()
    assert words["guesses"] == sorted({*words["guesses"], *words["answers"]})
    assert words["hash"] == (await ada.do("create", settings={"length": 4}))["dictionary_hash"]
    again = await ada.http.get(
        response.url.raw_path.decode(), headers={"If-None-Match": response.headers["etag"]}
    )
    assert (again.status_code, again.content) == (304, b"")


async def test_a_game_keeps_its_list_and_a_dead_url_falls_back(
    wire, start_server, own_redis, tmp_path
):
    (tmp_path / "de.txt").write_bytes("Deutsche Wörter\r\n\r\nGRÖßE\r\nGrüße\r\n".encode("cp1252"))
    files = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=files.serve_forever, daemon=True).start()
    with files:
        url = f"http://127.0.0.1:{files.server_port}/de.txt"
        server = start_server(dictionary=f"de={url}", language="de=de", **own_redis)
        ada = await wire.hello(server, "Ada")
        old = await ada.do("create", settings={"dictionary": "de", "word": "größe"})
        assert "ß" in (await ada.get("/v1/dictionaries/de/alphabet"))["alphabet"]
        server.stop()
        (tmp_path / "de.txt").write_text("bäckerei\n")
        server.start().stop()
        files.shutdown()

    ada = await wire.hello(server.start(), token=ada.token)
    assert "Using the stored copy of de" in server.log
    new = await ada.do("create", settings={"dictionary": "de"})
    assert (await ada.do("guess", new["id"], word="BA\u0308CKEREI"))["status"] == "finished"
    assert (await ada.do("guess", old["id"], word="Grüße"))["players"][0]["rows"][0][
        "marks"
    ] == "GGBGG"
    kept = await ada.get(f"/v1/dictionaries/de?hash={old['dictionary_hash']}")
    assert kept["answers"] == ["größe", "grüße"]
