"""The dictionaries that come with Wordrace."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from wordrace.rules.languages import LANGUAGES
from wordrace.words.dictionary import Dictionary

SHIPPED: Mapping[str, tuple[int, ...]] = MappingProxyType(
    {"en": (4, 5, 6, 7, 8), **dict.fromkeys(("es", "fr", "de", "pt", "it", "nl"), (5,))}
)
"""The word lengths of each shipped dictionary."""


def shipped(name: str = "en", length: int = 5) -> Dictionary:
    """A shipped dictionary, read on first use. Raises `ValueError` if it is not in `SHIPPED`."""
    if name not in SHIPPED:
        raise ValueError(f"No dictionary is called {name!r}; Wordrace ships {', '.join(SHIPPED)}")
    lengths = SHIPPED[name]
    if length not in lengths:
        span = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        raise ValueError(f"{name} has words of {span} letters, not {length}")
    return _load(name, length)


@cache
def unfit_words(language: str | None) -> frozenset[str]:
    """The tiles of the words that are unfit for a class. With no language, the English ones."""
    if (name := language or "en") not in SHIPPED:
        return frozenset()
    return frozenset((files("wordrace.words") / name / "unfit.txt").read_text("utf-8").split())


@cache
def _load(name: str, length: int) -> Dictionary:
    folder = files("wordrace.words") / name
    answers, guesses = (
        (folder / f"{kind}-{length}.txt").read_text(encoding="utf-8").split()
        for kind in ("answers", "guesses")
    )
    spelling = LANGUAGES[name]
    if spelling.language is None:
        return Dictionary(name, length, tuple(answers), tuple(guesses))
    written = {spelling.fold(word): word for word in (*guesses, *answers)}
    hidden = map(spelling.fold, answers)
    return Dictionary.of(name, hidden, written, spelling=spelling, spellings=written)
