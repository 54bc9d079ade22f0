"""A list's bytes as text."""

import codecs
import re
import string

from wordrace.words.wordlist import WordListError

MAX_BYTES = 50_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "UTF-8": (codecs.BOM_UTF8,),
}
_DOCUMENTS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
# Byte order marks, soft hyphens, zero-width spaces and direction marks come along with pasted text.
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u2060]")


def check_size(size: int) -> None:
    """Raise `WordListError` if a list of `size` bytes is too large to read."""
    if size > MAX_BYTES:
        raise WordListError(f"The list is larger than {MAX_BYTES // 1_000_000} MB")


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding. A damaged character spoils only its own entry."""
    check_size(len(data))
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise WordListError(f"This is {kind}; save the words as plain text or CSV")
    encoding = _encoding(data)
    text = data.decode(encoding, errors="replace")
    if "\0" in text:
        raise WordListError("This is binary data or unmarked UTF-16; save the words as UTF-8 text")
    return _INVISIBLE.sub("", text), encoding


def _encoding(data: bytes) -> str:
    for name, marks in _MARKS.items():
        if data.startswith(marks):
            return name
    high = len(data) - len(data.decode("ascii", errors="ignore"))
    invalid = len(data) - len(data.decode(errors="ignore").encode())
    if invalid * 2 <= high:
        return "UTF-8"
    # Any bytes pass for Windows-1252, so a Cyrillic or Greek code page would turn into nonsense
    # silently. No language that uses Windows-1252 has mostly accented letters.
    plain = len(data) - len(data.translate(None, string.ascii_letters.encode()))
    if high > 2 * plain:
        raise WordListError("The text is neither UTF-8 nor Windows-1252; save it as UTF-8")
    return "Windows-1252"
