"""The browser's cookie gives a session back to the server's own page, and does nothing else."""

import httpx
import pytest

ROUTE = "/v1/browser/cookie"


def new_player(url):
    return httpx.post(f"{url}/v1/players", json={"name": "Ada"}).json()


def keep(url, player, **headers):
    return httpx.put(url + ROUTE, headers={"Authorization": f"Bearer {player['token']}", **headers})


@pytest.mark.parametrize(
    ("origin", "name", "more"),
    [
        ("http://words.example", "wordrace", set()),
        ("http://[::1]", "wordrace", set()),
        ("http://words.example:8001", "wordrace-8001", set()),
        ("https://words.example", "__Secure-wordrace", {"Secure"}),
    ],
)
def test_it_is_set_renewed_and_cleared_for_one_origin(server, origin, name, more):
    ada, page = new_player(server.url), {"Origin": origin, "Host": origin.partition("//")[2]}
    setting = keep(server.url, ada, **page).headers["Set-Cookie"]
    pair, *attributes = setting.split("; ")
    assert pair == f"{name}={ada['token']}"
    assert set(attributes) == {"HttpOnly", "Max-Age=34560000", "SameSite=strict", *more}

    recalled = httpx.post(server.url + ROUTE, headers=page | {"Cookie": f"other=1; {pair}"})
    assert (recalled.json(), recalled.headers["Set-Cookie"]) == (ada, setting)
    assert recalled.headers["Cache-Control"] == "no-store"
    assert httpx.post(server.url + ROUTE, headers=page).json() is None
    cleared = httpx.delete(server.url + ROUTE, headers=page).headers["Set-Cookie"]
    assert cleared.startswith(f'{name}="";') and "Max-Age=0" in cleared


def test_no_other_route_and_no_other_site_can_use_it(start_server):
    url = start_server(allowed_origins="https://friend.example").url
    ada = new_player(url)
    cookie = {"Cookie": keep(url, ada, Origin=url).headers["Set-Cookie"].partition(";")[0]}
    for method, path in [("GET", "/v1/me"), ("POST", "/v1/games"), ("PUT", ROUTE)]:
        refused = httpx.request(method, url + path, headers=cookie | {"Origin": url})
        assert refused.json()["reason"] == "needs_player"

    for origin in ("https://friend.example", "http://127.0.0.1:1", "null", None):
        headers = cookie | {"Authorization": f"Bearer {ada['token']}"}
        headers |= {"Origin": origin} if origin else {}
        for method in ("PUT", "POST", "DELETE"):
            refused = httpx.request(method, url + ROUTE, headers=headers)
            assert refused.json()["reason"] == "not_own_page"
            assert "Set-Cookie" not in refused.headers


def test_it_dies_with_its_token(server):
    ada = new_player(server.url)
    pair = keep(server.url, ada, Origin=server.url).headers["Set-Cookie"].partition(";")[0]
    httpx.post(f"{server.url}/v1/me/sign-out", headers={"Authorization": f"Bearer {ada['token']}"})
    refused = httpx.post(server.url + ROUTE, headers={"Origin": server.url, "Cookie": pair})
    assert refused.json()["reason"] == "unknown_token"
    assert keep(server.url, ada, Origin=server.url).status_code == 401
