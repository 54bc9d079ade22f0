"""Reading the word lists that people bring."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

import regex

from wordrace.rules import tiles
from wordrace.rules.languages import LOANWORDS, NO_LANGUAGE, USAGES, spelling_of
from wordrace.rules.spelling import PLAIN, Spelling, Word
from wordrace.words import hunspell
from wordrace.words.columns import counts_by_word, take_column
from wordrace.words.decoding import WORKBOOK, decode, sheet_text
from wordrace.words.fitting import check_language, other_code_page
from wordrace.words.layouts import Row, split_rows
from wordrace.words.wordlist import (
    LENGTHS,
    MAX_WORDS,
    Entry,
    WordList,
    WordListError,
    examples,
    unreadable,
)

MAX_BYTES = 50_000_000
OTHER_ALPHABET = "has a letter of another alphabet"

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
    if affixes or hunspell.is_hunspell(text):
        rules = _text(affixes, page, "")[0] if affixes else ""
        entries, kind, taken = hunspell.stems(text, rules), "Hunspell", None
    else:
        rows, kind, entries = split_rows(text, code, bool(column))
        found, taken, first_row = take_column(rows, kind, column, header, code)
        entries += islice(found, 3 * MAX_WORDS)
    if code == "en" and not text.isascii():
        entries = [Entry(LOANWORDS.get(normalize("NFC", s).lower(), s), r) for s, r in entries]
    listed = [entry.text for entry in entries if not entry.reason]
    if len(listed) > MAX_WORDS or len(entries) >= 3 * MAX_WORDS:
        raise unreadable("too_large")
    foreign = check_language(listed, code, encoding.startswith("Windows"))
    words, skipped = _sorted_out(entries, spelling, foreign)
    if not words:
        causes = "".join(f"; {reason}: {examples(texts)}" for reason, texts in skipped.items())
        raise unreadable("no_usable_word", causes, skipped=skipped)
    # A sheet's tabs are ours, and not its owner's.
    form = encoding if kind == "tabs" and "sheet" in encoding else f"{encoding}, {kind}"
    form += f", column {taken}" if taken else ""
    warning = _NO_AFFIXES if kind == "Hunspell" and affixes is None and "/" in text else ""
    spelt = _spelt(words, skipped, rows, spelling) if spelling.language else map(Word, words)
    return WordList((*spelt,), skipped, form, warning, first_row)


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
    for written, reason in entries:
        if not reason:
            word = spelling.listed(written)
            reason = "duplicate" if word in words else word_fault(word, spelling)
            if not reason and written not in foreign:
                words[word] = written
                continue
        skipped[reason or OTHER_ALPHABET].append(written)
    return words, {reason: tuple(texts) for reason, texts in skipped.items()}


def _spelt(
    words: dict[str, str], skipped: dict[str, tuple[str, ...]], rows: list[Row], spelling: Spelling
) -> Iterator[Word]:
    """Of the entries with the same tiles, the one with the highest count, or else the first."""
    counts = counts_by_word(rows) if "duplicate" in skipped else {}
    for text in skipped["duplicate"] if counts else ():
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
