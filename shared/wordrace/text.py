"""Keeping other people's text from steering a terminal, reordering a line or holding up a node."""

import unicodedata
from typing import Literal

import regex

LEFT_TO_RIGHT_MARK = "\u200e"
# That mark reorders nothing in a line that runs from left to right anyway.
CONTROL = regex.compile(r"(?!\u200e)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]")

_DIRECTION_MARKS = str.maketrans("", "", "\u200e\u200f\u061c")
_LETTER = r"[\p{bc=R}\p{bc=AL}\p{bc=AN}]"
_WORD = rf"{_LETTER}(?:{_LETTER}|[\p{{M}}\d\u200c\u200d])*"
# One space joins the words of a name. A comma or a wider gap leads to the next name or column.
_RIGHT_TO_LEFT = regex.compile(rf"""\u200e?({_WORD}(?:(?:\. |[ .'"’-]){_WORD})*)\u200e?""")
# The two half-width sound marks of Japanese are letters that decompose to marks.
_TOWER = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")


def normal_form(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """With at most 30 marks in a row, since putting marks in order takes quadratic time."""
    return unicodedata.normalize(form, _TOWER.sub(r"\1", text) if len(text) > 30 else text)


def printable(text: str) -> str:
    """Text from elsewhere, with whatever could steer a terminal or reorder a line replaced."""
    return CONTROL.sub("\ufffd", text)


def unmarked(text: str) -> str:
    """Text without the direction marks that come along with pasted Hebrew and Arabic."""
    return text.translate(_DIRECTION_MARKS)


def fenced(text: str) -> str:
    """Text with a left-to-right mark on each side of whatever is written from right to left.

    Otherwise a Hebrew name changes places with the number or the name beside it, or turns its
    whole line round. Unlike an isolate, a mark leaves nothing open when the line is cut short.
    """
    if text.isascii():
        return text
    return _RIGHT_TO_LEFT.sub(rf"{LEFT_TO_RIGHT_MARK}\1{LEFT_TO_RIGHT_MARK}", text)


def for_console(text: str, encoding: str | None) -> str:
    """Fenced text that cannot fail to encode. What the encoding lacks becomes a question mark."""
    encoding = encoding or "utf-8"
    mark = LEFT_TO_RIGHT_MARK.encode(encoding, "ignore").decode(encoding)
    marked = fenced(text).replace(LEFT_TO_RIGHT_MARK, mark)
    return marked.encode(encoding, "replace").decode(encoding)
