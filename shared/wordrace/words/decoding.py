"""A file's bytes as text, whether it was saved as text or as a spreadsheet."""

import json
import re
import subprocess
import sys
from pathlib import Path

from wordrace.words.wordlist import ChoiceNeeded, examples, offered, unreadable

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_UNICODE += ["utf-32", "utf-32-le", "utf-32-be"]
# A zip archive, as .xlsx and .ods are, or the container of .xls.
WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SECONDS_FOR_A_WORKBOOK = 20


def decode(data: bytes, code_page: str | None) -> tuple[str, str] | None:
    """The text and the name of its encoding, unless it is neither Unicode nor that code page."""
    import chardet  # Most commands read no list, and it loads slowly.

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=["ascii", *_UNICODE, *filter(None, [code_page])],
        no_match_encoding=None,
        compat_names=False,
        prefer_superset=False,
    )
    if not (encoding := found["encoding"]):
        if found["mime_type"] not in (None, "text/plain") and found["confidence"]:
            raise unreadable("binary")
        return None
    name = re.sub("-(SIG|LE|BE)$", "", encoding.upper()).replace("CP125", "Windows-125")
    return data.decode(encoding, "replace"), name.replace("ASCII", "UTF-8")


def sheet_text(data: bytes, choice: str) -> tuple[str, str]:
    """The chosen sheet, or the only one with words, and what to call it."""
    program = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    try:
        done = subprocess.run(
            program, input=data, capture_output=True, timeout=_SECONDS_FOR_A_WORKBOOK, check=True
        )
    except subprocess.TimeoutExpired:
        raise unreadable("too_large") from None
    except subprocess.CalledProcessError as error:
        exhausted = b"memory" in error.stderr.lower()
        raise unreadable("too_large" if exhausted else "spreadsheet") from None
    if isinstance(sheets := json.loads(done.stdout), str):
        raise unreadable(sheets)
    worded = {
        str(number): (name, text)
        for number, (name, text) in enumerate(sheets.items(), 1)
        if re.search(r"[^\W\d_]", text)
    }
    if not worded:
        raise unreadable("empty")
    # A number comes first, because it is what the message offers.
    named = [n for n, (name, _) in worded.items() if name.strip().lower() == choice]
    number = choice if choice in worded else next(iter(named), None)
    if not choice and len(worded) == 1:
        [number] = worded
    if number is None:
        cause = "The spreadsheet has several sheets of words"
        if choice:
            cause = f"The spreadsheet has no words in a sheet {examples([choice])}"
        options = {n: [name] for n, (name, _) in worded.items()}
        raise ChoiceNeeded("sheet", cause, f"Choose sheet {offered(options)}", options)
    return worded[number][1], f"spreadsheet, sheet {number}" if len(sheets) > 1 else "spreadsheet"
