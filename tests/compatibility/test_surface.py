"""No public name, argument, flag, route, field or message vanishes, and none becomes required."""

import re

import httpx

from tests.compatibility.versions import TODAY

#: The routes that the OpenAPI document leaves out.
PAGES = ["/", "/g/K7QM2XWP", "/c/K7QM2XWP", "/docs"]


def assert_still_offered(before, after, examples):
    """The `examples` show that the description reaches as deep as it should."""
    assert set(examples) <= set(before["offers"])
    gone = sorted(set(before["offers"]) - set(after["offers"]))
    required = [
        f"{name} now needs {need}"
        for name, needs in before["needs"].items()
        for need in after["needs"].get(name, ())
        if need not in needs
    ]
    assert not gone + required, "\n".join([f"gone: {offer}" for offer in gone] + required)


def test_python_names_and_the_command_line(release, tmp_path):
    before, after = (version.script("surface.py", home=tmp_path) for version in (release, TODAY))
    examples = [
        "wordrace.rules.score takes answer at position 1",
        "wordrace.protocol.View takes winner=",
        "wordrace.protocol.Close.SIGNED_OUT is 4401",
        "wordrace.protocol.Command includes Guess",
        "wordrace.refusals.HardMode is a Refusal",
        "wordrace_client.Client.player",
        "wordrace_client.Client.rest.guess takes row=",
        "wordrace_client.Game.guess is async",
        "wordrace me sign-in argument 1",
        "wordrace serve --port VALUE reads WORDRACE_PORT",
    ]
    assert_still_offered(before, after, examples)


def test_routes_socket_messages_and_metrics(release, serve):
    before, after = (protocol(serve(version)) for version in (release, TODAY))
    examples = [
        "POST /v1/games body.difficulty may be 'ultra'",
        "GET /v1/me/games query cursor",
        "GET /v1/games/{} 200.players[].rows[].marks",
        "ToServer<guess>.row may be integer",
        "ToClient<game>.game.winner",
        "page /docs",
        "metric wordrace_sockets",
    ]
    assert_still_offered(before, after, examples)


def protocol(server):
    with httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as http:
        rest, socket = (
            http.get(path).json() for path in ("/docs/openapi.json", "/v1/ws/schema.json")
        )
        offers = {f"page {path}" for path in PAGES if http.get(path).is_success}
        metrics = re.findall(r"^# TYPE (wordrace_\w+)", http.get("/metrics").text, re.MULTILINE)
    offers |= {f"metric {name}" for name in metrics}
    needs = {}

    def walk(name, schema, definitions, sent):
        """`sent` says that a client sends it, and so must give what it requires."""
        if reference := schema.get("$ref"):
            schema = definitions[reference.rpartition("/")[2]]
        properties = schema.get("properties", {})
        if tag := properties.get("type", {}).get("enum"):
            name += f"<{tag[0]}>"
        offers.add(name)
        if sent:
            kinds = schema.get("type", [])
            values = map(repr, schema.get("enum", ()))
            kinds = [kinds] if isinstance(kinds, str) else kinds
            offers.update(f"{name} may be {value}" for value in [*kinds, *values])
            needs.setdefault(name, []).extend(schema.get("required", ()))
        parts = [(f"{name}.{field}", part) for field, part in properties.items()]
        parts += [
            (name, part) for key in ("anyOf", "oneOf", "allOf") for part in schema.get(key, ())
        ]
        if "items" in schema:
            parts.append((f"{name}[]", schema["items"]))
        for part in parts:
            walk(*part, definitions, sent)

    for side in ("ToServer", "ToClient"):
        walk(side, socket["$defs"][side], socket["$defs"], sent=side == "ToServer")
    schemas = rest["components"]["schemas"]
    for path, methods in rest["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {re.sub('{.*?}', '{}', path)}"
            query = [p for p in operation.get("parameters", ()) if p["in"] == "query"]
            needs[route] = [p["name"] for p in query if p["required"]]
            for parameter in query:
                walk(f"{route} query {parameter['name']}", parameter["schema"], schemas, sent=True)
            bodies = {"body": operation.get("requestBody", {})} | operation["responses"]
            for label, body in bodies.items():
                for content in body.get("content", {}).values():
                    walk(f"{route} {label}", content.get("schema", {}), schemas, label == "body")
            offers.add(route)
    return {"offers": offers, "needs": needs}
