"""Italian, from the words of Tesseract's model that have an Italian shape."""

import re
from pathlib import Path

from scripts.words.sources import Source, tesseract_words

TESSERACT = Source(
    "tesseract-ocr-ita_1%3a4.1.0-2_all.deb",
    "apt-get download tesseract-ocr-ita=1:4.1.0-2",
    "1425ea229b2de05a71f0c3ca31e522724ed7219b36429aef36877c8fd2d37268",
)
# Nearly all the others are English. The loanwords among them are in guess-additions.txt.
NATIVE = re.compile("[^jkwxy]+[aeiouàèéìòù]")


def words(sources: Path) -> list[str]:
    seen = tesseract_words(TESSERACT, sources, "ita")
    return sorted(word for word in seen if word.islower() and NATIVE.fullmatch(word))
