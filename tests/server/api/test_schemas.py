"""The schemas that a server gives to authors in other languages, and the page that they read."""

import json
import os
import re
import subprocess

import httpx
import pytest
from msgspec import json as typed

from tests.support.programs import REPOSITORY, lacking, need
from tests.support.wire import finished
from wordrace import protocol
from wordrace_server.api.schemas import named

# Anything that Ajv would only log is a failure too.
AJV = """
const { schema, messages } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const fail = (...words) => { throw new Error(words.join(" ")); };
const Ajv = require(process.argv[1]);
const ajv = new Ajv({ logger: { log: fail, warn: fail, error: fail } }).addSchema(schema, "ws");
ajv.getSchema("ws");
const valid = ([union, message]) => ajv.validate(`ws#/$defs/${union}`, message);
console.log(JSON.stringify(messages.map(valid)));
"""


@pytest.fixture(scope="module")
def schema(server):
    return httpx.get(f"{server.url}/v1/ws/schema.json", trust_env=False).json()


@pytest.fixture(scope="module")
def document(server):
    return httpx.get(f"{server.url}/docs/openapi.json", trust_env=False, timeout=60).json()


@pytest.fixture(scope="module")
def structs(document, schema):
    both = document["components"]["schemas"] | schema["$defs"]
    return {name: one["properties"] for name, one in both.items() if "properties" in one}


def test_every_field_is_described(structs):
    assert structs.keys() >= {"View", "Guess", "NewGuess", "Problem", "Rest"}
    assert [
        f"{name}.{key}"
        for name, fields in structs.items()
        for key, field in fields.items()
        if not re.fullmatch(r"(?!As \w+\.$).+\.", field.get("description", ""))
    ] == [], "Give each a `#:` comment that ends with a full stop"


def test_every_parameter_is_described(document):
    described = {
        (path, parameter["name"]): parameter.get("description")
        for path, operations in document["paths"].items()
        for operation in operations.values()
        for parameter in operation.get("parameters", ())
    }
    assert [key for key, description in described.items() if not description] == []
    assert described["/v1/bots/{id}", "id"] == "As `/v1/bots` lists it"


@pytest.mark.parametrize(
    ("struct", "field", "description"),
    [
        ("View", "quick", "Whether it is a quick match."),
        ("Credentials", "bot", "Whether the player is labelled as a bot."),
        ("Guess", "word", "The word, in any letter case."),
        ("LeagueView", "from", "Its first day."),
        (
            "PlayerView",
            "wins",
            "Their running score over this game and those that it is a rematch of.",
        ),
        (
            "View",
            "players",
            "In seat order. While a race of more than 12 is played, a socket lists only the viewer"
            " and the ten leaders.",
        ),
    ],
)
def test_a_description_is_the_fields_own_comment(structs, struct, field, description):
    assert structs[struct][field]["description"] == description


def test_closed_sets_are_listed_but_python_reads_newer_values(structs):
    assert structs["PlayerView"]["status"]["enum"] == ["playing", "solved", "failed", "resigned"]
    for name, fields in structs.items():
        for key in fields.keys() & {"status", "actions", "mode", "kind", "scoring", "difficulty"}:
            assert "enum" in json.dumps(fields[key]) or named(name) is protocol.Problem, (name, key)
    assert typed.decode('{"kind": "void"}', type=protocol.Outcome).kind == "void"


class Recorder:
    """A socket that keeps what passes through it, each message with the union it belongs to."""

    def __init__(self, socket):
        self._socket, self.messages = socket, []

    async def send(self, text):
        message = json.loads(text)
        self.messages.append(("ToServerAboutMatch" if "match" in message else "ToServer", message))
        await self._socket.send(text)

    async def recv(self):
        text = await self._socket.recv()
        self.messages.append(("ToClient", json.loads(text)))
        return text


async def recorded(wire, server):
    peer = await wire.open(server)
    peer.socket = Recorder(peer.socket)
    return peer


async def converse(wire, server):
    """A resident is added to a race and wins it. Each step waits for the one before."""
    bot = await recorded(wire, server)
    id = (await bot.ask("hello", name="Robo", bot=True))["player"]["id"]
    await bot.ask("serve")
    ada = await wire.hello(server, "Ada")
    settings = {"mode": "race", "countdown": 0, "dictionary": "tiny"}
    game = (await ada.do("create", settings=settings))["id"]
    await ada.do("add_bot", game, bot=id)
    await bot.pushed()
    await ada.do("ready", game)
    await bot.pushed(lambda view: view["status"] == "playing")
    await bot.refused("guess", game, word="xxxxx", row=1)
    await bot.do("guess", game, word="slate", row=1)
    await bot.do("guess", game, word="crane", row=2)
    await ada.do("resign", game)
    await bot.pushed(finished)
    await bot.ask("unwatch", game=game)
    return bot, ada


@pytest.fixture
def tiny(start_server, tmp_path):
    (tmp_path / "tiny.txt").write_text("crane\n")
    return start_server(dictionary=f"tiny={tmp_path / 'tiny.txt'},@en")


async def test_ajv_compiles_the_schema_and_judges_real_messages(wire, tiny, schema):
    if not (REPOSITORY / "node_modules/ajv").exists():
        lacking("Ajv is not installed: run `npm ci`")
    bot, ada = await converse(wire, tiny)
    host = await recorded(wire, tiny)
    await host.ask("hello", token=ada.token)
    await host.do("create", settings={"mode": "daily", "date": "2025-03-31"})
    match = (await host.do("create_match", match={"teams": 2, "words": ["crane"]}))["id"]
    await host.do("add_bot", match=match, bot="random")
    await host.do("watch", (await host.do("next", match=match, round=1))["game"])
    await host.do("end", match=match)
    real = bot.socket.messages + host.socket.messages
    view = next(message["game"] for _, message in real if message["type"] == "game")
    wrong = [
        ("ToServer", {"type": "guess", "game": "K7QM2XWP"}),
        ("ToServer", {"type": "ping", "game": "K7QM2XWP"}),
        ("ToServer", {"type": "create", "settings": {"date": "today"}}),
        ("ToServerAboutMatch", {"type": "next", "match": "R4TD9WQM", "round": 0}),
        ("ToClient", {"type": "game", "game": view | {"status": "paused"}}),
        ("ToClient", {"type": "game", "game": view | {"actions": ["dance"]}}),
    ]
    given = json.dumps({"schema": schema, "messages": real + wrong})
    for ajv in ("ajv", "ajv/dist/2020"):
        verdicts = judged(ajv, given)
        assert [
            one for one, valid in zip(real + wrong, verdicts, strict=True) if not valid
        ] == wrong


def judged(ajv, given):
    command = [need("node"), "-e", AJV, ajv]
    return json.loads(subprocess.check_output(command, input=given, text=True, cwd=REPOSITORY))


def transcript(messages):
    """With views cut down to what a bot reads, and fixed text for what is random."""
    (_, welcome), lines = messages[1], []
    fixed = {welcome["token"]: "TOKEN", welcome["player"]["id"]: "R2B8TQ5N"}
    for union, message in messages:
        if message["type"] == "game":
            view = message["game"]
            fixed[view["id"]] = "K7QM2XWP"
            message = message | {"game": _brief(view)}
        line = ("← " if union == "ToClient" else "→ ") + json.dumps(message)
        lines.append(re.sub(r' (?="(players|reason)")', "\n   ", line))
    return re.sub("|".join(map(re.escape, fixed)), lambda found: fixed[found[0]], "\n".join(lines))


def _brief(view):
    brief = {key: view[key] for key in ("id", "status", "actions", "answer") if view[key]}
    if view["outcome"]:
        brief["outcome"] = {"you": view["outcome"]["you"]}
    own = next(player for player in view["players"] if player["id"] == view["you"])
    if rows := [{"word": row["word"], "marks": row["marks"]} for row in own["rows"]]:
        brief["players"] = [{"id": own["id"], "rows": rows}]
    return brief


async def test_the_page_shows_a_real_conversation(wire, tiny):
    bot, _ = await converse(wire, tiny)
    page, real = REPOSITORY / "docs/reference/protocol.md", transcript(bot.socket.messages)
    before, shown, after = re.split(r"(?s)(?<=```text\n)(→.*?)(?=\n```)", page.read_text("utf-8"))
    if os.environ.get("WORDRACE_REWRITE"):
        page.write_text(before + real + after, "utf-8")
    assert shown == real, "Run this test once with WORDRACE_REWRITE=1"
