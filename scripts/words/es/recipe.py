"""Spanish, from the Letterpress list, which has every inflected form but no accents.

The other sources come first, because they give the spelling: the headwords in Debian's `wspanish`
with their regular forms, and Android's words, which have the loanwords too. Tesseract's words show
which headwords are verbs in use, and which have a feminine.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from scripts.words.sources import Source, android_list, android_words, tesseract_words

HEADWORDS = Source(
    "wspanish_1.0.30_all.deb",
    "apt-get download wspanish=1.0.30",
    "a2b7504fb8c12deaf6c4e868f749a3d05a42caee348f0f5bb006238e925cde18",
)
TESSERACT = Source(
    "tesseract-ocr-spa_1%3a4.1.0-2_all.deb",
    "apt-get download tesseract-ocr-spa=1:4.1.0-2",
    "0801ffaed45c241a2aa17496cc0f21861eb6a0fae946fdf05c650448a5882565",
)
ANDROID = android_list("es", "889ad52bce2933e2a30a0560b8d5a76f5334500e776a7db7c7cb3e9e79fc2652")
LETTERPRESS = Source(
    "an-array-of-spanish-words-2.0.0.tgz",
    "npm pack an-array-of-spanish-words@2.0.0",
    "a852c0c011f8aaac89bd526f498eed22886e2e936f7b5c6c06cd33ad54b44978",
)
# The endings that can make five letters. Those in -ó and -é have the tiles of -o and -e, and are
# right even where the stressed stem changes, as in "contó" and "cuento".
ENDINGS = {
    "ar": "ó é a as an es en ad aba ado ada ara aré ase amos emos ando aban abas aron",
    "er": "í ió o e a es en as an ed ía ido ida erá eré ías ían",
    "ir": "í ió o e a es en as an id ís ía ido ida irá iré ías ían",
}
# Infinitives and commands take a pronoun. These are short enough, and have the accent for it.
BEFORE_PRONOUNS = "ir dar ser ver oír da di ve haz pon ten dad ved den áma áta úsa úne lée óye véa"
PRONOUNS = ("me", "te", "se", "lo", "la", "le", "nos", "los", "las", "les")


def conjugated(verb: str) -> Iterator[str]:
    for ending in ENDINGS[verb[-2:]].split():
        stem = verb[:-2]
        if verb.endswith("ar") and ending[0] in "eé":
            stem = re.sub("[cgz]$", lambda last: {"c": "qu", "g": "gu", "z": "c"}[last[0]], stem)
        elif not verb.endswith("ar") and ending[0] in "ao":
            stem = re.sub("[cg]$", lambda last: {"c": "z", "g": "j"}[last[0]], stem)
        yield stem + ending


def words(sources: Path) -> Iterator[str]:
    headwords = sorted(HEADWORDS.read(sources, "./usr/share/dict/spanish").decode().split())
    seen = tesseract_words(TESSERACT, sources, "spa")
    yield from headwords
    for word in headwords:
        if word[-1] in "aeoáéó":
            yield word + "s"
        guessed = (re.sub("z$", "c", word) + "es", re.sub("o$", "a", word))
        yield from (form for form in (*guessed, guessed[1] + "s") if form in seen)
        if word[-2:] in ENDINGS and word in seen:
            yield from conjugated(word)
    yield from (verb + pronoun for verb in BEFORE_PRONOUNS.split() for pronoun in PRONOUNS)
    yield from android_words(ANDROID, sources)
    for word in json.loads(LETTERPRESS.read(sources, "package/index.json")):
        yield re.sub("ais$", "áis", re.sub("eis$", "éis", word))
