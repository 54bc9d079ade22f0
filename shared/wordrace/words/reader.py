"""Reading the word lists that people bring."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import regex

from wordrace.rules import tiles
from wordrace.rules.clues import MAX_CLUE, one_line
from wordrace.rules.languages import LOANWORDS, NO_LANGUAGE, USAGES, spelling_of
from wordrace.rules.spelling import PLAIN, Spelling, Word
from wordrace.text import CONTROL, normal_form
from wordrace.words import hunspell
from wordrace.words.cells import words_in
from wordrace.words.columns import OTHER_COLUMN, counts_by_word, take_column
from wordrace.words.decoding import WORKBOOK, decode, sheet_text
from wordrace.words.fitting import check_language, foreign_words, other_code_page
from wordrace.words.layouts import COMMENT, Row, split_rows
from wordrace.words.wordlist import (
    CLUE_CONTROLS,
    LENGTHS,
    LONG_CLUE,
    MAX_CARDS,
    MAX_WORDS,
    Entry,
    NoUsableWord,
    WordList,
    WordListError,
    unreadable,
)

MAX_BYTES = 50_000_000
OTHER_ALPHABET = "has a letter of another alphabet"
DUPLICATE = "duplicate"

_NO_AFFIXES = "Without its .aff file beside it, the stems that it forbids are read as words"
_LINE_BREAK = regex.compile("\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")
# Byte order marks, soft hyphens, zero-width spaces and direction marks come along with pasted text.
_INVISIBLE = regex.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069]")
# Letters with their marks, but none that is invisible, such as the Hangul filler.
_WORD = regex.compile(r"(?V1)(?:[\p{L}--\p{DI}][\p{M}--\p{DI}]{0,4})+")
_NOT_LETTERS = {
    "damaged text": "\ufffd",
    "has a digit": r"\d",
    "has a space": r"\s",
    "has a hyphen": r"\p{Pd}",
    "has an apostrophe": "['’`]",
}


def read_words(
    data: bytes | str,
    column: int | str | None = None,
    *,
    language: str | None = None,
    header: bool | None = None,
    sheet: int | str | None = None,
    affixes: bytes | None = None,
    strict: bool = True,
) -> WordList:
    """Read a file's bytes or pasted text. Raises `WordListError` if it has no usable word.

    `column` is a number, a header or "all", and `sheet` a number or a name. `language` is a code,
    or "none" for every letter as written. Where the list leaves one of these or `header` open, it
    raises `ChoiceNeeded`, whatever `strict` is. `affixes` is a Hunspell dictionary's `.aff` file.
    """
    spelling, code = spelling_of(language), (language or "en").strip().lower()
    column, sheet = ("" if c is None else str(c).strip().lower() for c in (column, sheet))
    page = hunspell.code_page(affixes) or (None if code == NO_LANGUAGE else USAGES[code].code_page)
    text, encoding = _text(data, page, sheet)
    rows: list[Row] = []
    first_row: list[str] = []
    asides: list[Entry] = []
    if affixes or hunspell.is_hunspell(text):
        rules = _text(affixes, page, "")[0] if affixes else ""
        entries, kind, taken = hunspell.stems(text, rules), "Hunspell", None
    else:
        layout = split_rows(text, code, bool(column))
        found, taken, first_row = take_column(layout, column, header, code)
        rows, kind, entries = layout.rows, layout.kind, [*islice(found, 3 * MAX_WORDS)]
        asides = _outside_clues(layout.asides, entries) if layout.lines else layout.asides
    if code == "en" and not text.isascii():
        entries = [*map(_in_english, entries)]
    listed = [entry.text for entry in entries if not entry.reason]
    if len(listed) > MAX_WORDS or len(entries) >= 3 * MAX_WORDS:
        raise unreadable("too_large")
    foreign = check_language(listed, code, encoding.startswith("Windows"))
    words, skipped = _sorted_out(asides + entries, spelling, foreign)
    # A sheet's tabs are ours, and not its owner's.
    form = encoding if kind == "tabs" and "sheet" in encoding else f"{encoding}, {kind}"
    form += f", column {taken}" if taken else ""
    warning = _NO_AFFIXES if kind == "Hunspell" and affixes is None and "/" in text else ""
    spelt = _spelt(words, skipped, rows, spelling) if spelling.language else map(Word, words)
    cards: list[Entry] = []
    if len(words) <= MAX_CARDS:
        cards = [*_checked(_cards(entries), spelling, foreign)]
        clues = {
            spelling.listed(text): clue
            for text, reason, clue in reversed(cards)
            if clue and reason in (None, DUPLICATE) and not _clue_fault(clue)
        }
        spelt = (Word(word.tiles, word.spelling, clues.get(word.tiles)) for word in spelt)
    read = WordList((*spelt,), skipped, form, warning, first_row, cards)
    if not words:
        raise NoUsableWord(read)
    return read


def check_entries(given: Iterable[Entry], language: str | None) -> list[Entry]:
    """Each typed entry as `WordList.entries` has it. One with several words needs mending."""
    spelling, code = spelling_of(language), (language or "en").strip().lower()
    entries = []
    for text, _, clue in given:
        cell = _INVISIBLE.sub("", text).strip()
        # A cell that is far too long for a word and its notes is not worth taking apart.
        found = [e.text for e in words_in(cell, code) if not e.reason] if len(cell) < 200 else []
        entries.append(Entry(found[0] if len(found) == 1 else cell, None, clue))
    if code != "en":
        return [*_checked(entries, spelling, set())]
    entries = [*map(_in_english, entries)]
    return [*_checked(entries, spelling, {*foreign_words([e.text for e in entries], code)})]


def _outside_clues(asides: list[Entry], entries: list[Entry]) -> list[Entry]:
    """In a clue, "#" starts no comment."""
    kept = {found[0] for e in entries if e.clue and (found := regex.search(COMMENT, e.clue))}
    return [aside for aside in asides if aside.text.strip() not in kept]


def _cards(entries: list[Entry]) -> Iterator[Entry]:
    """Another column is no entry, but a clue that lacks its word is one."""
    for entry in entries:
        if entry.reason != OTHER_COLUMN:
            yield entry
        elif entry.clue:
            yield Entry("", clue=entry.clue)


def _in_english(entry: Entry) -> Entry:
    plain = LOANWORDS.get(normal_form("NFC", entry.text).lower())
    return entry._replace(text=plain) if plain else entry


def _checked(entries: Iterable[Entry], spelling: Spelling, foreign: set[str]) -> Iterator[Entry]:
    seen = set()
    for text, reason, given in entries:
        word, clue = spelling.listed(text), one_line(given)
        reason = reason or (DUPLICATE if word in seen else word_fault(word, spelling))
        reason = reason or (OTHER_ALPHABET if text in foreign else None)
        if not reason:
            seen.add(word)
            text, reason = spelling.written(text), _clue_fault(clue)
        yield Entry(text, reason, clue or None)


def _clue_fault(clue: str) -> str | None:
    return CLUE_CONTROLS if CONTROL.search(clue) else LONG_CLUE if len(clue) > MAX_CLUE else None


def _text(data: bytes | str, code_page: str | None, sheet: str) -> tuple[str, str]:
    """The text with plain line breaks, and what it was saved as."""
    check_size(len(data))
    if isinstance(data, bytes) and data.startswith(WORKBOOK):
        text, encoding = sheet_text(data, sheet)
        check_size(len(text))
    elif sheet:
        raise WordListError("A sheet was chosen, but this is not a spreadsheet")
    elif isinstance(data, str):
        text, encoding = data, "text"
    elif decoded := decode(data, code_page):
        text, encoding = decoded
    else:
        raise other_code_page()
    if max(map(text.count, "\r\n")) > MAX_WORDS:
        raise unreadable("too_large")
    return _LINE_BREAK.sub("\n", _INVISIBLE.sub("", text)), encoding


def _sorted_out(
    entries: list[Entry], spelling: Spelling, foreign: set[str]
) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    """Each word with the entry that first gave it, and the other entries by reason."""
    words: dict[str, str] = {}
    skipped = defaultdict(list)
    for written, reason, _ in entries:
        if not reason:
            word = spelling.listed(written)
            reason = DUPLICATE if word in words else word_fault(word, spelling)
            if not reason and written not in foreign:
                words[word] = written
                continue
        skipped[reason or OTHER_ALPHABET].append(written)
    return words, {reason: tuple(texts) for reason, texts in skipped.items()}


def _spelt(
    words: dict[str, str], skipped: dict[str, tuple[str, ...]], rows: list[Row], spelling: Spelling
) -> Iterator[Word]:
    """Of the entries with the same tiles, the one with the highest count, or else the first."""
    counts = counts_by_word(rows) if DUPLICATE in skipped else {}
    for text in skipped[DUPLICATE] if counts else ():
        if counts.get(text, 0) > counts.get(words[word := spelling.listed(text)], 0):
            words[word] = text
    written = zip(words, map(spelling.written, words.values()), strict=True)
    return (Word(word, None if text == word else text) for word, text in written)


def check_size(size: int) -> None:
    """Raise `WordListError` if a list of `size` bytes is too large to read."""
    if size > MAX_BYTES:
        raise WordListError(f"The list is larger than {MAX_BYTES // 1_000_000} MB")


def word_fault(word: str, spelling: Spelling = PLAIN) -> str | None:
    """Why a folded entry cannot be a word, if it cannot."""
    if not (word.isalpha() if word.isascii() else _WORD.fullmatch(word)):
        found = (reason for reason, sign in _NOT_LETTERS.items() if regex.search(sign, word))
        return next(found, "has a symbol" if word else "empty")
    if not spelling.fits(word):
        return OTHER_ALPHABET
    if (length := len(tiles(word))) < LENGTHS[0]:
        return f"shorter than {LENGTHS[0]} letters"
    return f"longer than {LENGTHS[-1]} letters" if length > LENGTHS[-1] else None
