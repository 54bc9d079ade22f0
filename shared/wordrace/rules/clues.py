"""A clue is a host's own text about a word, such as its translation."""

import unicodedata
from typing import Literal

from wordrace.refusals import BadRequest
from wordrace.text import CONTROL, unmarked

MAX_CLUE = 200
#: Whether clues are shown while a word is played, or only with the answer.
Clues = Literal["during", "after"]


def clean_clue(text: str | None, number: int) -> str | None:
    """The clue of word `number` of a list, on one line. Raises `BadRequest`."""
    clue = " ".join(unicodedata.normalize("NFC", unmarked(text or "")).split())
    if CONTROL.search(clue):
        raise BadRequest(
            "The clue of word {number} holds control or direction-override characters",
            reason="clue_controls",
            number=number,
        )
    if len(clue) > MAX_CLUE:
        raise BadRequest(
            "The clue of word {number} has more than {most} characters",
            reason="clue_too_long",
            number=number,
            most=MAX_CLUE,
        )
    return clue or None
