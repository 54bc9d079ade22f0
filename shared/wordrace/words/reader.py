"""Reading the word lists that people bring."""

from collections import defaultdict

import regex

from wordrace.rules import Spelling, spelling_of, tiles
from wordrace.rules.spelling import PLAIN
from wordrace.words.columns import counts_by_word, take_column
from wordrace.words.layouts import Row, split_rows
from wordrace.words.wordlist import LENGTHS, WordList, WordListError, examples, unreadable

MAX_BYTES = 50_000_000
OTHER_ALPHABET = "has a letter of another alphabet"

_SAVE_AS_UTF8 = "If those letters look wrong, save the file as UTF-8"
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
# Byte order marks, soft hyphens, zero-width spaces and direction marks come along with pasted text.
_INVISIBLE = regex.compile("[\ufeff\u00ad\u200b\u200e\u200f\u2060]")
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
    strict: bool = False,
    language: str | None = None,
) -> WordList:
    """Read a file's bytes or pasted text. Raises `WordListError` if it has no usable word.

    `column` is a number, a header or "all". Where one is needed and none is given, `strict` raises
    `ColumnNeeded`; otherwise the likeliest is read, and the result has a `warning`.

    With a `language`, the words are folded by its spelling, and those that do not fit are skipped.
    """
    spelling = spelling_of(language)
    check_size(len(data))
    text, encoding = (data, "text") if isinstance(data, str) else _decode(data)
    choice = "" if column is None else str(column).strip().lower()
    rows, kind, asides = split_rows(_INVISIBLE.sub("", text), bool(choice))
    found, taken, warning = take_column(rows, kind, choice, strict)
    words: dict[str, list[str]] = {}
    skipped = defaultdict(list)
    for _, written, reason in sorted(asides + found, key=lambda entry: entry.line or 0):
        word = spelling.listed(written)
        reason = reason or ("duplicate" if word in words else word_fault(word, spelling))
        if reason:
            skipped[reason].append(written)
        if reason in (None, "duplicate"):
            words.setdefault(word, []).append(written)
    doubt = "columns" if warning else None
    if not warning and encoding == _ENCODINGS["cp1252"] and OTHER_ALPHABET in skipped:
        doubt, warning = "encoding", _SAVE_AS_UTF8
    reasons = {reason: tuple(texts) for reason, texts in skipped.items()}
    if not words:
        causes = "".join(f"; {reason}: {examples(texts)}" for reason, texts in reasons.items())
        if doubt == "encoding":
            causes += f". {warning}"
        raise unreadable("no_usable_word", causes, skipped=reasons, doubt=doubt)
    form = f"{encoding}, {kind}" + (f", column {taken}" if taken else "")
    spellings = _spellings(words, rows, spelling) if spelling.language else {}
    return WordList(tuple(words), reasons, form, warning, spellings, doubt)


def _spellings(words: dict[str, list[str]], rows: list[Row], spelling: Spelling) -> dict[str, str]:
    """Of the entries with the same tiles, the one with the highest count, or else the first."""
    counts = counts_by_word(rows) if any(len(entries) > 1 for entries in words.values()) else {}
    chosen = (max(entries, key=lambda text: counts.get(text, 0)) for entries in words.values())
    written = zip(words, map(spelling.written, chosen), strict=True)
    return {word: text for word, text in written if text != word}


def check_size(size: int) -> None:
    """Raise `WordListError` if a list of `size` bytes is too large to read."""
    if size > MAX_BYTES:
        raise WordListError(f"The list is larger than {MAX_BYTES // 1_000_000} MB")


def _decode(data: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Most commands read no list, and it loads slowly.

    # The default threshold suits prose, and rejects a French list for having too many accents.
    best = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=1.0).best()
    if best is None:
        raise unreadable("encoding")
    return str(best), _ENCODINGS[best.encoding]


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
