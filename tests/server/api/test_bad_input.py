import asyncio
import json

import httpx
import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.wire import start_race


async def test_a_bad_message_gets_an_error_and_changes_nothing(ada):
    before = await ada.do("create")
    guess = {"type": "guess", "ref": 7, "game": before["id"], "word": "slate"}
    for message, code, named in [
        ("{", "bad_request", ""),
        ("", "bad_request", ""),
        ("[1]", "bad_request", "object"),
        ('{"type": "ping", "x": ' + "[" * 2000 + "]" * 2000 + "}", "bad_request", ""),
        ('{"type": "hello", "name": "\\ud800"}', "bad_request", ""),
        (json.dumps(guess).encode(), "bad_request", "binary"),
        (guess | {"type": "shout"}, "bad_request", "shout"),
        (guess | {"word": 5}, "bad_request", "word"),
        (guess | {"row": "1"}, "bad_request", "row"),
        (guess | {"row": 0}, "bad_request", "row"),
        (guess | {"wrod": "x"}, "bad_request", "wrod"),
        (guess | {"\x1b[2J": 1}, "bad_request", "\ufffd[2J"),
        (guess | {"word": "x" * 4096}, "too_large", "4096"),
        (json.dumps(guess | {"word": "é" * 2100}, ensure_ascii=False), "too_large", "4096"),
        (guess | {"word": "zzzzz"}, "not_in_word_list", ""),
        (guess | {"word": ""}, "wrong_length", "5"),
        (guess | {"row": 2**63 - 1}, "wrong_row", "1"),
        (guess | {"game": "*{}\n"}, "not_found", "code"),
        (guess | {"game": "22222222"}, "not_found", "code"),
        ({"type": "hello", "ref": 7}, "bad_request", "hello"),
        ({"type": "create", "ref": 7, "settings": {"seats": 2}}, "bad_request", "seats"),
        ({"type": "create", "ref": 7, "settings": {"length": 9}}, "bad_request", "length"),
        ({"type": "create", "ref": 7, "settings": {"dictionary": "x"}}, "bad_request", "en"),
        ({"type": "create", "ref": 7, "settings": {"word": "zzzzz"}}, "not_in_word_list", ""),
    ]:
        await ada.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        error = await ada.receive()
        assert error["code"] == code, message
        assert named in error["detail"]
        assert not isinstance(message, dict) or error["ref"] == 7
    await ada.socket.send(b"\xff", text=True)
    assert (await ada.receive())["code"] == "bad_request"
    assert await ada.do("watch", before["id"]) | {"now": 0} == before | {"now": 0}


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


async def test_hello_comes_first_and_soon(wire, server):
    peer, watcher = await wire.open(server), await wire.hello(server)
    assert await peer.refused("ping") == "unauthorized"
    assert await peer.refused("hello", token="nonsense") == "unauthorized"
    assert await peer.refused("hello", name="") == "bad_request"
    assert await watcher.refused("create") == await watcher.refused("queue") == "unauthorized"
    await asyncio.wait_for(peer.socket.wait_closed(), 30)
    assert peer.socket.close_code == 4408
    with pytest.raises(ConnectionClosed, match="1009"):
        await watcher.ask("ping", padding="x" * 70_000)


async def test_a_browser_must_come_from_this_origin(wire, server):
    assert (await (await wire.open(server, origin=server.url)).ask("hello"))["type"] == "welcome"
    for origin in ("https://other.example", "null", server.url + "0"):
        with pytest.raises(InvalidStatus, match="403"):
            await wire.open(server, origin=origin)


scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8)
)
junk = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=3
)
GAME = object()
game_settings = st.fixed_dictionaries(
    {"mode": st.sampled_from(["solo", "race", "race", "daily"])},
    optional={"length": st.integers(3, 6), "countdown": st.just(0), "host_plays": st.booleans()},
)
plausible = st.one_of(
    st.fixed_dictionaries({"type": st.just("create"), "settings": game_settings}),
    st.fixed_dictionaries(
        {
            "type": st.sampled_from(
                ["join", "watch", "unwatch", "ready", "start", "resign", "rematch"]
            )
        }
    ).map(lambda command: command | {"game": GAME}),
    st.fixed_dictionaries(
        {"type": st.just("guess"), "game": st.just(GAME), "word": st.just("slate") | st.text()},
        optional={"row": st.integers(0, 3)},
    ),
    st.just({"type": "add_bot", "game": GAME, "bot": "random"}),
    st.just({"type": "kick", "game": GAME, "player": "house-random"}),
    st.sampled_from([{"type": "unqueue"}, {"type": "ping"}, {"type": "hello"}]),
)
fields = st.sampled_from(["type", "game", "word", "row", "settings", "player", "bot", "token"])
spoilt = st.builds(lambda command, field, value: command | {field: value}, plausible, fields, junk)


def test_no_run_of_messages_crashes_the_server_or_breaks_its_schema(server):
    schema = httpx.get(f"{server.url}/v1/ws/schema.json", trust_env=False).json()
    to_server, to_client = (
        jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": schema["$defs"]})
        for name in ("ToServer", "ToClient")
    )
    outcomes = set()

    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    @given(
        st.lists(
            st.tuples(st.integers(0, 1), plausible | plausible | spoilt), min_size=4, max_size=15
        )
    )
    def converse(commands):
        with connect(server.ws_url, proxy=None) as one, connect(server.ws_url, proxy=None) as other:
            game = "22222222"
            opening = [(n, {"type": "hello", "name": "Fuzz"}) for n in (0, 1)]
            opening.append((0, {"type": "create", "settings": {"mode": "race", "countdown": 0}}))
            for ref, (sender, command) in enumerate(opening + commands):
                command = {k: game if v is GAME else v for k, v in command.items()} | {"ref": ref}
                socket = (one, other)[sender]
                socket.send(json.dumps(command).replace("Infinity", "1e99"))
                while (reply := json.loads(socket.recv(30))).get("ref") != ref:
                    assert reply["type"] == "game"
                to_client.validate(reply)
                assert reply.get("code") != "unavailable"
                assert reply["type"] == "error" or to_server.is_valid(command)
                outcomes.add(reply.get("code", reply["type"]))
                game = reply["game"]["id"] if reply["type"] == "game" else game

    converse()
    assert outcomes >= {"game", "ok", "bad_request", "not_started", "not_in_game", "not_host"}
