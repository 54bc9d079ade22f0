"""An OpenAPI document as one HTML page, without scripts and with only relative links."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from wordrace_server.api.openapi import Json

_STYLE = (files(__package__) / "docs.css").read_text("utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; img-src 'self'; style-src 'sha256-{_STYLE_HASH}'"

#: A method, a path and an operation.
_Route = tuple[str, str, Json]


def render_page(document: Json, root: str) -> str:
    """`root` leads from the page to the server's own root."""
    info = document["info"]
    title = f"{escape(info['title'])} REST API"
    routes = [
        (method.upper(), path, operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]
    groups = {
        tag["name"]: [route for route in routes if tag["name"] in route[2]["tags"]]
        for tag in document["tags"]
    }
    sections = {name: "".join(map(_route, group)) for name, group in groups.items()}
    sections["Errors"] = _errors(routes)
    sections["Types"] = "".join(_type(*pair) for pair in document["components"]["schemas"].items())
    contents = "".join(_contents(name, groups.get(name, ())) for name in sections)
    body = "".join(f'<h2 id="{name}">{name}</h2>{html}' for name, html in sections.items())
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<link rel="icon" href="{root}static/icon.svg">
<style>{_STYLE}</style>
<nav aria-label="Contents"><ul>{contents}</ul></nav>
<main>
<h1>{title} <small>{escape(info["version"])}</small></h1>
<p><a href="{root}">Play</a> · <a href="{root}docs/openapi.json">OpenAPI document</a> ·
<a href="{root}v1/ws/schema.json">Schema of socket messages</a></p>
{_paragraphs(info["description"])}
{body}
</main>
</html>
"""


def _contents(name: str, routes: Sequence[_Route]) -> str:
    links = "".join(
        f'<li><a href="#{operation["operationId"]}">{escape(operation["summary"])}</a></li>'
        for *_, operation in routes
    )
    return f'<li><a href="#{name}">{name}</a>{links and f"<ul>{links}</ul>"}</li>'


def _route(route: _Route) -> str:
    method, path, operation = route
    facts = []
    if security := operation.get("security"):
        facts.append(("Token", "optional" if {} in security else "required"))
    for parameter in operation.get("parameters", ()):
        name = f"{'?' * (parameter['in'] == 'query')}{parameter['name']}"
        about = _text(parameter.get("description", ""))
        without_null = parameter["schema"].get("oneOf", [parameter["schema"]])[0]
        kind = _field(without_null, parameter["required"])
        facts.append((f"<code>{escape(name)}</code>", f"{about} <small>{kind}</small>"))
    if body := operation.get("requestBody"):
        facts.append(("Body", _content(body) + ("" if body["required"] else ", optional")))
    refused = []
    for status, response in operation["responses"].items():
        if int(status) < 400:
            about = _text(response["description"])
            facts.append((status, f"{_content(response)} <small>{about}</small>"))
        else:
            refused.append(f'<a href="#status-{status}">{status}</a>')
    if refused:
        facts.append(("Errors", " ".join(refused)))
    return (
        f'<section id="{operation["operationId"]}"><h3>{escape(operation["summary"])}</h3>'
        f'<p class="route"><b>{method}</b> <code>{escape(path)}</code></p>'
        f"{_paragraphs(operation.get('description', ''))}{_facts(facts)}</section>"
    )


def _errors(routes: Sequence[_Route]) -> str:
    codes = {
        status: ", ".join(f"`{code}`" for code in response["description"].split(", "))
        for *_, operation in routes
        for status, response in operation["responses"].items()
        if int(status) >= 400
    }
    rows = [(f'<span id="status-{at}">{at}</span>', _text(codes[at])) for at in sorted(codes)]
    return (
        '<section><p>An error is a <a href="#type-Problem">Problem</a>, sent as'
        f" <code>application/problem+json</code>, with one of these codes.</p>{_facts(rows)}"
        "</section>"
    )


def _type(name: str, schema: Json) -> str:
    fields = [
        (f"<code>{escape(field)}</code>", _field(kind, field in schema.get("required", ())))
        for field, kind in schema["properties"].items()
    ]
    about = _paragraphs(schema.get("description", ""))
    return f'<section id="type-{name}"><h3>{name}</h3>{about}{_facts(fields)}</section>'


def _content(holder: Json) -> str:
    return ", ".join(
        _kind(content["schema"]) if media == "application/json" else f"<code>{escape(media)}</code>"
        for media, content in holder.get("content", {}).items()
    )


def _field(schema: Json, required: bool) -> str:
    if required:
        return _kind(schema)
    default = schema.get("default")
    note = "optional" if default is None else f"default {escape(json.dumps(default))}"
    return f"{_kind(schema)} <i>{note}</i>"


def _kind(schema: Json) -> str:
    if reference := schema.get("$ref"):
        name = reference.rpartition("/")[2]
        return f'<a href="#type-{name}">{name}</a>'
    if choices := schema.get("anyOf"):
        return " or ".join(map(_kind, choices))
    if values := schema.get("enum"):
        return " | ".join(f"<code>{escape(json.dumps(value))}</code>" for value in values)
    if items := schema.get("items"):
        return f"list of {_kind(items)}"
    if values := schema.get("additionalProperties"):
        return f"map of {_kind(values)}"
    words = [schema.get("format") or schema.get("type", "anything")]
    if "minimum" in schema:
        words.append(f"from {schema['minimum']:,.0f}")
    if "maximum" in schema:
        words.append(f"to {schema['maximum']:,.0f}")
    if "maxLength" in schema:
        words.append(f"of up to {schema['maxLength']} characters")
    return " ".join(words)


def _facts(facts: Iterable[tuple[str, str]]) -> str:
    return f"<dl>{''.join(f'<dt>{name}</dt><dd>{value}</dd>' for name, value in facts)}</dl>"


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{_text(part)}</p>" for part in text.split("\n\n") if part)


def _text(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
