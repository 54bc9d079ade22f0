"""Which cells of a table are its words: not the title, header or total, nor another column."""

import re
from collections import defaultdict
from collections.abc import Callable

from wordrace.words.layouts import Row
from wordrace.words.wordlist import ColumnNeeded, Entry, examples

_HEADINGS = {"word", "words", "wordlist", "answer", "answers", "guess", "guesses", "term", "lemma"}
_HEADINGS |= {"wort", "wörter", "wortliste", "wörterliste", "mot", "mots", "palabra", "palabras"}
_FLOWING = ("commas and spaces", "script")
_is_text = re.compile(r"(?!<)[\W_]*[^\W\d_]").match


def take_column(
    rows: list[Row], kind: str, choice: str, strict: bool
) -> tuple[list[Entry], int | None, str]:
    """The entries, their column unless they come from all, and a warning if that was a guess."""
    top, header = _top(rows[:200], kind, choice)
    end = len(rows) - _ends_in_total(rows[top:])
    columns = _columns(rows[top:end])
    texts = {n: cells for n, cells in columns.items() if _mostly(_is_text, cells)}
    counted = any(len(cells) > 1 for n, cells in columns.items() if n not in texts)
    flowing = kind in _FLOWING or (end - top < 2 and kind not in ("spaces", "Anki"))
    names = {cell.lower(): n for n, cell in enumerate(header, 1)}
    column, warning = min(texts, default=None) if counted else None, ""
    if choice:
        column = int(choice[:9]) if choice.isdecimal() else names.get(choice)
        if texts and column not in columns and choice != "all":
            raise _needed(f"The list has nothing in column {examples([choice])}", texts, header)
    elif len(texts) > 1 and (counted or header or not flowing):
        needed = _needed("The list has several columns of words", texts, header)
        if strict or kind == "spaces":
            raise needed
        column, warning = _guess(texts, names, counted, kind), str(needed)
    elif kind == _FLOWING[0] and [*map(len, texts.values())] == [end - top] * 2 != [1, 1]:
        warning = str(_needed("Every line has two words, and both were taken", texts, header))
    around = rows[:top] + rows[end:]
    entries = [Entry(n, " ".join(row).strip(), "title, header or total") for n, row in around]
    for line, row in rows[top:end]:
        for number, cell in enumerate(row, 1):
            if column in (None, number):
                entries += [Entry(line, part) for part in _parts(cell) if part]
            elif _is_text(cell):
                entries.append(Entry(line, cell, "in another column"))
    return entries, column, warning


def counts_by_word(rows: list[Row]) -> dict[str, float]:
    """The count beside each cell, if the table has a column of numbers that is no numbering."""
    numbers: dict[int, list[tuple[float, list[str]]]] = defaultdict(list)
    for _, row in rows:
        for column, cell in enumerate(row):
            if re.fullmatch(r"[0-9]{1,18}(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?", cell):
                numbers[column].append((float(cell), row))
    for _, counted in sorted(numbers.items()):
        if any(number != place for place, (number, _) in enumerate(counted, 1)):
            return {cell: number for number, row in counted for cell in row}
    return {}


def _parts(cell: str) -> list[str]:
    """The cell "big, large" holds two words, but "a place, green" is a phrase."""
    return re.split(",(?: |$)", cell) if "," in cell and not re.search("[^,] ", cell) else [cell]


def _needed(cause: str, texts: dict[int, list[str]], header: list[str]) -> ColumnNeeded:
    offer = {n: [*filter(None, header[n - 1 : n]), *cells[:4]] for n, cells in texts.items()}
    shown = ", ".join(f"{n} ({examples(offer[n])})" for n in sorted(offer)[:8])
    error = ColumnNeeded(f"{cause}. Choose column {shown} or all")
    error.columns = offer
    return error


def _guess(
    texts: dict[int, list[str]], names: dict[str, int], counted: bool, kind: str
) -> int | None:
    """Hosts' dictionaries depend on this choice, so it is frozen. None means all the columns."""
    single = [n for n in texts if kind == "Anki" or _mostly(lambda s: " " not in s, texts[n])]
    varied = [n for n in single if 2 * len(set(texts[n])) > len(texts[n])]
    grid = kind != "Anki" and not counted and len(single) == len(texts) > 2
    named = [n for name, n in names.items() if name in _HEADINGS]
    return next(iter(named if grid else named + varied + single), None)


def _top(rows: list[Row], kind: str, choice: str) -> tuple[int, list[str]]:
    """How many rows are titles or the header, and the header."""
    lines = [line or 0 for line, _ in rows]
    gap = next((n for n in range(1, len(rows))[:3] if lines[n] > lines[n - 1] + 1), 0)
    rest, packed = _columns(rows[gap:]), gap > 0 and lines[gap] + 1 in lines
    top = gap if all(_is_title(row, rest, packed) for _, row in rows[:gap]) else 0
    wide = [n for n in range(top, len(rows)) if sum(map(bool, rows[n][1])) > 1] or [top]
    for n in reversed(wide[:3] if rows else []):
        if _is_header(rows[n][1], _columns(rows[n + 1 :]), kind, choice, first=n == wide[0]):
            return n + 1, rows[n][1]
    return top if wide[0] > top and rows[top][1][0].islower() else wide[0], []


def _is_title(row: list[str], below: dict[int, list[str]], packed: bool) -> bool:
    """Whether a row above the first blank line is unlike the rows below it."""
    phrases = [n for n, cells in below.items() if _mostly(lambda s: " " in s, cells)]
    if any(" " in cell and n not in phrases for n, cell in enumerate(row, 1)):
        return True
    # A lone word is as likely to be the first word, unless something sets it apart.
    word, lengths = row[0], [*map(len, below.get(1, []))]
    if any(row[1:]) or not packed or word.islower() or len(lengths) < 3:
        return False
    if _case(word) in map(_case, below[1]):
        return len(word) > max(lengths)
    return len(word) not in lengths or len(lengths) >= 10


def _is_header(
    row: list[str], below: dict[int, list[str]], kind: str, choice: str, first: bool
) -> bool:
    names = {cell.lower() for cell in row if _is_text(cell)}
    pairs = [(cell, below[n]) for n, cell in enumerate(row, 1) if _is_text(cell) and n in below]
    counts = any(len(c) > (kind in _FLOWING) and not any(map(_is_text, c)) for _, c in pairs)
    if not first:
        return choice in names - {"all"} or (counts and bool(names & _HEADINGS))
    if counts or kind == "JSON objects" or choice in names - {"all"} or names == {"word", "count"}:
        return True
    # "guess" atop five-letter words is one of them.
    mixed = len({(len(s), _case(s)) for cell, cells in pairs for s in (cell, *cells)}) > 1
    unlike = len(names) > 1 and any(_case(cell) not in map(_case, cells) for cell, cells in pairs)
    capitals = unlike and all(cell[0].isupper() for cell, _ in pairs)
    table = kind not in _FLOWING or choice.isdecimal()
    return table and (capitals or (mixed and bool(names & _HEADINGS)))


def _ends_in_total(rows: list[Row]) -> bool:
    """Whether the last row adds up the others. Otherwise "total" is a word like any other."""
    if not rows or {"total", "sum", "summe", "gesamt"}.isdisjoint(map(str.lower, rows[-1][1])):
        return False
    counts = ([int(re.sub(r"\D", "", s)[:18] or 0) for s in c] for c in _columns(rows).values())
    return any(0 < numbers[-1] == sum(numbers[:-1]) for numbers in counts)


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for number, cell in (pair for _, row in rows for pair in enumerate(row, 1) if pair[1]):
        columns[number].append(cell)
    return dict(sorted(columns.items()))


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def _case(word: str) -> tuple[bool, bool]:
    return word.isupper(), word.islower()
