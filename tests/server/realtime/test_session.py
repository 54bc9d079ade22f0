import json

import httpx
import jsonschema
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from tests.support.long_run import examples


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
# What Hypothesis draws depends on the modules that are loaded, so it may miss some of these.
EVERY_OUTCOME = [
    (0, {"type": "hello"}),
    (0, {"type": "guess", "game": GAME, "word": "slate"}),
    (1, {"type": "resign", "game": GAME}),
    (1, {"type": "join", "game": GAME}),
    (1, {"type": "start", "game": GAME}),
    (1, {"type": "unwatch", "game": GAME}),
]


def test_no_run_of_messages_crashes_the_server_or_breaks_its_schema(server):
    schema = httpx.get(f"{server.url}/v1/ws/schema.json", trust_env=False).json()
    to_server, to_client = (
        jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": schema["$defs"]})
        for name in ("ToServer", "ToClient")
    )
    outcomes = set()

    @settings(max_examples=examples(40, long=120), suppress_health_check=list(HealthCheck))
    @example(EVERY_OUTCOME)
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
