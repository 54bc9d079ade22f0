"""Turn a language's words and its screening into the lists that ship.

Each language has a folder here. Its `recipe.py` has `words(sources: Path) -> Iterable[str]`, which
gives the words of its sources, and its text files hold the screening:

- `answers.txt` has the words that were chosen as answers, in the spelling that is revealed.
- `guess-additions.txt` has words that the sources lack.
- `not-words.txt` has the slips, names and foreign words among what the recipe gives.
- `guess-exclusions.txt` has slurs, which are refused in every spelling with the same tiles.
- `unfit.txt` has the words that may be guessed, but that the solver must not show to a class.
"""

import re
import unicodedata
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from string import ascii_lowercase

from wordrace.rules.languages import LANGUAGES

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
    keys = spelling.letters or ascii_lowercase
    return tiles if len(tiles) == LENGTH and set(tiles) <= set(keys) else None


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
    known = by_tiles(code, [*sorted(screening(code, "guess-additions")), *listed])
    refused = by_tiles(code, screening(code, "guess-exclusions"))
    allowed = {tiles: word for tiles, word in known.items() if tiles not in refused}

    chosen = screening(code, "answers")
    answers = {tiles: word for tiles, word in by_tiles(code, chosen).items() if tiles in allowed}
    if wrong_answers := sorted(chosen - set(answers.values())):
        listing = " ".join(wrong_answers)
        raise SystemExit(f"These {code} answers are not allowed, or share their tiles: {listing}")

    target.mkdir(parents=True, exist_ok=True)
    unfit = by_tiles(code, screening(code, "unfit")) | refused
    write_list(target / "unfit.txt", sorted(unfit))
    for kind, words in (("answers", answers), ("guesses", allowed | answers)):
        write_list(target / f"{kind}-{LENGTH}.txt", [words[tiles] for tiles in sorted(words)])
