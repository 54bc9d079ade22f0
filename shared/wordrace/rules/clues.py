"""A clue is a host's own text about a word, such as its translation."""

from typing import Literal

import regex

from wordrace.refusals import BadRequest
from wordrace.text import CONTROL, normal_form, unmarked

MAX_CLUE = 200
#: Whether clues are shown while a word is played, or only with the answer.
Clues = Literal["during", "after"]

# Accents, and the vowel signs that Hebrew and Arabic may leave out. Other marks are needed.
_ACCENT = regex.compile(r"[\u0300-\u036f\p{Cf}\u0640]|(?=\p{M})[\u0590-\u06ff]")
_SAME = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ı": "i"})
_ENDINGS = {3: ("s",), 4: ("s", "es", "e", "en", "n", "d", "ed", "ing", "ly", "ful")}
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Line_Break=SA}]")


def one_line(text: str | None) -> str:
    return " ".join(normal_form("NFC", unmarked(text or "")).split())


def clean_clue(text: str | None, number: int) -> str | None:
    """The clue of word `number` of a list, on one line. Raises `BadRequest`."""
    clue = one_line(text)
    if CONTROL.search(clue):
        raise BadRequest(
            "The clue of word {number} holds control or direction-override characters",
            reason="clue_controls",
            number=number,
        )
    if len(clue) > MAX_CLUE or len(text or "") > 10 * MAX_CLUE:  # a tower of marks was cut
        raise BadRequest(
            "The clue of word {number} has more than {most} characters",
            reason="clue_too_long",
            number=number,
            most=MAX_CLUE,
        )
    return clue or None


def gives_away(word: str, clue: str | None) -> bool:
    """Whether the clue has the word, whatever the case and accents, alone or plainly in another.

    The shorter a word, the likelier it is part of another by chance, as "art" is of "partner". So
    one of three letters may only have gained an s, and one of four an ending. One of five may also
    begin a compound, and a longer one may end it.
    """
    if not clue or not (word := _plain(word)):
        return False
    if _UNSPACED.match(word):
        return word in _plain(clue)
    return any(_shows(word, other) for other in _WORD.findall(_plain(clue)))


def _shows(word: str, other: str) -> bool:
    if not other.startswith(word):
        return len(word) > 5 and other.endswith(word)
    ending = other[len(word) :]
    return not ending or len(word) > 4 or ending in _ENDINGS.get(len(word), ())


def _plain(text: str) -> str:
    return _ACCENT.sub("", normal_form("NFKD", text).casefold()).translate(_SAME)
