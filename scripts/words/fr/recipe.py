"""French, from Tesseract's and Android's words, a model-written vocabulary, and regular forms.

The full French lexicons are copyleft. That includes the one in the Letterpress repository and its
copies, whose history shows that it is the GNU-licensed Français-Gutenberg list.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.words.building import screening
from scripts.words.sources import Source, android_list, android_words, tesseract_words

TESSERACT = Source(
    "tesseract-ocr-fra_1%3a4.1.0-2_all.deb",
    "apt-get download tesseract-ocr-fra=1:4.1.0-2",
    "9987c4124bc6ee3f49d89710735cd5493a02b6c66f85c92385234dfc4de9b4ec",
)
ANDROID = android_list("fr", "cc917a0a81acab0ea12089c2fb06b5c6be98c75f23a7605bfdbbeb698abfd65e")


def conjugated(verb: str) -> list[str]:
    """The short forms of a regular verb.

    Those in -e and -es have the tiles of the participles, which spares the rules for "mène".
    """
    stem = verb[:-2]
    if verb.endswith("ir"):
        return [stem + ending for ending in ("ir", "i", "ie", "is", "it", "ies", "ira")]
    soft = re.sub("g$", "ge", re.sub("c$", "ç", stem))
    return [
        *(stem + ending for ending in ("er", "é", "ée", "és", "ées", "ez", "ent", "era", "iez")),
        *(soft + ending for ending in ("a", "ai", "as", "ât", "ais", "ait", "ant", "ons")),
    ]


def words(sources: Path) -> Iterator[str]:
    yield from sorted(filter(str.islower, tesseract_words(TESSERACT, sources, "fra")))
    yield from sorted(word + "s" for word in screening("fr", "singulars"))
    for verb in sorted(screening("fr", "verbs")):
        yield from conjugated(verb)
    listed = android_words(ANDROID, sources)
    yield from listed
    # A list of words in use lacks the rarer forms. A verb is told from a noun by its participles.
    known = set(listed)
    for word in listed:
        if word.endswith("er") and {word[:-2] + "é", word[:-2] + "ant"} <= known:
            yield from conjugated(word)
