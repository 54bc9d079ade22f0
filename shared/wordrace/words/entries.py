"""Finding the entries of a list: in JSON, in a table's column, between commas or on lines."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from wordrace.words.wordlist import WordListError

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_HEADINGS = frozenset(
    {"word", "words", "wordlist", "answer", "answers", "guess", "guesses", "term", "lemma"}
    | {"wort", "wörter", "wortliste", "wörterliste"}
    | {"mot", "mots", "palabra", "palabras"}
)
_COLUMNS = _HEADINGS | {"count", "frequency", "freq", "rank", "anzahl"}
_TOTALS = frozenset({"total", "sum", "summe", "gesamt"})
_SAMPLE = 200
_TITLE_LINES = 3
# "#,word,count" is a header whose first column is the rank.
_COMMENT = re.compile(r"(?:^|(?<=\s))#(?![,;\t]\"?\w).*")
_ASIDE = re.compile(r"^[ \t]*(?:#|//|```).*", re.MULTILINE)
_BULLET = re.compile(r"(?:\d+[.)]|[-*•])\s+")
_NUMBER = re.compile(r"[-+]?\.?\d[\d.,\s]*(?:[eE][-+]?\d+)?%?")
_LETTERS = regex.compile(r"[\p{L}\p{M}'’-]+")

_Row = Sequence[str]


class Entries(NamedTuple):
    """The would-be words, the title, header and total lines around them, and the layout's name."""

    found: list[str]
    headings: list[str]
    layout: str


def find_entries(text: str) -> Entries:
    lines = [
        _COMMENT.sub("", line) if "#" in line else line
        for line in text.splitlines()
        if not line.lstrip().startswith(("# ", "//", "```"))
    ]
    start = next(filter(None, map(str.strip, lines)), "")[:1]
    if start == "<":
        raise WordListError("This is an HTML or XML page, not a word list; use the raw file")
    if start in ("[", "{"):
        return Entries(_json_entries(_ASIDE.sub("", text)), [], "JSON")
    titles, body = _split_title(lines)
    found, headings, layout = _text_entries(body)
    return Entries(found, titles + headings, layout)


def _json_entries(text: str) -> list[str]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise WordListError(f"The JSON is not valid: {error}") from None
    if isinstance(value, dict):
        # An error reply such as {"status": 404} is too short to pass for words with counts.
        counts = len(value) > 2 and all(isinstance(v, int | float) for v in value.values())
        value = list(value) if counts else value.get("words")
    if not isinstance(value, list):
        raise WordListError('The JSON is an object without a "words" array')
    return [_json_entry(item) for item in value]


def _json_entry(item: object) -> str:
    match item:
        case str(word) | {"word": str(word)} | [str(word), int() | float()]:
            return word
    # Bracketed, so that null and true are skipped instead of becoming words.
    return f"<{type(item).__name__ if isinstance(item, list | dict) else json.dumps(item)}>"


def _split_title(lines: list[str]) -> tuple[list[str], list[str]]:
    """Take off the lines above the first blank one, if they are unlike the rest."""
    filled = [number for number, line in enumerate(lines) if line.strip(" \t,;\u00a0")]
    body = [lines[number] for number in filled]
    for size in range(1, min(_TITLE_LINES + 1, len(body))):
        if filled[size] > filled[size - 1] + 1:
            sample = [line.strip() for line in body[size : size + _SAMPLE]]
            spaced = filled[size] + 1 not in filled[size : size + 2]
            if all(_is_title(line.strip(), sample, spaced) for line in body[:size]):
                return body[:size], body[size:]
            break
    return [], body


def _is_title(line: str, below: list[str], double_spaced: bool) -> bool:
    if separator := _separator(below):
        cells = _cells(line, separator)
        prose_below = any(_is_prose(cell) for row in below for cell in _cells(row, separator))
        return separator not in line or (any(map(_is_prose, cells)) and not prose_below)
    if not _LETTERS.fullmatch(line):
        return _mostly(_LETTERS.fullmatch, below) and _is_prose(line)
    # A lone word above a blank line is as likely the first word, unless something sets it apart.
    if double_spaced or line.islower() or len(below) < 3:
        return False
    lengths = set(map(len, below))
    if _case(line) in map(_case, below):
        return len(line) > max(lengths)
    return len(line) not in lengths or len(below) >= 10


def _text_entries(lines: list[str]) -> Entries:
    separator = _separator(lines[:_SAMPLE])
    if separator is None:
        words = [_cell(line) for line in lines]
        top = int(_is_heading(words[0], words[1:_SAMPLE])) if len(words) > 1 else 0
        return Entries(words[top:], lines[:top], "one per line")
    name = _SEPARATORS.get(separator, "spaces")
    table = _table([_cells(line, separator) for line in lines[:_SAMPLE]])
    if table is None:
        top = int(len(lines) > 1 and separator not in lines[0])
        words = [cell for line in lines[top:] for cell in _cells(line, separator) if cell]
        return Entries(words, lines[:top], f"separated by {name}")
    column, top = table
    rows = [_cells(line, separator) for line in lines[top:]]
    end = len(rows) - _ends_in_total(rows, column)
    words = [_at(row, column) or separator.join(row) for row in rows[:end]]
    headings = lines[:top] + lines[top + end :]
    return Entries(words, headings, f"column {column + 1} of a table with {name}")


def _ends_in_total(rows: list[_Row], column: int) -> bool:
    """Whether the last row adds up the others. Otherwise "total" is a word like any other."""
    if not rows or _at(rows[-1], column).lower() not in _TOTALS:
        return False
    counts = [re.sub(r"\D", "", _at(row, column + 1))[:18] for row in rows]
    *parts, total = (int(count or 0) for count in counts)
    return total > 0 and total == sum(parts)


def _is_heading(first: str, below: list[str]) -> bool:
    """Whether `first` names a single column. "guess" atop five-letter words is one of them."""
    if all(map(_NUMBER.fullmatch, below)):
        return True
    like_the_rest = {len(word) for word in below} == {len(first)}
    return first.lower() in _HEADINGS and not (like_the_rest and _case(first) in map(_case, below))


def _separator(lines: list[str]) -> str | None:
    for separator in _SEPARATORS:
        if lines and 2 * sum(separator in line.strip(" \t") for line in lines) >= len(lines):
            return separator
    # Spaces separate only a word from its count: otherwise they mark a title or a phrase.
    pairs = [_cell(line).split() for line in lines]
    counted = sum(len(pair) == 2 and any(map(_NUMBER.fullmatch, pair)) for pair in pairs)
    return " " if counted > 1 and 2 * counted > len(lines) else None


def _table(rows: list[_Row]) -> tuple[int, int] | None:
    """The column of words and the number of header rows, or None if every cell is an entry."""
    top = [cell.lower() for cell in rows[0]]
    if len(top) > 1 and _COLUMNS.issuperset(top) and len(_HEADINGS.intersection(top)) == 1:
        return next(index for index, cell in enumerate(top) if cell in _HEADINGS), 1
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    if len(wide) < 2:
        return None
    columns = [[_at(row, index) for row in wide] for index in range(min(map(len, wide[-2:])))]
    numeric = [i for i, cells in enumerate(columns) if _mostly(_NUMBER.fullmatch, cells)]
    wordy = [i for i, cells in enumerate(columns) if _mostly(_LETTERS.fullmatch, cells)]
    for number, row in enumerate(rows[:10]):
        named = [index for index, cell in enumerate(row) if cell.lower() in _HEADINGS]
        can_be_header = row in wide and (numeric or row is wide[0])
        if named and can_be_header and not any(map(_NUMBER.fullmatch, row)):
            return named[0], number + 1
    if not wordy:
        return None
    column = max(wordy, key=lambda index: 2 * len(set(columns[index])) > len(wide))
    if numeric:
        return column, next(n for n, row in enumerate(rows) if any(map(_NUMBER.fullmatch, row)))
    if len(wordy) < len(columns) or all(len(row) == 2 for row in wide):
        return column, rows.index(wide[0])
    return None


def _cells(line: str, separator: str) -> _Row:
    if separator == " ":
        return _cell(line).split()
    # Line by line, so that a stray quote cannot swallow the words after it.
    if '"' in line:
        try:
            quoted = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise WordListError(f"The CSV is not valid: {error}") from None
        return [_cell(cell) for cell in quoted]
    return [_cell(cell) for cell in line.split(separator)]


def _cell(text: str) -> str:
    text = text.strip()
    if text.isalnum():
        return text
    if bullet := _BULLET.match(text):
        return text[bullet.end() :]
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        return text[1:-1].strip()
    return text


def _at(row: _Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(bool(test(cell)) for cell in filled) >= len(filled)


def _is_prose(cell: str) -> bool:
    return len(cell.split()) > 1


def _case(word: str) -> tuple[bool, bool]:
    return word.isupper(), word.islower()
