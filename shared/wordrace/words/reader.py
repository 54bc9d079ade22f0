"""Reading the word lists that people bring."""

from collections import defaultdict

import regex

from wordrace.rules import normalize, tiles
from wordrace.words.columns import take_column
from wordrace.words.layouts import split_rows
from wordrace.words.wordlist import LENGTHS, WordList, WordListError, examples

MAX_BYTES = 50_000_000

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
    data: bytes | str, column: int | str | None = None, *, strict: bool = False
) -> WordList:
    """Read a file's bytes or pasted text. Raises `WordListError` if it has no usable word.

    `column` is a number, a header or "all". Where one is needed and none is given, `strict` raises
    `ColumnNeeded`; otherwise the likeliest is read, and the result has a `warning`.
    """
    check_size(len(data))
    text, encoding = (data, "text") if isinstance(data, str) else _decode(data)
    choice = "" if column is None else str(column).strip().lower()
    rows, kind, asides = split_rows(_INVISIBLE.sub("", text), bool(choice))
    found, taken, warning = take_column(rows, kind, choice, strict)
    words: dict[str, None] = {}
    skipped = defaultdict(list)
    for _, written, reason in sorted(asides + found, key=lambda entry: entry.line or 0):
        word = normalize(written)
        if reason := reason or ("duplicate" if word in words else word_fault(word)):
            skipped[reason].append(written)
        else:
            words[word] = None
    reasons = {reason: tuple(texts) for reason, texts in skipped.items()}
    if not words:
        causes = "".join(f"; {reason}: {examples(texts)}" for reason, texts in reasons.items())
        raise WordListError(f"The list has no usable word (put one on each line){causes}")
    form = f"{encoding}, {kind}" + (f", column {taken}" if taken else "")
    return WordList(tuple(words), reasons, form, warning)


def check_size(size: int) -> None:
    """Raise `WordListError` if a list of `size` bytes is too large to read."""
    if size > MAX_BYTES:
        raise WordListError(f"The list is larger than {MAX_BYTES // 1_000_000} MB")


def _decode(data: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Most commands read no list, and it loads slowly.

    # The default threshold suits prose, and rejects a French list for having too many accents.
    best = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=1.0).best()
    if best is None:
        raise WordListError("This is not text in a known encoding; save it as UTF-8 text or CSV")
    return str(best), _ENCODINGS[best.encoding]


def word_fault(word: str) -> str | None:
    """Why a normalised entry cannot be a word, if it cannot."""
    if not (word.isalpha() if word.isascii() else _WORD.fullmatch(word)):
        found = (reason for reason, sign in _NOT_LETTERS.items() if regex.search(sign, word))
        return next(found, "has a symbol" if word else "empty")
    if (length := len(tiles(word))) < LENGTHS[0]:
        return f"shorter than {LENGTHS[0]} letters"
    return f"longer than {LENGTHS[-1]} letters" if length > LENGTHS[-1] else None
