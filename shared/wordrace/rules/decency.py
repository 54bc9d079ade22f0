"""Names that may go on a classroom's wall.

scripts/words/obscenities/recipe.py builds the lists, and explains them.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from wordrace.refusals import BadRequest
from wordrace.rules.names import as_latin

#: What else a character may be typed for. Unicode's table of look-alikes lacks the small letters.
_STANDS_FOR = {
    **dict(zip("0134567892@$!|+(€£¢¡", "oieasgtbgzasiitcelci", strict=True)),
    **dict(zip("lvквмнтипяєεηκτυμ", "iukbmhtnnreenktuu", strict=True)),
    "1": "il",
    "|": "il",
    "@": "ao",
    "*": "aeiou",
    "#": "aeiou",
}
_LETTER_IN_A_NAME = re.compile(r"(?:LATIN|INDICATOR) .*?\b([A-Z])(?: WITH .*)?$")
#: It takes the place of an innocent letter, and is in no word.
_INNOCENT = "ʔ"


class _Sign(NamedTuple):
    plain: str
    #: Each letter that it can be read as.
    readings: frozenset[str]


class _Lists(NamedTuple):
    rude: frozenset[str]
    rude_anywhere: frozenset[str]
    companions: frozenset[str]
    beginnings: frozenset[str]
    innocent: re.Pattern[str]


def check_fit_for_class(name: str) -> None:
    if is_obscene(name):
        raise BadRequest("That name cannot be used in a class. Choose another", reason="name_unfit")


def is_obscene(name: str) -> bool:
    """Whether it holds an obscenity or a slur of a shipped language, however that is disguised."""
    if "🖕" in name:
        return True
    lists = _lists()
    composed = unicodedata.normalize("NFKC", name).replace("ß", "ss")
    typed = [c for c in composed if unicodedata.category(c) not in ("Mn", "Me", "Cf")]
    signs = [_sign(character) for character in typed]
    text = lists.innocent.sub(lambda m: _INNOCENT * len(m[0]), "".join(s.plain for s in signs))
    signs = [_sign(c) if c == _INNOCENT else sign for c, sign in zip(text, signs, strict=True)]

    found = [one for start in range(len(signs)) for one in _words_from(start, signs, lists)]
    starts = {0, len(signs)} | {
        at
        for at in range(1, len(signs))
        if not text[at - 1 : at + 1].isalpha() or (typed[at - 1].islower() and typed[at].isupper())
    }
    ends = set(starts)
    # A short word also stands alone beside a companion: "bigass" is rude, and "Bass" is not.
    joined = [(start, end) for start, end, _ in found if text[start:end].isalnum()]
    for start, end in joined:
        if start in starts:
            starts.add(end)
    for start, end in reversed(joined):
        if end in ends:
            ends.add(start)
    return any(
        (start in starts and end in ends)
        or (word in lists.rude_anywhere and all(sign.readings for sign in signs[start:end]))
        for start, end, word in found
        if word in lists.rude and any(map(str.isalpha, text[start:end]))
    )


def _words_from(start: int, signs: list[_Sign], lists: _Lists) -> Iterator[tuple[int, int, str]]:
    """The listed words that begin here, passing over repeats and whatever is not a letter."""
    begun, last = {""}, ""
    for at in range(start, len(signs)):
        plain, readings = signs[at]
        read = {word + letter for word in begun for letter in readings} & lists.beginnings
        if plain == last:
            read |= begun
        for word in read:
            if word in lists.rude or word in lists.companions:
                yield start, at + 1, word
        begun = read if plain.isalpha() or at == start else read | begun
        last = plain if readings else last
        if not begun:
            return


@lru_cache(4096)
def _sign(character: str) -> _Sign:
    small = character.lower()[0]
    plain = unicodedata.normalize("NFD", small)[0]
    if not plain.isascii() and (named := _LETTER_IN_A_NAME.search(unicodedata.name(plain, ""))):
        plain = named[1].lower()  # such as ø, a small capital, or a letter in a box
    readings = {small, plain, *_STANDS_FOR.get(plain, "")}
    if plain.isalpha() and not plain.isascii():
        readings |= {as_latin(character).lower(), as_latin(plain)}
    return _Sign(plain, frozenset(filter(str.isalpha, readings)))


@cache
def _lists() -> _Lists:
    folder = files("wordrace") / "words" / "obscenities"
    whole, anywhere, companions, innocent = (
        (folder / f"{name}.txt").read_text("utf-8").split()
        for name in ("whole", "anywhere", "companions", "innocent")
    )
    words = (*whole, *anywhere, *companions)
    return _Lists(
        frozenset((*whole, *anywhere)),
        frozenset(anywhere),
        frozenset(companions),
        frozenset(word[: at + 1] for word in words for at in range(len(word))),
        re.compile("|".join(innocent)),
    )
