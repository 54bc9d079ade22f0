"""JSON Schema of the protocol's types, with each field described by its `#:` comment.

The comments are read from the source when a schema is first asked for, so no other work pays.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec

from wordrace import protocol, rules

Json = dict[str, Any]

_DATE = r"^\d{4}-\d{2}-\d{2}$"


def named(name: str) -> Any:
    return getattr(protocol, name, None) or getattr(rules, name)


def described(types: Iterable[Any], at: str) -> tuple[tuple[Json, ...], dict[str, Json]]:
    """A schema for each type, and those of the structs that they refer to, which belong `at`."""
    schemas, structs = msgspec.json.schema_components(types, ref_template=at + "/{name}")
    for name, schema in structs.items():
        struct, properties = named(name), schema["properties"]
        for field, key in zip(
            struct.__struct_fields__, struct.__struct_encode_fields__, strict=True
        ):
            properties[key]["description"] = _description(struct, field)
        if tag := struct.__struct_config__.tag_field:
            properties[tag]["description"] = "Which message this is."
    return schemas, structs


def standalone(title: str, unions: Mapping[str, Any]) -> Json:
    """One schema for all these unions, which a strict validator takes without any plug-in.

    It names no `$schema`, because it means the same in every draft from 7 on, and Ajv's default
    class refuses to be told of a later one.
    """
    schemas, structs = described(unions.values(), "#/$defs")
    definitions = dict(zip(unions, schemas, strict=True)) | structs
    return {
        "title": title,
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in unions],
        "$defs": _portable(definitions),
    }


def _portable(schema: Any) -> Any:
    """Only OpenAPI knows `discriminator`, and a validator need not know the format `date`."""
    if isinstance(schema, list):
        return [_portable(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    parts = {key: _portable(part) for key, part in schema.items() if key != "discriminator"}
    if parts.get("format") == "date":
        del parts["format"]
        parts["pattern"] = _DATE
    return parts


def _description(struct: type, field: str) -> str:
    """The comment `As Other.` stands for that of the same field in `Other`."""
    owner = next(base for base in struct.__mro__ if field in inspect.get_annotations(base))
    comment = _comments(owner.__module__)[owner.__name__, field]
    other = re.fullmatch(r"As ([A-Z]\w+)\.", comment)
    return _description(named(other[1]), field) if other else comment


@cache
def _comments(module: str) -> dict[tuple[str, str], str]:
    """By class and field: the `#:` lines above a field, or the one at the end of its own line."""
    source = inspect.getsource(sys.modules[module])
    lines, found = source.splitlines(), {}
    for struct in ast.parse(source).body:
        if not isinstance(struct, ast.ClassDef):
            continue
        start = struct.lineno
        for part in struct.body:
            if isinstance(part, ast.AnnAssign):
                comments = re.findall(r"#: (.*)", "\n".join(lines[start : part.end_lineno]))
                found[struct.name, ast.unparse(part.target)] = " ".join(comments)
            start = part.end_lineno or start
    return found
