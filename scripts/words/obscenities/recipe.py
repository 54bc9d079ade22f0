"""The words that a class refuses as names, from `naughty-words` and the slurs of each language.

The text files here hold the screening:

- `harmless.txt` has the source's entries that are real names, ordinary words or only childish.
- `additions.txt` has what the source lacks. A word is sought inside other words if it is long or
  begins with `*`, unless it begins with `=`.
- `companions.txt` has the words beside which a short word is still rude without a space.
- `also-names.txt` has names that are rude only next to a word in `insults.txt`.
- `innocent.txt` has regular expressions, in small letters without accents, for the parts of real
  names that are never read as rude.
"""

import json
import unicodedata
from itertools import product
from pathlib import Path

from scripts.words.building import screening, write_list
from scripts.words.sources import Source
from wordrace.words import SHIPPED

NAUGHTY_WORDS = Source(
    "naughty-words-1.2.0.tgz",
    "npm pack naughty-words@1.2.0",
    "c34b05e10a97ec7b9e0c3dd91d09888187c0f08d0812eaea79679795585b217e",
)
#: A word of this many letters is seldom part of a name by chance.
LONG = 6


def _letters(entry: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", entry.casefold())))


def build(sources: Path, target: Path) -> None:
    def screened(name: str) -> set[str]:
        return screening("obscenities", name)

    listed: set[str] = set()
    for code in SHIPPED:
        entries = json.loads(NAUGHTY_WORDS.read(sources, f"package/{code}.json"))
        listed |= {_letters(entry) for entry in (*entries, *screening(code, "guess-exclusions"))}
    listed = {word for word in listed if len(word) > 2}
    listed -= screened("harmless") | screened("also-names")
    for name, insult in product(screened("also-names"), screened("insults")):
        listed.add(insult.replace("-", name))

    # An addition keeps its accents, and so is rude only with them: "coño", but not "Cono".
    added = screened("additions")
    words = listed | {word.lstrip("*=") for word in added}
    anywhere = {w for w in words if (len(w) >= LONG or f"*{w}" in added) and f"={w}" not in added}
    target.mkdir(parents=True, exist_ok=True)
    write_list(target / "anywhere.txt", sorted(anywhere))
    write_list(target / "whole.txt", sorted(words - anywhere))
    for name in ("companions", "innocent"):
        write_list(target / f"{name}.txt", sorted(screened(name)))
