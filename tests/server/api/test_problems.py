from tests.support.wire import start_race


async def test_a_bad_request_gets_a_problem(ada, bob, stranger):
    path = "/v1/games/" + await start_race(ada, bob)
    for peer, method, url, body, status, named in [
        (ada, "POST", "/v1/games", b"{", 400, ""),
        (ada, "POST", "/v1/games", b"\xff\xfe", 400, ""),
        (ada, "POST", "/v1/games", b"null", 400, "object"),
        (ada, "POST", "/v1/games", b'{"length": "5"}', 400, "length"),
        (ada, "POST", "/v1/games", b'{"lenght": 5}', 400, "lenght"),
        (ada, "POST", "/v1/games", b'{"mode": "daily", "date": "2999-01-01"}', 400, "future"),
        (ada, "POST", "/v1/games", b'{"mode": "daily", "date": "2020-01-01"}', 400, "first"),
        (ada, "POST", "/v1/games", b" " * 4097, 413, "4096"),
        (ada, "POST", f"{path}/resign", b'{"really": false}', 400, "really"),
        (ada, "POST", f"{path}/guesses", b"", 400, "word"),
        (ada, "POST", f"{path}/guesses", b'{"word": "cat"}', 422, "5"),
        (ada, "PUT", path, b"", 405, ""),
        (ada, "GET", "/v1/games/%00%ff", b"", 404, ""),
        (ada, "GET", "/v1/me/games?limit=0", b"", 400, "limit"),
        (ada, "GET", "/v1/me/games?cursor=(", b"", 400, "cursor"),
        (ada, "GET", "/v1/dictionaries/en?length=3", b"", 404, "4, 5, 6, 7, 8"),
        (ada, "GET", "/v1/dictionaries/en?hash={0}", b"", 404, "hash"),
        (ada, "GET", "/v1/dictionaries/en?lenght=6", b"", 400, "lenght"),
        (ada, "GET", "/v1/dictionaries/en?length=0", b"", 400, "length"),
        (bob, "POST", f"{path}/start", b"", 403, "host"),
        (stranger, "POST", f"{path}/guesses", b'{"word": "slate"}', 401, "token"),
        (stranger, "POST", "/v1/players", b'{"name": "a\\u202e"}', 400, "name"),
        (stranger, "POST", "/v1/players", b'{"name": "a", "bot": 1}', 400, "bot"),
    ]:
        response = await peer.http.request(method, url, content=body)
        assert response.status_code == status, (url, body, response.text)
        assert response.headers["content-type"] == "application/problem+json"
        assert named in response.json()["detail"]
    for header in ("Bearer nonsense", f"Bearer {ada.id}.x", f"Basic {ada.token}", "Bearer"):
        assert (await ada.http.get(path, headers={"Authorization": header})).status_code == 401
    assert [(p["status"], p["rows"]) for p in (await ada.get(path))["players"]] == [
        ("playing", [])
    ] * 2
