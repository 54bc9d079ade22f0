"""Writes the browser client's `protocol.d.ts` from `wordrace.protocol`. Run by `make types`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from msgspec import NODEFAULT, Struct, inspect

from wordrace import protocol

TARGET = Path(__file__).parents[1] / "clients/wordrace_web/protocol.d.ts"
_HEADER = "// Generated from wordrace.protocol by `make types`. Do not edit.\n"
_WIDTH = 100
#: The types are global, and a browser already has these names.
_RENAMED = {"Error": "ErrorMessage", "History": "HistoryPage"}
_PLAIN: dict[type[inspect.Type], str] = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.DateType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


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
    TARGET.write_text(protocol_types(), "utf-8", newline="\n")
