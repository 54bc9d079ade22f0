"""Dutch, from OpenTaal's list, which has inflected forms and gives names a capital."""

from pathlib import Path

from scripts.words.sources import Source

OPENTAAL = Source(
    "wdutch_1%3a2.20.19-2_all.deb",
    "apt-get download wdutch=1:2.20.19-2",
    "79dc0dbbd9b3e029ba84423a804c635aca87105521962f9b4c3023399c94dc35",
)


def words(sources: Path) -> list[str]:
    listed = OPENTAAL.read(sources, "./usr/share/dict/dutch").decode().splitlines()
    # Sorted, so that "beter" comes before "béter", whose accent only adds stress.
    return sorted(word for word in listed if word.islower())
