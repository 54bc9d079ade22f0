"""English, from Debian's `scowl` package, version 2020.12.07, which must be installed."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from scripts.words.building import screening, write_list

SCOWL = Path("/usr/share/dict/scowl")
NOTICES = Path("/usr/share/doc/scowl/copyright")
LENGTHS = range(4, 9)
GUESS_SIZE = 80
ANSWER_SIZE = 35


def scowl_words(spellings: str, size: int) -> set[str]:
    """SCOWL's plain words up to `size`. Its names, abbreviations and contractions are apart."""
    return {
        word
        for path in SCOWL.glob(f"{spellings}-words.*")
        if int(path.suffix[1:]) <= size
        for word in path.read_text(encoding="utf-8").split()
    }


def without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def stems(word: str, ending: str) -> Iterator[str]:
    """The words that English spelling would turn into `word` by adding `ending`."""
    if not word.endswith(ending) or len(stem := word.removesuffix(ending)) < 2:
        return
    yield from (stem, stem + "e")
    if stem.endswith("i"):
        yield stem[:-1] + "y"
    if stem.endswith("v") and ending == "es":
        yield from (stem[:-1] + "f", stem[:-1] + "fe")
    if stem[-1] == stem[-2] or stem.endswith("ck"):
        yield stem[:-1]


def is_inflected(word: str, known: set[str]) -> bool:
    """Whether `word` looks like another word plus -s, -ed, -ing, or a comparing -er or -est."""
    if word.endswith("s") and not word.endswith("ss") and word[:-1] in known:
        return True
    endings = ["es", "ed", "ing"]
    # "Baker" is a word of its own, as "bakest" is none.
    if (stem := re.sub("e(r|st)$", "", word)) != word and {stem + "er", stem + "est"} <= known:
        endings += ["er", "est"]
    return any(not known.isdisjoint(stems(word, ending)) for ending in endings)


def with_plurals(words: set[str]) -> set[str]:
    plurals = {re.sub("(?<!e)y$", "ie", word) + "s" for word in words}
    return words | plurals | {word + "es" for word in words if word.endswith(("o", "z"))}


def playable(words: set[str]) -> set[str]:
    return {word for word in words if len(word) in LENGTHS and re.fullmatch("[a-z]+", word)}


def with_forms(entries: set[str], known: set[str]) -> set[str]:
    """The known words that an entry names or matches, and their -s, -ed and -ing forms."""
    named = entries.union(*(fnmatch.filter(known, entry) for entry in entries if "*" in entry))
    return {
        word
        for word in known
        if any(not named.isdisjoint(stems(word, ending)) for ending in ("es", "ed", "ing"))
        or not named.isdisjoint((word, word.removesuffix("s")))
    }


def build(target: Path) -> None:
    if not SCOWL.is_dir():
        raise SystemExit(f"{SCOWL} is missing: run `apt-get install scowl`")
    known = {without_accents(word) for word in scowl_words("*", GUESS_SIZE)}
    everyday = playable(scowl_words("english", ANSWER_SIZE) | scowl_words("american", ANSWER_SIZE))
    uninflected = {word for word in everyday if not is_inflected(word, known)}
    unfit = screening("en", "unfit")
    answers = uninflected | screening("en", "answer-additions")
    answers -= screening("en", "answer-exclusions") | unfit
    slurs = with_plurals(screening("en", "guess-exclusions"))
    guesses = ((playable(known) | screening("en", "guess-additions")) - slurs) | answers

    target.mkdir(parents=True, exist_ok=True)
    (target / "SCOWL-NOTICES.txt").write_bytes(NOTICES.read_bytes())
    # Of every length, and with the slurs, because a host's own lists may have them.
    plain = {word for word in known | guesses if word.isalpha()}
    write_list(target / "unfit.txt", sorted((with_forms(unfit, plain) | slurs & plain) - answers))
    for length in LENGTHS:
        for kind, words in (("answers", answers), ("guesses", guesses)):
            chosen = sorted(word for word in words if len(word) == length)
            write_list(target / f"{kind}-{length}.txt", chosen)
