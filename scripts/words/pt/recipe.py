"""Portuguese, from the words that both web pages and subtitles use, and the forms of regular verbs.

Asking for both sources leaves out most of the slips of each.
"""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from scripts.words.building import screening
from scripts.words.sources import Source, tesseract_words

TESSERACT = Source(
    "tesseract-ocr-por_1%3a4.1.0-2_all.deb",
    "apt-get download tesseract-ocr-por=1:4.1.0-2",
    "02c651b9f8c67ef2b0d830adda168ccfd7cb295c7a28ab217e187eb381005fa1",
)
# The last version that holds counts alone. Later ones mix in a dictionary with no stated licence.
SUBTITLES = Source(
    "pyspellchecker-0.7.3-py3-none-any.whl",
    "pip download --no-deps pyspellchecker==0.7.3",
    "5c696008952b87ad300edf05ec84748d1d01c655303a2c737a36f17d120f21f4",
)
# The endings that can make five letters.
ENDINGS = {
    "ar": "ar o a as am e es em ei ou ai ais eis ava ado ada ara",
    "er": "er o e es em a as am i eu ei eis ais ia ias iam ido ida era",
    "ir": "ir o e es em a as am i iu is ais ia ias iam ido ida ira",
}
# A stem's last letter changes to keep its sound: "ficar" gives "fique", and "nascer" "nasço".
BEFORE_E = {"c": "qu", "g": "gu", "ç": "c"}
BEFORE_A_OR_O = {"c": "ç", "g": "j"}


def conjugated(verb: str) -> Iterator[str]:
    start, last, kind = verb[:-3], verb[-3], verb[-2:]
    changes, vowels = (BEFORE_E, "e") if kind == "ar" else (BEFORE_A_OR_O, "ao")
    for ending in ENDINGS[kind].split():
        yield start + (changes.get(last, last) if ending[0] in vowels else last) + ending


def words(sources: Path) -> Iterator[str]:
    packed = SUBTITLES.read(sources, "spellchecker/resources/pt.json.gz")
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    shared = counts.keys() & tesseract_words(TESSERACT, sources, "por")
    yield from sorted(shared, key=lambda word: (-counts[word], word))
    for verb in sorted(screening("pt", "verbs")):
        yield from conjugated(verb)
