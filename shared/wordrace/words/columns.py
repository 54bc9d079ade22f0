"""Which cells of a table are its words: not the title, header or total, nor another column."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from wordrace.rules import normalize
from wordrace.rules.languages import USAGES
from wordrace.words.cells import TITLE, is_article, words_in
from wordrace.words.layouts import RUNNING, Row
from wordrace.words.wordlist import ChoiceNeeded, ColumnNeeded, Entry, examples

# A glossary's headings are as often in its other language, so every language's count.
_HEADINGS = {h for use in USAGES.values() for h in normalize(f"{use.words} {use.headings}").split()}
_FLOWING = (RUNNING, "script")
_is_number = re.compile(r"\W*\d[\W\deE]*").fullmatch
_is_text = re.compile(r"(?![-¨<])[\W_]*[^\W\d_].").match


def take_column(
    rows: list[Row], kind: str, choice: str, headed: bool | None, language: str
) -> tuple[Iterator[Entry], int | None]:
    """The entries, and their column unless they come from all. Raises `ChoiceNeeded`."""
    sections = set() if headed is False else _sections(rows)
    top, header, sure = _top(rows[:200], kind, choice, False if sections else headed, language)
    end = len(rows) - _ends_in_total(rows[top:])
    columns = _columns(rows[top:end])
    texts = {n: cells for n, cells in columns.items() if _mostly(_is_text, cells[:1000])}
    texts = {n: cells for n, cells in texts.items() if not _are_labels(cells, language)} or texts
    counted = any(len(cells) > 1 for n, cells in columns.items() if n not in texts)
    flowing = kind in _FLOWING or (end - top < 2 and kind not in ("spaces", "Anki"))
    # Running text with two words on most lines, or three on all, may as well be a glossary.
    widths = [sum(map(bool, row)) for _, row in rows[top:end]] if kind == RUNNING else []
    regular = len(widths) > 1 and (2 * widths.count(2) > len(widths) or set(widths) == {3})
    flowing = flowing and not (counted or header or regular)
    column = None if flowing or len(columns) < 2 else min(texts, default=None)
    offer = {n: [*filter(None, header[n - 1 : n]), *cells[:4]] for n, cells in texts.items()}
    if choice:
        names = {cell.lower(): n for n, cell in enumerate(header, 1)}
        column = int(choice[:9]) if choice.isdecimal() else names.get(choice)
        if texts and column not in columns and choice != "all":
            raise ColumnNeeded(f"The list has nothing in column {examples([choice])}", offer)
    elif len(texts) > 1 and not flowing:
        raise ColumnNeeded("The list has several columns of words", offer)
    if not sure:
        cells = [*filter(None, header)]
        ask = f"Say whether {examples(cells)} is a header"
        options = dict.fromkeys(("true", "false"), cells[:4])
        raise ChoiceNeeded("header", "The first row may be a header or words", ask, options)

    def entries() -> Iterator[Entry]:
        for index, (_, row) in enumerate(rows):
            # A printed table repeats its header on each page.
            if not top <= index < end or index in sections or (row == header and len(row) > 1):
                yield Entry(" ".join(row).strip(), TITLE)
                continue
            for number, cell in enumerate(row, 1):
                if cell and column in (None, number):
                    yield from words_in(cell, language)
                elif _is_text(cell):
                    yield Entry(cell, "in another column")

    return entries(), column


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


def _are_labels(cells: list[str], language: str) -> bool:
    """Whether a column has only articles, or the same text all the way down."""
    return (len(cells) > 2 and len(set(cells)) == 1) or (
        len(cells) > 1 and all(is_article(cell, language) for cell in cells)
    )


def _sections(rows: list[Row]) -> set[int]:
    """The headings of groups that blank lines set apart, if only they have capitals."""
    firsts = {n for n, (line, _) in enumerate(rows) if not n or line > rows[n - 1][0] + 1}
    titled = all(not any(rows[n][1][1:]) and n + 1 not in firsts for n in firsts)
    if len(firsts) < 2 or not titled or len(rows) - 1 in firsts:
        return set()
    capitals = {n for n, (_, row) in enumerate(rows) if row[0][:1].isupper()}
    return firsts if capitals == firsts else set()


def _top(
    rows: list[Row], kind: str, choice: str, headed: bool | None, language: str
) -> tuple[int, list[str], bool]:
    """How many rows are titles or the header, the header, and whether that is sure."""
    if kind == "JSON objects":
        return 1, rows[0][1], True
    if not rows or headed is False or (kind == "Anki" and not headed):
        return 0, [], True
    lines = [line for line, _ in rows]
    gap = next((n for n in range(1, len(rows))[:3] if lines[n] > lines[n - 1] + 1), 0)
    rest, packed = _columns(rows[gap:]), gap > 0 and lines[gap] + 1 in lines
    top = gap if all(_is_title(row, rest, packed) for _, row in rows[:gap]) else 0
    wide = [n for n in range(top, len(rows)) if sum(map(bool, rows[n][1])) > 1]
    if not wide or wide[0] > top + 3 or 2 * len(wide) < len(rows) - wide[0]:
        wide = [top]
    for n in reversed(wide[:3]):
        row = rows[n][1]
        below = _columns([other for other in rows[n + 1 :] if other[1] != row or not row[1:]])
        verdict = _is_header(row, below, kind, choice, language, first=n == wide[0])
        if verdict is not False and not (headed and verdict is None):
            return n + 1, row, bool(verdict)
    if headed:
        # One title above a single column is the header that was meant.
        last = wide[0] if len(row) > 1 or not top else top - 1
        return last + 1, rows[last][1], True
    if (gap, top) == (1, 0) and packed and len(row) == 1 and row[0][0].isupper():
        return 1, row, False
    return top if rows[top][1][0].islower() else wide[0], [], True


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
    row: list[str], below: dict[int, list[str]], kind: str, choice: str, language: str, first: bool
) -> bool | None:
    """None if it may as well be words. Under another wide row, only a clear header is one."""
    pairs = [(cell, below.get(n, [])) for n, cell in enumerate(row, 1) if _is_text(cell)]
    if choice != "all" and choice in (cell.lower() for cell, _ in pairs):
        return True
    pairs = [(cell, cells) for cell, cells in pairs if cell.lower() not in map(str.lower, cells)]
    known = sum(_is_heading(cell) for cell, _ in pairs)
    counts = any(len(c) > (kind in _FLOWING) and all(map(_is_number, c)) for _, c in pairs)
    if counts or not first or not pairs:
        return counts and (first or known > 0)
    named = all(_is_heading(cell) or cell.lower() in USAGES for cell, _ in pairs)
    if len(pairs) > 1 and (named or 2 * known > len(pairs)):
        return True
    if not below or (kind in _FLOWING and len(pairs) > 2):
        return False
    capitals = all(cell[0].isupper() for cell, _ in pairs)
    unlike = sum(capitals and bool(c) and _case(s) not in map(_case, c) for s, c in pairs)
    if unlike + known > 1:
        return True
    if len(pairs) > 1:
        return None if known or unlike else False
    [(cell, cells)] = pairs
    word, *more = words_in(cell, language)
    if more or word.reason or not word.text.isalpha():
        return False
    # "guess" atop five-letter words is one of them.
    alike = all(len(other) == len(cell) for other in cells)
    own = f"{USAGES['en'].words} {USAGES.get(language, USAGES['en']).words}"
    if normalize(cell) in normalize(own).split():
        return None if alike else True
    return None if not alike and (known or (unlike and len(cells) > 2)) else False


def _is_heading(cell: str) -> bool:
    words = re.findall(r"\w+", normalize(cell))
    return len(words) < 4 and not _HEADINGS.isdisjoint(words)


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
    return word.isupper(), word[:1].isupper()
