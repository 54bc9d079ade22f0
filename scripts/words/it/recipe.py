"""Italian, from Tesseract's and Android's words, and their regular forms."""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.words.sources import Source, android_list, android_words, tesseract_words

TESSERACT = Source(
    "tesseract-ocr-ita_1%3a4.1.0-2_all.deb",
    "apt-get download tesseract-ocr-ita=1:4.1.0-2",
    "1425ea229b2de05a71f0c3ca31e522724ed7219b36429aef36877c8fd2d37268",
)
ANDROID = android_list("it", "4ac1fa3b112130416843f5abc2a61fdbd2395a41fb6a719790cd7c45934218ec")
# Nearly all of Tesseract's other words are English.
NATIVE = re.compile("[^jkwxy]+[aeiouàèéìòù]")
# The endings that can make five letters.
FIRST_CONJUGATION = "o i a ai ano ate ava avi avo ato ata ati ino erà erò iamo ando ante"


def joined(stem: str, ending: str) -> str:
    """A c or g keeps its sound, and an i is not doubled: "paghi", "sagge", "doppi"."""
    if ending[0] not in "eèi":
        return stem + ending
    if ending[0] == "i" or stem.endswith(("ci", "gi")):
        return re.sub("(?<=[cg])$", "h", stem).removesuffix("i") + ending
    return re.sub("(?<=[cg])$", "h", stem) + ending


def inflected(word: str, known: set[str]) -> Iterator[str]:
    """The forms that a list of words in use may lack. Other forms show what kind of word it is."""
    if word.endswith("are") and {word[:-1] + "si", word[:-2] + "ndo", word[:-2] + "to"} & known:
        yield from (joined(word[:-3], ending) for ending in FIRST_CONJUGATION.split())
    elif word.endswith("o"):
        yield joined(word[:-1], "i")
    elif word.endswith("a") and known.isdisjoint(word[:-1] + end for end in ("are", "ere", "ire")):
        yield joined(word[:-1], "e")


def words(sources: Path) -> Iterator[str]:
    seen = tesseract_words(TESSERACT, sources, "ita")
    yield from sorted(word for word in seen if word.islower() and NATIVE.fullmatch(word))
    listed = android_words(ANDROID, sources)
    yield from listed
    known = set(listed)
    for word in filter(NATIVE.fullmatch, listed):
        yield from inflected(word, known)
