"""Reading the word lists that people bring."""

from collections import defaultdict

import regex

from wordrace.rules import normalize, tiles
from wordrace.words.decoding import decode
from wordrace.words.entries import find_entries
from wordrace.words.wordlist import LENGTHS, WordList, WordListError, examples

# Letters with their marks, but none that is invisible, such as the Hangul filler.
_WORD = regex.compile(r"(?V1)(?:[\p{L}--\p{DI}][\p{M}--\p{DI}]{0,4})+")
_NOT_LETTERS = {
    "damaged text": regex.compile("\ufffd"),
    "has a digit": regex.compile(r"\d"),
    "has a space": regex.compile(r"\s"),
    "has a hyphen": regex.compile(r"\p{Pd}"),
    "has an apostrophe": regex.compile("['’`]"),
}


def read_words(data: bytes) -> WordList:
    """Read a list in any common form. Raises `WordListError` if it has no usable word."""
    text, encoding = decode(data)
    if not text.strip():
        raise WordListError("The list is empty")
    entries = find_entries(text)
    words: dict[str, None] = {}
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    if entries.headings:
        skipped["title, header or total"] = [line.strip() for line in entries.headings]
    for entry in entries.found:
        word = normalize(entry)
        if reason := "duplicate" if word in words else _fault(word):
            skipped[reason].append(entry)
        else:
            words[word] = None
    reasons = {reason: tuple(found) for reason, found in skipped.items()}
    if not words:
        causes = "".join(f"; {reason}: {examples(found)}" for reason, found in reasons.items())
        raise WordListError(f"The list has no usable word (put one on each line){causes}")
    return WordList(tuple(words), reasons, f"{encoding}, {entries.layout}")


def _fault(word: str) -> str | None:
    if not word:
        return "empty"
    if not (word.isalpha() if word.isascii() else _WORD.fullmatch(word)):
        found = (reason for reason, pattern in _NOT_LETTERS.items() if pattern.search(word))
        return next(found, "has a symbol")
    length = len(tiles(word))
    if length < LENGTHS[0]:
        return f"shorter than {LENGTHS[0]} letters"
    if length > LENGTHS[-1]:
        return f"longer than {LENGTHS[-1]} letters"
    return None
