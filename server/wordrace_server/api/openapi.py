"""Corrects the OpenAPI document that Litestar generates."""

import re
from copy import deepcopy
from functools import cache
from http import HTTPStatus

from wordrace_server.api.schemas import Json, described, named

#: In the order of the page. A route belongs to the first whose pattern starts its path.
_TAGS = {
    "Players": r"/v1/(players|sessions|me)\b",
    "Games": r"/v1/games",
    "Matches": r"/v1/(matches|codes)",
    "Lists": r"/v1/(lists|word-lists)",
    "Leagues": r"/v1/leagues",
    "Challenges": r"/v1/challenges",
    "Bots": r"/v1/bots",
    "Leaderboards": r"/v1/leaderboards",
    "Dictionaries": r"/v1/dictionaries",
    "Server": r"/",
}
#: Where a handler's name alone would make a poor summary.
_SUMMARIES = {
    "alive": "Check that it runs",
    "days": "List your daily puzzles",
    "delete_me": "Delete your player",
    "devices": "Count your other devices",
    "history": "List your games",
    "info": "Describe the server",
    "qr_code": "Draw a QR code",
    "read_me": "Read your player",
    "ready_to_play": "Check that it can play",
    "stats": "Read your statistics",
}
_PARAMETERS = {
    "code": "As typed, in any letter case",
    "cursor": "The `next` of the page before",
    "id": "The code in its link, in any letter case",
    "limit": "Games on a page",
    "name": "As `/v1/dictionaries` lists it",
    "number": "A daily's puzzle number. Today's by default",
    "text": "The link",
}
#: By tag, where an `id` is not an invitation code.
_IDS = {"Bots": "As `/v1/bots` lists it", "Lists": "As `/v1/me/lists` lists it"}
_KEYED_COMMANDS = "add_bot", "add_match_bot"
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Random, of 16 or more characters. A repeat with it creates nothing more",
    "required": False,
    "schema": {"type": "string"},
}


def corrected(generated: Json) -> Json:
    document = deepcopy(generated)
    document["tags"] = [{"name": name} for name in _TAGS]
    schemas = document["components"]["schemas"]
    schemas |= _schemas(tuple(schemas))
    for path, operations in document["paths"].items():
        tag = next(name for name, start in _TAGS.items() if re.match(start, path))
        for operation in operations.values():
            operation["tags"] = [tag]
            _correct(operation, schemas)
    return document


@cache
def _schemas(names: tuple[str, ...]) -> Json:
    """Litestar's own omit docstrings, a minimum of 0, and that unknown fields are refused."""
    return described(map(named, names), "#/components/schemas")[1]


def _correct(operation: Json, schemas: Json) -> None:
    name = operation["operationId"]
    operation["summary"] = _SUMMARIES.get(name) or name.replace("_", " ").capitalize()
    own_id = _IDS.get(operation["tags"][0])
    usual = _PARAMETERS | ({"id": own_id} if own_id else {})
    for parameter in operation.get("parameters", ()):
        if about := usual.get(parameter["name"]):
            parameter.setdefault("description", about)
    if body := operation.get("requestBody"):
        # No body is read as `{}`.
        reference = body["content"]["application/json"]["schema"]["$ref"]
        body["required"] = bool(schemas[reference.rpartition("/")[2]].get("required"))
    if name == "read_word_list":
        text = {"schema": {"type": "string"}, "example": "crane\nslate"}
        operation["requestBody"] = {"required": True, "content": {"text/plain": text}}
    responses = operation["responses"] = dict(sorted(operation["responses"].items()))
    if "201" in responses or name in _KEYED_COMMANDS:
        operation.setdefault("parameters", []).append(_KEY)
    for status, response in responses.items():
        if response["description"] == HTTPStatus(int(status)).description:
            response["description"] = HTTPStatus(int(status)).phrase
    if "429" in responses:
        wait = {"description": "Seconds to wait", "schema": {"type": "integer"}}
        responses["429"]["headers"] = {"Retry-After": wait}
