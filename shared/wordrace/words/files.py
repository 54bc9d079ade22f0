"""Reading a list by its name, which may end in choices such as `#column=2#header=yes`."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wordrace.words.reader import MAX_BYTES, check_size, read_words
from wordrace.words.wordlist import WordList, WordListError

#: How to make each choice where a list is named without flags of its own.
ENDINGS = {
    "column": "by ending the list's name with #column=CHOICE",
    "sheet": "by ending the list's name with #sheet=CHOICE",
    "header": "by ending the list's name with #header=yes or #header=no",
}

_CHOICE = re.compile("#(column|sheet|header)=")
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def split_choices(source: str) -> tuple[str, dict[str, Any]]:
    """The file or URL, and the arguments for `read_words` that follow it."""
    location, *rest = _CHOICE.split(source)
    choices: dict[str, Any] = dict(zip(rest[::2], rest[1::2], strict=True))
    if "header" in choices:
        choices["header"] = _ANSWERS.get(choices["header"].lower())
        if choices["header"] is None:
            raise WordListError("Write #header=yes or #header=no")
    return location, choices


def read_file(path: str) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            # A pipe has no size; one byte over the limit is enough for the reader to refuse it.
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordListError(error.strerror or "Cannot be read") from None
    except RuntimeError:
        raise WordListError("No such home directory") from None


def read_at(location: str, fetch: Callable[[str], bytes] = read_file, **choices: Any) -> WordList:
    """A Hunspell `.dic` is read with the `.aff` beside it. The report says if there is none."""
    data, beside = fetch(location), re.sub(r"\.dic(?=$|\?)", ".aff", location)
    if beside != location:
        with suppress(WordListError):
            choices["affixes"] = fetch(beside)
    return read_words(data, **choices)
