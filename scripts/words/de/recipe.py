"""German, from Markus Enzenberger's list, which has inflected forms and no names.

Tanglet carries the list whole. Only that file is read from its package.
"""

import gzip
from collections.abc import Iterator
from pathlib import Path

from scripts.words.sources import Source

TANGLET = Source(
    "tanglet-data_1.6.3-2_all.deb",
    "apt-get download tanglet-data=1.6.3-2",
    "dd40a490b2bf6b628dc4cc1a1a070dc7c6a284fa43b53d18f900aa5708d7e9ff",
)


def words(sources: Path) -> Iterator[str]:
    packed = TANGLET.read(sources, "./usr/share/tanglet/gamedata/de/words")
    for line in gzip.decompress(packed).decode().splitlines():
        # A line is "MASSE Masse Maße", or only the capitals where their lower case is the word.
        capitals, *spellings = line.split()
        yield from spellings or [capitals]
