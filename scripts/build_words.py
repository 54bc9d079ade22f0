"""Rebuild the shipped word lists: `python -m scripts.build_words [CODE ...]`.

A source that is missing from the folder of sources is named, with the command that downloads it.
"""

import argparse
from pathlib import Path

from scripts.words import building
from scripts.words.en import recipe as english
from scripts.words.obscenities import recipe as obscenities

ROOT = Path(__file__).parent.parent
CODES = sorted(path.parent.name for path in ROOT.glob("scripts/words/*/recipe.py"))

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="all, unless some are given")
    parser.add_argument("--sources", type=Path, default=ROOT / ".tools/words")
    parser.add_argument("--target", type=Path, default=ROOT / "shared/wordrace/words")
    arguments = parser.parse_args()
    if unknown := set(arguments.codes) - set(CODES):
        parser.error(f"no recipe for {', '.join(sorted(unknown))}; there are {', '.join(CODES)}")
    for code in arguments.codes or CODES:
        if code == "en":
            english.build(arguments.target / code)
        elif code == "obscenities":
            obscenities.build(arguments.sources, arguments.target / code)
        else:
            building.build(code, arguments.sources, arguments.target / code)
