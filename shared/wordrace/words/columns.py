"""Which cells of a table are its words: not the title, header or total, nor another column."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from wordrace.rules.languages import USAGES
from wordrace.rules.spelling import normalize
from wordrace.words.cards import find_clues
from wordrace.words.cells import TITLE, gives_words, is_article, is_number, words_in
from wordrace.words.layouts import RUNNING, Layout, Row
from wordrace.words.wordlist import MAX_CARDS, ChoiceNeeded, ColumnNeeded, Entry, examples

OTHER_COLUMN = "in another column"

# A glossary's headings are as often in its other language, so every language's count.
_HEADINGS = {h for use in USAGES.values() for h in normalize(f"{use.words} {use.headings}").split()}
_WORDS_OF_A_CLUE = 20
_FLOWING = (RUNNING, "script")
_is_text = re.compile(r"(?![-¨<])[\W_]*[^\W\d_].").match


def take_column(
    layout: Layout, choice: str, headed: bool | None, language: str
) -> tuple[Iterator[Entry], int | None, list[str]]:
    """The entries, any one column, and a played row that may be a header. Raises `ChoiceNeeded`."""
    rows, kind = layout.rows, layout.kind
    sections = set() if headed is False else _sections(rows)
    top, header, sure = _top(rows[:200], kind, choice, False if sections else headed, language)
    end = len(rows) - _ends_in_total(rows[top:])
    columns = _columns(rows[top:end])
    texts = {n: cells for n, cells in columns.items() if _mostly(_is_text, cells[:1000])}
    counted = any(len(cells) > 1 for n, cells in columns.items() if n not in texts)
    # A column of only phrases or articles is no choice.
    rest = {n: [s for s in c[:200] if not is_article(s, language)] for n, c in texts.items()}
    texts = {n: cells for n, cells in texts.items() if any(map(gives_words, rest[n]))} or texts
    flowing = kind in _FLOWING or (end - top < 2 and kind != "Anki")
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
    short = len(rows) <= MAX_CARDS
    clues = find_clues(layout, rows[top:end], column, header) if column and short else None

    def entries() -> Iterator[Entry]:
        for index, (line, row) in enumerate(rows):
            # A printed table repeats its header on each page.
            if not top <= index < end or index in sections or (row == header and len(row) > 1):
                yield Entry(" ".join(row).strip(), TITLE)
                continue
            if clues and column and (clue := clues.of(line, row)):
                yield from _card(row, column, clues.number, clue, language)
                continue
            for number, cell in enumerate(row, 1):
                if cell and column in (None, number):
                    last = flowing and not any(row[number : number + 2])
                    forms = choice == "all" and " " not in cell
                    yield from words_in(cell.replace("/", " / ") if forms else cell, language, last)
                elif _is_text(cell):
                    yield Entry(cell, OTHER_COLUMN)

    # A title above a single column is its header. Programs write none above an array or cards.
    first = [*filter(None, rows[top][1])] if end - top > 1 and headed is None else []
    settled = header or sections or (top and not first[1:]) or kind in ("JSON", "script", "Anki")
    played = rows[top][1][column - 1 : column] if first and column else first
    return entries(), column, first if not settled and any(map(gives_words, played)) else []


def _card(row: list[str], column: int, beside: int, clue: str, language: str) -> Iterator[Entry]:
    for number, cell in enumerate(row, 1):
        if number == column and cell:
            # Without a limit, one row could make an answer thousands of times its own size.
            for place, entry in enumerate(words_in(cell, language)):
                yield entry._replace(clue=clue) if place < _WORDS_OF_A_CLUE else entry
        elif number == beside and not any(row[column - 1 : column]):
            yield Entry(cell, OTHER_COLUMN, clue)
        elif number != beside and _is_text(cell) and cell not in clue[:1000]:
            yield Entry(cell, OTHER_COLUMN)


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


def _sections(rows: list[Row]) -> set[int]:
    """The headings of groups that blank lines set apart, if only they have capitals."""
    firsts = {n for n, (line, _) in enumerate(rows) if not n or line > rows[n - 1][0] + 1}
    titled = all(n + 1 not in firsts and not any(rows[n][1][1:]) for n in firsts)
    several = titled and 0 < max(firsts, default=0) < len(rows) - 1
    capitals = (n for n, (_, row) in enumerate(rows) if row[0][:1].isupper())
    return firsts if several and firsts == set(capitals) else set()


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
    phrases = [n for n, c in _columns(rows[gap:]).items() if _mostly(lambda s: " " in s, c)]
    # Above the first blank line, a row is a title if it has a phrase where the others have none.
    above = [r for _, r in rows[:gap] if all(n in phrases for n, c in enumerate(r, 1) if " " in c)]
    top = 0 if above else gap
    wide = [n for n in range(top, len(rows)) if sum(map(bool, rows[n][1])) > 1]
    if not wide or wide[0] > top + 3 or 2 * len(wide) < len(rows) - wide[0]:
        wide = [top]
    for n in reversed(wide[:3]):
        row = rows[n][1]
        below = _columns([other for other in rows[n + 1 :] if other[1] != row or not row[1:]])
        verdict = _is_header(row, below, kind, choice, language, first=n == wide[0])
        if verdict is not False and not (headed and verdict is None):
            return n + 1, row, bool(verdict)
    if len(above) == len(row) == 1 and above[0][0][:1].isupper() and lines[gap] + 1 in lines:
        return gap, above[0], bool(headed)
    if headed:
        last = wide[0] if len(row) > 1 or not top else top - 1
        return last + 1, rows[last][1], True
    return top if rows[top][1][0].islower() else wide[0], [], True


def _is_header(
    row: list[str], below: dict[int, list[str]], kind: str, choice: str, language: str, first: bool
) -> bool | None:
    """None if it may as well be words. Under another wide row, only a clear header is one."""
    pairs = [(cell, below.get(n, [])) for n, cell in enumerate(row, 1) if _is_text(cell)]
    if choice != "all" and choice in (cell.lower() for cell, _ in pairs):
        return True
    pairs = [(cell, cells) for cell, cells in pairs if cell.lower() not in map(str.lower, cells)]
    known = sum(_is_heading(cell) for cell, _ in pairs)
    counts = any(len(c) > (kind in _FLOWING) and all(map(is_number, c)) for _, c in pairs)
    if counts or not first or not pairs:
        return counts and (first or known > 0)
    if len(pairs) > 1 and (2 * known > len(pairs) or all(s.lower() in USAGES for s, _ in pairs)):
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
    # "word" is a header above five-letter words, but may well be a word above "work" and "world".
    lengths = {*map(len, cells)} or {0}
    own = f"{USAGES['en'].words} {USAGES.get(language, USAGES['en']).words}"
    if normalize(cell) in normalize(own).split():
        return len(cell) > max(lengths) or len(cell) < min(lengths) == max(lengths) or None
    word, *more = words_in(cell, language)
    lone = not (more or word.reason) and word.text.isalpha() and lengths != {len(cell)}
    return None if lone and (known or (unlike and len(cells) > 2)) else False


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
