"""A list's text as rows of cells, whether it is lines, a table, JSON or a script's array."""

import csv
import json
import re

from wordrace.words.wordlist import Entry, unreadable

Row = tuple[int | None, list[str]]

_NO_LIST = {"empty": r"\s*\Z", "markup": r"\s*<", "binary": r"%PDF|\{\\rtf|[^\0]*\0"}
_MARKS = {"tabs": "\t", "semicolons": ";", "commas": ",", "bars": "|", "spaces": " "}
# The one on most lines is taken, and of those the first: a definition has commas of its own.
_SIGNS = {"tabs": "\t", "semicolons": ";", "commas": r",\S", "bars": r"\|"}
_SIGNS |= {"dashes": r"(?<=\S) +[-–—=] |: ", "commas and spaces": r",(?!\S)"}
# "#,word,count" is a header whose first column is the rank.
_COMMENT = re.compile(r"(?<!\S)(?:#(?![,;\t]\"?\w)|//|```).*")
_JSON = re.compile(r"(?:\s*+(?:#|//|```).*\n)*+\s*[\[{]")
_ARRAY = re.compile(r"(?:=|\bexport )[\w\s.(]{0,20}[\[({](\s*[\"'][^][(){}]*)")
_BULLET_OR_QUOTES = re.compile(r"^(?:\d+[.)]|[-*•])\s+|^[\"'“‘](.*)[\"'”’]$")


def split_rows(text: str, column_chosen: bool) -> tuple[list[Row], str, list[Entry]]:
    """The rows with their line numbers, the name of their layout, and what lay around them."""
    if fault := next((fault for fault, sign in _NO_LIST.items() if re.match(sign, text)), None):
        raise unreadable(fault)
    lines, asides = text.splitlines(), []
    is_json = _JSON.match("\n".join(lines))
    for index, line in enumerate(lines):
        if comment := _COMMENT.match(line.lstrip()) if is_json else _COMMENT.search(line):
            lines[index] = line.removesuffix(comment[0])
            asides.append(Entry(index + 1, comment[0], "comment"))
    body = "\n".join(lines)
    if is_json:
        return _json(body, asides)
    if array := _ARRAY.search(body):
        before, after = body[: array.start(1)], body[array.end() :]
        if _ARRAY.search(after):
            raise unreadable("several_arrays")
        asides += (Entry(None, code.strip(), "code") for code in (before, after))
        lines, kind = ("\n" * before.count("\n") + array[1]).split("\n"), "script"
    elif re.match(r"\s*\d+ *\n", body) and re.search(r"(?m)^[^\W\d]+/\w", body):
        lines, kind = [line.partition("/")[0] for line in lines], "Hunspell"
    else:
        kind = _separator([_cell(line) for line in lines[:200] if line.strip()], column_chosen)
    rows: list[Row] = [(n, row) for n, line in enumerate(lines, 1) if any(row := _row(line, kind))]
    return rows, "Anki" if text.startswith("#separator:") else kind, asides


def _json(body: str, asides: list[Entry]) -> tuple[list[Row], str, list[Entry]]:
    try:
        value = json.loads(body)
    except json.JSONDecodeError as error:
        raise unreadable("json_syntax", line=error.lineno, character=error.colno) from None
    except (ValueError, RecursionError):
        raise unreadable("json_too_deep") from None
    if isinstance(value, dict):
        # An error reply such as {"status": 404} is too short to pass for words with counts.
        if len(value) > 2 and all(isinstance(count, int | float) for count in value.values()):
            value = {"words": list(value)}
        asides += (Entry(None, key, "in another column") for key in value if key != "words")
        value = value.get("words")
    if not isinstance(value, list):
        raise unreadable("json_without_words")
    keys = list({key: None for item in value if isinstance(item, dict) for key in item})[:100]
    rows: list[Row] = [(None, keys)] if keys else []
    for item in value:
        cells = [item.get(key, "") for key in keys] if isinstance(item, dict) else item
        cells = cells if isinstance(cells, list) else [cells]
        # Bracketed, so that null and true are skipped instead of becoming words.
        rows.append((None, [c if isinstance(c, str) else f"<{json.dumps(c)}>" for c in cells]))
    return rows, "JSON objects" if keys else "JSON", asides


def _separator(lines: list[str], column_chosen: bool) -> str:
    counts = {kind: sum(bool(re.search(sign, s)) for s in lines) for kind, sign in _SIGNS.items()}
    if len(lines) < 2:  # One line with a colon is a message or has a label; it is no glossary.
        del counts["dashes"]
    kind = max(counts, key=counts.__getitem__)
    if 2 * counts[kind] >= len(lines) > 0:
        return kind
    # A space may as well be inside a phrase, so it must be on every line, or beside counts.
    split = [parts for parts in map(str.split, lines) if len(parts) > 1]
    counted = sum(column_chosen or row[0][0].isdigit() != row[-1][0].isdigit() for row in split)
    everywhere = sum(parts[0].isalpha() for parts in split) == len(lines)
    return "spaces" if everywhere or 2 * counted > max(len(lines), 2) else "one per line"


def _row(line: str, kind: str) -> list[str]:
    if kind in ("one per line", "Hunspell", "dashes"):
        return [*map(_cell, re.split(_SIGNS[kind], line, maxsplit=1) if kind in _SIGNS else [line])]
    # Line by line, so that a stray quote cannot swallow the words after it.
    text, mark = _cell(line) if kind == "spaces" else line, _MARKS.get(kind, ",")
    try:
        return [*map(_cell, next(csv.reader([text], delimiter=mark, skipinitialspace=True)))]
    except csv.Error:
        raise unreadable("long_cell") from None


def _cell(text: str) -> str:
    return text if text.isalnum() else _BULLET_OR_QUOTES.sub(r"\1", text.strip()).strip()
