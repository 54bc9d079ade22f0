"""The clues of flash cards: which column holds them, and each one as its owner wrote it."""

import itertools
import re
from collections.abc import Sequence

from wordrace.rules.clues import gives_away
from wordrace.rules.languages import USAGES
from wordrace.rules.spelling import normalize
from wordrace.words.cells import is_article, is_note, is_number, words_in
from wordrace.words.layouts import (
    COMMENT,
    MARKS,
    RUNNING,
    SIGNS,
    Layout,
    Row,
    unbulleted,
    unescaped,
)

_CLUES, _MEANINGS, _EXTRAS, _LABELS, _GRAMMAR = (
    {name for usage in USAGES.values() for name in normalize(getattr(usage, kind)).split()}
    for kind in ("clues", "meanings", "extras", "labels", "grammar")
)
# A level or a lesson, a tick, a pronunciation, Anki's tags, a link or a picture.
_is_label = re.compile(
    r"[^\W\d]{1,9}[ .]{0,2}\d[\d.]*[a-z+]?|[a-zA-Z]|/[^/]+/|\[[^]]+\]|\S+::.*"
    r"|https?://\S+|\S+\.(?:png|jpe?g|gif|svg|mp3)|<.*>|[-–—?*✓✔★]+"
).fullmatch
_QUOTED = r' *"(?:[^"]|"")*+" *'


def find_clues(layout: Layout, rows: list[Row], column: int, header: list[str]) -> "Clues | None":
    """`rows` are those below the header, and `column` has their words."""
    anki = (re.fullmatch(r"#\w+ column:(\d{1,4})", aside.text) for aside in layout.asides)
    taken = {column, *(int(found[1]) for found in anki if found)}
    cards = [row for _, row in rows[:200] if _at(row, column)]
    ranks = {
        number: rank
        for number in range(1, min(max(map(len, cards), default=0), 50) + 1)
        if number not in taken and (rank := _rank(cards, column, number, _at(header, number)))
    }
    return Clues(layout, rows, column, min(ranks, key=ranks.__getitem__), header) if ranks else None


class Clues:
    """The column `number` of a table, whose words are in column `words`."""

    def __init__(self, layout: Layout, rows: list[Row], words: int, number: int, header: list[str]):
        self.number, self._layout = number, layout
        cards = [row for _, row in rows if _at(row, number)]
        widths = (len(row) - (layout.separator == RUNNING) for row in cards)
        self._last = number >= (len([*filter(None, header)]) or min(widths))
        self._words = words
        counted = _most([is_number(row[-1]) for row in cards])
        self._sentence = layout.separator == "spaces" and not (header or counted) and words < number

    def of(self, line: int, row: list[str]) -> str | None:
        """The cell itself has lost whatever is no part of a word, so its line is read again."""
        cell, kind = _at(row, self.number), self._layout.separator
        if not self._layout.lines:
            return None if re.fullmatch("<.*>", cell) else cell or None
        parts = _parts(self._layout.lines[line - 1], kind)
        start = end = 2 * (self._words if self._sentence else self.number - 1)
        if start >= len(parts):
            return cell or None
        # A cell may be missing because a comment has begun, or because it was the word's article.
        ahead = "".join(parts[:start]) + ("" if kind == "tabs" else parts[start].lstrip()[:2])
        if not cell and (re.search(COMMENT, ahead) or is_article(parts[start].strip(), None)):
            return None
        # Outside quotes, a clue's own commas and spaces have made more cells.
        open_ended = self._words < self.number and not re.fullmatch(_QUOTED, parts[start])
        while open_ended and end + 1 < len(parts) and self._goes_on(parts, start, end):
            end += 2
        text = "".join(parts[start : end + 1]).strip()
        if kind != "dashes" and re.fullmatch(_QUOTED, text):
            text = text[1:-1].replace('""', '"')
        # Only the line's own number or bullet is taken off.
        return unescaped(text if start else unbulleted(text)).strip() or None

    def _goes_on(self, parts: list[str], start: int, end: int) -> bool:
        if parts[end + 1] in ("", "\t", "|"):
            return False
        spaced = parts[end + 2].startswith(" ") and not parts[start].startswith(" ")
        running = self._last and (self._layout.separator == RUNNING or parts[end + 2][:1] == " ")
        return bool(parts[end + 2].strip()) and (self._sentence or spaced or running)


def _parts(line: str, kind: str) -> list[str]:
    """The cells of a line with the separators between them, so that they join up to it."""
    if kind == "dashes":
        return re.split(f"({SIGNS[kind]})", line, maxsplit=1)
    marks, whole = re.escape(MARKS.get(kind, "/")), r"&#?\w+;"
    if kind == RUNNING:
        line, marks, whole = re.sub(r"^[^,،，、:]*: ", "", line), ",;|،，、", rf"{whole}|\([^()]*\)"
    elif kind == "spaces":
        line = " ".join(unbulleted(line).split())
    cells = re.findall(f"({_QUOTED}(?![^{marks}])|(?:{whole}|[^{marks}])*+)([{marks}]?)", line)
    return [part for pair in cells for part in pair][:-1]


def _rank(cards: list[list[str]], words: int, number: int, heading: str) -> tuple[int, ...] | None:
    """Lowest for the column that a teacher would mean, and None for one that holds no clues."""
    pairs = [
        (words_in(row[words - 1], None)[0].text, c) for row in cards if (c := _at(row, number))
    ]
    cells = [cell for _, cell in pairs]
    names = set(re.findall(r"\w+", normalize(heading)))
    meant = not names.isdisjoint(_CLUES | _MEANINGS)
    if not cells or _most([*map(is_number, cells)]):
        return None
    if not meant and (
        names & _LABELS
        or 2 * len(set(cells)) <= len(cells)
        or _most([*itertools.starmap(_is_tag, pairs)])
        or _most([normalize(word) == normalize(cell) for word, cell in pairs])
    ):
        return None
    return (
        2 * len(cells) < len(cards),
        bool(names & _EXTRAS),
        not names & _CLUES,
        not meant,
        _most([gives_away(word, cell) for word, cell in pairs]),
    )


def _is_tag(word: str, cell: str) -> bool:
    code = len(cell) < 4 and cell.isupper() and not word.isupper()  # such as NN
    grammar = normalize(cell).strip("().") in _GRAMMAR or is_note(cell.strip("()"))
    return bool(code or grammar or is_article(cell, None) or _is_label(cell))


def _most(verdicts: Sequence[object]) -> bool:
    return 2 * sum(map(bool, verdicts)) > len(verdicts)


def _at(row: list[str], number: int) -> str:
    return row[number - 1] if number <= len(row) else ""
