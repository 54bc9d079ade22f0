"""What a player may be called."""

import unicodedata

import regex

from wordrace.refusals import BadRequest
from wordrace.rules.spelling import tiles
from wordrace.text import CONTROL, unmarked

MAX_NAME = 24
#: What everybody but the host sees in place of the name of somebody who was kicked from a match.
REMOVED = "Removed player"
# The longest emoji sequences have ten code points. More is a tower of accents.
_MAX_CODE_POINTS_A_CHARACTER = 10
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]")


def clean_name(text: str, most: int = MAX_NAME) -> str:
    """Trim and compose a name of 1 to `most` characters in any script, or raise `BadRequest`."""
    text = unmarked(text)
    if CONTROL.search(text):
        raise BadRequest(
            "A name cannot hold control or direction-override characters", reason="name_controls"
        )
    name = unicodedata.normalize("NFC", text).strip()
    characters = tiles(name)
    if not _VISIBLE.search(name) or len(characters) > most:
        raise BadRequest(
            "A name needs 1 to {most} visible characters", reason="name_length", most=most
        )
    if any(len(character) > _MAX_CODE_POINTS_A_CHARACTER for character in characters):
        raise BadRequest("A name cannot pile so many marks on one character", reason="name_marks")
    return name


def clean_title(text: str) -> str:
    """Trim and compose a title, which may be empty, or raise `BadRequest`."""
    title = unicodedata.normalize("NFC", unmarked(text)).strip()
    if CONTROL.search(title):
        raise BadRequest(
            "A title cannot hold control or direction-override characters", reason="title_controls"
        )
    return title
