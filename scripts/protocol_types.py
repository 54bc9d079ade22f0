"""Writes the browser client's types and its settings' ranges from Python's. Run by `make types`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from msgspec import NODEFAULT, Struct, inspect

from wordrace import protocol
from wordrace.protocol.lists import MAX_HOMEWORK_WORDS
from wordrace.rules import Options, resolve
from wordrace.rules.league import MAX_LEAGUE_NAME
from wordrace.rules.names import MAX_NAME, MAX_TITLE
from wordrace.validation import allowed

_CLIENT = Path(__file__).parents[1] / "clients/wordrace_web"
_HEADER = "// Generated from wordrace.protocol by `make types`. Do not edit.\n"
_WIDTH = 100
#: The types are global, and a browser already has these names.
_RENAMED = {"Report": "ClassReport", "Error": "ErrorMessage", "History": "HistoryPage"}
_PLAIN: dict[type[inspect.Type], str] = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.DateType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def generated() -> dict[Path, str]:
    return {
        _CLIENT / "protocol.d.ts": protocol_types(),
        _CLIENT / "js/server/options.js": options(),
    }


def options() -> str:
    """Each range or set of choices, with a race's default as `usual`. A choice is a form's text."""
    race, lines = resolve(Options(mode="race")), []
    for name, field in (allowed(Options) | allowed(protocol.NewMatch)).items():
        usual = getattr(race, name, None)
        if field.kind is int:
            entry = {"usual": usual, "min": field.least, "max": field.most}
        elif field.kind is bool:
            entry = {"usual": json.dumps(bool(usual)), "choices": ("true", "false")}
        elif field.choices:
            entry = {"usual": usual, "choices": field.choices}
        else:
            continue
        lines.append(f"  {name}: {json.dumps(entry)},\n")
    limits = {"name": MAX_NAME, "league": MAX_LEAGUE_NAME, "title": MAX_TITLE}
    limits["homework"] = MAX_HOMEWORK_WORDS
    return (
        f"{_HEADER}export const OPTIONS = /** @type {{const}} */ ({{\n{''.join(lines)}}});\n"
        f"export const LIMITS = {json.dumps(limits)};\n"
    )


def protocol_types() -> str:
    structs = [
        value
        for value in vars(protocol).values()
        if isinstance(value, type) and issubclass(value, Struct)
    ]
    commands = get_args(protocol.Command)
    unions: dict[str, Iterable[Any]] = {
        "Message": get_args(protocol.Message),
        "Command": commands,
        "RepeatableCommand": [command for command in commands if command.repeatable],
    }
    return _HEADER + declarations(structs, unions)


def declarations(structs: Iterable[Any], unions: dict[str, Iterable[Any]]) -> str:
    """TypeScript for these structs, every struct that they hold, and these unions of structs."""
    declared: dict[str, str] = {}

    def written(kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType():
                return declare(kind)
            case inspect.UnionType():
                return " | ".join(map(written, kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.CollectionType():
                item = written(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.DictType():
                return f"Record<string, {written(kind.value_type)}>"
            case inspect.Metadata(extra_json_schema={"enum": values}):
                return " | ".join(map(json.dumps, values))
            case inspect.Metadata():
                return written(kind.type)
        if type(kind) not in _PLAIN:
            raise TypeError(f"{__file__} has no TypeScript for {kind}")
        return _PLAIN[type(kind)]

    def declare(struct: inspect.StructType) -> str:
        name = _RENAMED.get(struct.cls.__name__, struct.cls.__name__)
        fields = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag else []
        for field in struct.fields:
            sent = field.required or field.default_factory not in (NODEFAULT, list, dict, set)
            omitted = not sent and struct.cls.__struct_config__.omit_defaults
            fields.append(f"{field.encode_name}{'?' if omitted else ''}: {written(field.type)}")
        declared[name] = _object(name, fields)
        return name

    for struct in structs:
        written(inspect.type_info(struct))
    for name, members in unions.items():
        names = [written(inspect.type_info(member)) for member in members]
        declared[name] = f"type {name} = {' | '.join(names)};"
    return "".join(f"{declared[name]}\n" for name in sorted(declared))


def _object(name: str, fields: list[str]) -> str:
    # Not an interface, which would merge with a browser's type of the same name without a word.
    line = f"type {name} = {{ {'; '.join(fields)} }};"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"type {name} = {{", *(f"  {field};" for field in fields), "};"])


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8", newline="\n")
