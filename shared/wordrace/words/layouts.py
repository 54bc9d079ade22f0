"""A list's text as rows of cells, whether it is lines, a table, JSON or a script's array."""

import csv
import html
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from wordrace.words.cells import TITLE, gives_words, words_in
from wordrace.words.wordlist import MAX_CARDS, MAX_WORDS, Entry, unreadable

#: A line's number and its cells.
Row = tuple[int, list[str]]

RUNNING = "commas and spaces"


class Layout(NamedTuple):
    """The `rows` that hold something, the name of their `kind`, and the `asides` around them.

    A list that is short enough for clues keeps its `lines` as written, and their `separator`.
    """

    rows: list[Row]
    kind: str
    asides: list[Entry]
    separator: str = ""
    lines: Sequence[str] = ()


_NO_LIST = {
    "empty": r"\s*\Z",
    "markup": r"\s*<(?!(?:b|i|u|em|strong|span|font)\b|div>.*\t)",
    "binary": r"%PDF|\{\\rtf|[^\0]*\0",
}
MARKS = {"tabs": "\t", "semicolons": ";", "commas": ",", "bars": "|", "spaces": " "}
_ANKI = {"tab": "tabs", "semicolon": "semicolons", "comma": "commas", "pipe": "bars"}
# The one on most lines is taken, and of those the first: a definition has commas of its own.
_DASH = r"(?<=\S)[ \xa0]+(?:[-–—=→]|[-=]>)[ \xa0]|:[ \xa0]|(?<=\w)(?:=(?=\S)|[–—:](?=[^\W\d]))"
SIGNS = {"tabs": "\t", "semicolons": rf";(?! )|^(?:(?!{_DASH})[^;])*+;", "commas": r",\S"}
SIGNS |= {"bars": r"\|", "dashes": _DASH, RUNNING: r",(?!\S)", "slashes": r"^[^\s/]+/\S+$"}
# A quoted cell may span lines. A stray quote is none, so it cannot swallow the words after it.
_QUOTED = r'(?<![^\n\t;,|]) ?"(?:[^"]|"")*+"(?![^\n\t;,|])'
# "#,word,count" is a header whose first column is the rank. "sep=;" is a hint for Excel.
# Within a cell that has words to its right, as in a sheet, no comment begins.
_IN_A_CELL = r"(?<=\S )[^\t\n]{0,200}\t[^\W\d]"
COMMENT = rf"(?<!\S)(?=[#/`])(?!{_IN_A_CELL})(?:#(?![,;\t]\"?\w)|//|```).*|\Asep=.$"
_FLASH_CARD = re.compile(
    r"</?(?:(br|div|p|li|hr|h\d|tr|td)|b|i|u|a|em|strong|span|font|img|ul|ol|su[bp]|small|code"
    r"|mark|table|tbody)\b[^<>\n]*>|\[sound:[^][\n]*\]"
)
# Quizlet can put a semicolon between cards.
_CARDS_ON_ONE_LINE = re.compile(r"(?:(?=[^;\n]*?(?:[\t,]| - ))[^;\n]++(?:;|$)){2,}+")
_NUMBERED_ON_ONE_LINE = re.compile(r"(?m)^(?: *+\d++[.)](?: *+[^\W\d]++){1,2}){2,}+[ .]*$")
_JSON = re.compile(r"(?:\s*+(?:#|//|```).*\n)*+\s*(?:\{|\[(?![ x]\] |sound:))")
_ARRAY = re.compile(r"(?:=|\bexport )[\w\s.(]{0,20}[\[({](\s*[\"'][^][(){}]*)")
# Word's bullets are private characters of a symbol font.
_BULLET = re.compile(
    r"(?:(?:[-–—*+]|\[[ x]\]|[a-zA-Z]\.|[ivx]+\.)(?:\s+|$)|[•·‣⁃■-◿☐-☒✓-➿\uf000-\uf0ff]\s*"
    r"|(?:\d+\.(?!\d)|\(?(?:\d+|[a-zA-Z]|[ivx]+)\)(?<!\([a-zA-Z]\)(?=\w)))\s*){0,2}"
)
_QUOTES = re.compile(r"^[\"'“‘](.*)[\"'”’]$")
# A lone line that is a phrase, a title or a server's message, and no series of words.
_MESSAGE = re.compile(r"\S+ \S+|[A-Z][a-z]\S* (?:\S+ \S+|(?:.* )?[a-z].*)")
_RUNNING_CELL = re.compile(r'((?:"[^"]*"|\([^()]*\)|[^,;|])*+)[,;|]?')


def split_rows(text: str, language: str, column_chosen: bool) -> Layout:
    if fault := next((fault for fault, sign in _NO_LIST.items() if re.match(sign, text)), None):
        raise unreadable(fault)
    # A table has more cells than words, but what lies on a few long lines is all words.
    if sum(map(text.count, "\n\t;,| ")) > min(3 * MAX_WORDS, MAX_WORDS + 50 * text.count("\n")):
        raise unreadable("too_large")
    asides: list[Entry] = []

    def tidied(found: re.Match[str]) -> str:
        if found["comment"]:
            asides.append(Entry(found[0], "comment"))
        return "" if found["comment"] else found[0].replace("\n", " ")

    if _JSON.match(text):
        return _json(re.sub(r"(?m)^[ \t]*(?P<comment>(?:#|//|```).*)", tidied, text), asides)
    written = _FLASH_CARD.sub(lambda tag: " " if tag[1] else "", text)
    body = re.sub(f"(?m){_QUOTED}|(?P<comment>{COMMENT})", tidied, unescaped(written))
    body = re.sub("[،，、] ?", ", ", body)
    if _CARDS_ON_ONE_LINE.fullmatch(body.strip()):
        body, written = body.replace(";", "\n"), unescaped(written).replace(";", "\n")
    body = _NUMBERED_ON_ONE_LINE.sub(lambda line: re.sub(r" +(?=\d)", "\n", line[0]), body)
    anki = re.match(r"(?:#.*\n)*?#(?:separator:(\w*)|html:)", text)
    if array := _ARRAY.search(body):
        before, after = body[: array.start(1)], body[array.end() :]
        if _ARRAY.search(after):
            raise unreadable("several_arrays")
        asides += (Entry(code.strip(), "code") for code in (before, after))
        body, kind = array[1], "script"
    else:
        sample = [line for line in re.sub(_QUOTED, "x", body[:100_000]).split("\n") if line.strip()]
        kind = _ANKI.get(((anki and anki[1]) or "").lower()) or _separator(sample, column_chosen)
    lines = enumerate(body.split("\n"), 1)
    rows = [(n, row) for n, line in lines if any(row := _row(line, kind, language, asides))]
    as_written = _lines(written, body) if len(rows) <= MAX_CARDS and not array else ()
    return Layout(rows, "Anki" if anki else kind, asides, kind, as_written)


def unescaped(text: str) -> str:
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)


def unbulleted(text: str) -> str:
    return _BULLET.sub("", text.strip(), count=1)


def _lines(written: str, body: str) -> list[str]:
    """The lines of `body` with their comments, entities and commas, if they can be told apart."""
    written = re.sub(f"(?m){_QUOTED}|{COMMENT}", lambda cell: cell[0].replace("\n", " "), written)
    return (written if written.count("\n") == body.count("\n") else body).split("\n")


def _json(body: str, asides: list[Entry]) -> Layout:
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
        asides += (Entry(key, "in another column") for key in value if key != "words")
        value = value.get("words")
    if not isinstance(value, list):
        raise unreadable("json_without_words")
    keys = list({key: None for item in value if isinstance(item, dict) for key in item})[:100]
    rows: list[Row] = [(0, keys)] if keys else []
    for item in value:
        cells = [item.get(key, "") for key in keys] if isinstance(item, dict) else item
        cells = cells if isinstance(cells, list) else [cells]
        # Bracketed, so that null and true are skipped instead of becoming words.
        rows.append((0, [c if isinstance(c, str) else f"<{json.dumps(c)}>" for c in cells]))
    return Layout(rows, "JSON objects" if keys else "JSON", asides)


def _separator(lines: list[str], column_chosen: bool) -> str:
    if all("\t" in line for line in lines):  # A sheet has a tab even beside an empty cell.
        return "tabs"
    lines = [*map(_cell, lines[:200])]
    counts = {kind: sum(bool(re.search(sign, s)) for s in lines) for kind, sign in SIGNS.items()}
    if len(lines) < 2:  # One line with a colon is a message or has a label; it is no glossary.
        del counts["dashes"]
    kind = max(counts, key=counts.__getitem__)
    usual = 2 * counts[kind] >= len(lines)
    if counts["tabs"] and not (usual and kind in MARKS and 2 * counts["tabs"] < len(lines)):
        return "tabs"
    if usual:
        return kind
    # A space may as well be inside a phrase, so it must be on every line, or beside counts.
    split = [line.split() for line in lines if " " in line and not gives_words(line)]
    counted = sum(column_chosen or row[0][0].isdigit() != row[-1][0].isdigit() for row in split)
    everywhere = sum(parts[0].isalpha() for parts in split) == len(lines)
    everywhere &= column_chosen or len(lines) > 1 or not _MESSAGE.fullmatch(lines[0])
    return "spaces" if everywhere or 2 * counted > max(len(lines), 2) else "one per line"


def _row(line: str, kind: str, language: str, asides: list[Entry]) -> list[str]:
    if kind == "one per line" or line.isalpha():
        return [_cell(line)]
    if kind == "slashes":
        return _cell(line).split("/") if re.match(SIGNS[kind], _cell(line)) else [_cell(line)]
    if kind == "dashes":
        return [*map(_cell, re.split(SIGNS[kind], line, maxsplit=1))]
    if kind == RUNNING:
        if label := re.match(r"[^,:]*: ", line):
            asides.append(Entry(label[0].strip(), TITLE))
        line = line[label.end() :] if label else line
        cells = [*map(_cell, _RUNNING_CELL.findall(line))]
        # "Hund, der" is one entry.
        one = len(cells) == 3 and all(e.reason for e in words_in(_cell(line), language)[1:])
        return [_cell(line)] if one and " " not in words_in(cells[0], language)[0].text else cells
    text, mark = _cell(line) if kind == "spaces" else line, MARKS.get(kind, ",")
    try:
        return [*map(_cell, next(csv.reader([text], delimiter=mark, skipinitialspace=True)))]
    except csv.Error:
        raise unreadable("long_cell") from None


def _cell(text: str) -> str:
    if text.isalnum():
        return text
    return _QUOTES.sub(r"\1", unbulleted(text)).strip()
