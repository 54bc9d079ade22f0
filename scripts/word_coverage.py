"""Measure how many of a language's ordinary five-letter words its shipped list accepts.

    uv run --with wordfreq==3.1.1 --with simplemma==2.0.0 python -m scripts.word_coverage [CODE ...]

The words are those of Adrien Barbaresi's `simplemma`, ranked by Robyn Speer's `wordfreq`. No list
is built from either. Half of the words are held out: they give the figures, and are never printed.
The misses among the other half show what a recipe lacks. Mend the cause, and do not copy them.
"""

import argparse
import zlib
from importlib import import_module

from scripts.words.building import LENGTH, by_tiles
from wordrace.words import SHIPPED, shipped

COMMONEST = 2000


def ranked_words(code: str) -> dict[str, str]:
    """By their tiles, the words that both sources know, the commonest first."""
    factory = import_module("simplemma.strategies").DefaultDictionaryFactory()
    lexicon = factory.get_dictionary(code)
    # Whatever it also has with a capital may be a name. That sets German nouns aside too.
    return by_tiles(
        code,
        (
            word
            for word in import_module("wordfreq").iter_wordlist(code)
            if lexicon.get(word, "").islower() and word.title() not in lexicon
        ),
    )


def report(code: str, misses: bool) -> str:
    words, dictionary = ranked_words(code), shipped(code, LENGTH)
    held_out = {tiles for tiles in words if zlib.crc32(tiles.encode()) % 2}
    shares = []
    for name, some in ((f"the commonest {COMMONEST:,}", list(words)[:COMMONEST]), ("all", words)):
        found = [tiles in dictionary for tiles in some if tiles in held_out]
        shares.append(f"{sum(found) / len(found):.1%} of {name}")
    line = f"{code}: {', and '.join(shares)} {len(words):,}"
    missed = (words[tiles] for tiles in words if tiles not in held_out and tiles not in dictionary)
    return f"{line}. Missed: {' '.join(missed)}" if misses else line


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="all, unless some are given")
    parser.add_argument("--misses", action="store_true", help="print those that are not held out")
    arguments = parser.parse_args()
    for code in arguments.codes or SHIPPED:
        print(report(code, arguments.misses))
