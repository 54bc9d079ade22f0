"""The expert's openers on disk. The opener is the only choice that takes long to find."""

import json
from contextlib import suppress
from pathlib import Path

from wordrace.files import replacing
from wordrace.words import Dictionary

# Raise this whenever the search may choose differently.
_VERSION = 1


class SavedOpener:
    """One opener's file. A cache that is damaged or cannot be written only costs time."""

    def __init__(
        self,
        directory: Path,
        dictionary: Dictionary,
        difficulty: str,
        max_guesses: int,
        effort: int,
    ) -> None:
        self._dictionary = dictionary
        self._key = f"v{_VERSION}-{dictionary.hash}-{difficulty}-{max_guesses}"
        if effort > 1:
            self._key += f"-effort{effort}"
        self._path = directory / "openers" / f"{self._key}.json"

    def read(self) -> str | None:
        with suppress(OSError, ValueError, RecursionError):
            match json.loads(self._path.read_bytes()):
                case {"key": self._key, "word": str(word)} if word in self._dictionary:
                    return word
        return None

    def write(self, word: str) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as file:
                file.write(json.dumps({"key": self._key, "word": word}).encode())
