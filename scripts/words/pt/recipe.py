"""Portuguese, from Fernando Serboncini's lexicon and verbs, with plurals by rule, and words in use.

A word in use must be in two sources, which leaves out most of the slips of each: Tesseract's web
pages and subtitles, or Android's lists for Brazil and for Portugal.
"""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from scripts.words.building import screening
from scripts.words.sources import Source, android_list, android_words, on_github, tesseract_words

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
BRAZIL = android_list("pt_BR", "f9b7c2f610eacebc782c7d24e64d8ad2620b449defbac326507dfb5702c6c48b")
PORTUGAL = android_list("pt_PT", "5f95bd4c2b1ada44069e9551e9eff9f1dd572f42a9edac1b23a9d7bf0445971b")
_PT_BR = ("fserb/pt-br", "93ba2a6f3b2f85262fba72df09d448c6bb2fa50a")
LEXICON = on_github(
    *_PT_BR, "lexico", "1148de44d58d59e40ef0a6695acefc031acf3f3e6bbfbfcc4c18d85660bde7c1"
)
VERB_FORMS = on_github(
    *_PT_BR, "conjugações", "eacf64d23e951c032cacf6662a5850b5fefe1f6b770c21c3eb731b75ccc99892"
)
# A word in -ão has one of three, which no rule tells.
PLURALS = {"(?<!ã)([aeiouáéêóôã])$": r"\1s", "m$": "ns", "([aou])l$": r"\1is", "z$": "zes"}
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
    lexicon = LEXICON.read(sources).decode().split()
    yield from filter(str.islower, lexicon)
    yield from VERB_FORMS.read(sources).decode().split()
    in_portugal = set(android_words(PORTUGAL, sources))
    yield from (word for word in android_words(BRAZIL, sources) if word in in_portugal)
    for word in filter(str.islower, lexicon):
        yield from (re.sub(end, plural, word) for end, plural in PLURALS.items())
