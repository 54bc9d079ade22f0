"""Turn a language's words and its screening into the two lists that ship.

Each language has a folder here. Its `recipe.py` has `words(sources: Path) -> Iterable[str]`, which
gives the words of its sources, and its text files hold the screening:

- `answers.txt` has the words that were chosen as answers, in the spelling that is revealed.
- `guess-additions.txt` has words that the sources lack.
- `not-words.txt` has the slips, names and foreign words among what the recipe gives.
- `guess-exclusions.txt` has slurs, which are refused in every spelling with the same tiles.
- `names.txt` has the names that the measurement of coverage sets aside. It changes no list.
"""

import re
import unicodedata
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from wordrace.rules import LANGUAGES

LENGTH = 5


def screening(code: str, name: str) -> set[str]:
    """The words in one of a language's text files, where `#` starts a comment."""
    path = Path(__file__).parent / code / f"{name}.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return set(re.sub("#.*", "", text).split())


def tiles_of(code: str, word: str) -> str | None:
    """The word's tiles, or None unless it is five keys of the language's keyboard."""
    spelling = LANGUAGES[code]
    tiles = spelling.fold(word)
    return tiles if len(tiles) == LENGTH and set(tiles) <= set(spelling.letters) else None


def by_tiles(code: str, words: Iterable[str]) -> dict[str, str]:
    """The playable words by their tiles. Of several spellings, the first is kept."""
    found: dict[str, str] = {}
    for word in words:
        if tiles := tiles_of(code, word):
            found.setdefault(tiles, unicodedata.normalize("NFC", word.lower()))
    return found


def write_list(path: Path, words: list[str]) -> None:
    path.write_bytes("".join(f"{word}\n" for word in words).encode())
    print(f"{path.parent.name}/{path.name}: {len(words):,}")


def build(code: str, sources: Path, target: Path) -> None:
    listed = import_module(f"scripts.words.{code}.recipe").words(sources)
    wrong = screening(code, "not-words")
    listed = [word for word in listed if word not in wrong]
    known = by_tiles(code, [*listed, *sorted(screening(code, "guess-additions"))])
    refused = by_tiles(code, screening(code, "guess-exclusions"))
    allowed = {tiles: word for tiles, word in known.items() if tiles not in refused}

    chosen = screening(code, "answers")
    answers = {tiles: word for tiles, word in by_tiles(code, chosen).items() if tiles in allowed}
    if unfit := sorted(chosen - set(answers.values())):
        raise SystemExit(
            f"These {code} answers are no allowed guesses, or share their tiles: {' '.join(unfit)}"
        )

    target.mkdir(parents=True, exist_ok=True)
    for kind, words in (("answers", answers), ("guesses", allowed | answers)):
        write_list(target / f"{kind}-{LENGTH}.txt", [words[tiles] for tiles in sorted(words)])
