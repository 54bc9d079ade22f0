"""Measure how many of a language's commonest five-letter words its shipped list accepts.

    uv run --with wordfreq==3.1.1 python -m scripts.word_coverage [CODE ...]

The frequencies are those of `wordfreq`, by Robyn Speer. No list is built from them, and a word
must not be added because it is missed here, or the figure would mean nothing.
"""

import argparse
from importlib import import_module

from scripts.words.building import LENGTH, by_tiles, screening
from wordrace.words import SHIPPED, shipped

COMMONEST = 500


def report(code: str) -> str:
    ranked = import_module("wordfreq").top_n_list(code, 20_000)
    if code == "de":
        # wordfreq writes ß as ss, so these entries do not say what the word's tiles are.
        ranked = [word for word in ranked if "ss" not in word]
    names = screening(code, "names")
    words = by_tiles(code, (word for word in ranked if word not in names))
    dictionary = shipped(code, LENGTH)
    missed = [word for tiles, word in list(words.items())[:COMMONEST] if tiles not in dictionary]
    return f"{code}: {1 - len(missed) / COMMONEST:.1%}. Missed: {' '.join(missed) or 'none'}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="all, unless some are given")
    for code in parser.parse_args().codes or [code for code in SHIPPED if code != "en"]:
        print(report(code))
