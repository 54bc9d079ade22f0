"""What a player may be called."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Literal

import regex

from wordrace.refusals import BadRequest, Forbidden
from wordrace.rules.spelling import tiles
from wordrace.text import CONTROL, normal_form, unmarked

MAX_NAME = 24
#: In code points, where a name is counted in the characters that a reader sees.
MAX_TITLE = 60
#: What everybody but the host sees in place of the name of somebody who was kicked from a match.
REMOVED = "Removed player"
DELETED = "Deleted player"
#: Who chose a name for one match or homework. With None, it is the player's name everywhere.
NamedBy = Literal["self", "host"] | None
#: The server's `admin` gives a name for everywhere, in place of any that was chosen for one match.
Renamer = NamedBy | Literal["admin"]
# The longest emoji sequences have ten code points. More is a tower of accents.
_MAX_CODE_POINTS_A_CHARACTER = 10
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]")
_BLANK = regex.compile(r"[\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]")
_ALIKE = str.maketrans({"i": "l", "1": "l", "|": "l", "0": "o", "m": "rn"})
#: What clients and leaderboards put after a name.
_LABELS = "(house)", "(bot)", "(you)"


def clean_name(text: str, most: int = MAX_NAME) -> str:
    """Trim and compose a name of 1 to `most` characters in any script, or raise `BadRequest`."""
    text = unmarked(text)
    if CONTROL.search(text):
        raise BadRequest(
            "A name cannot hold control or direction-override characters", reason="name_controls"
        )
    name = normal_form("NFC", text).strip()
    characters = tiles(name)
    if not _VISIBLE.search(name) or len(characters) > most:
        raise BadRequest(
            "A name needs 1 to {most} visible characters", reason="name_length", most=most
        )
    if any(len(character) > _MAX_CODE_POINTS_A_CHARACTER for character in characters):
        raise BadRequest("A name cannot pile so many marks on one character", reason="name_marks")
    return name


def player_name(text: str) -> str:
    """A clean name, with a number after it if it could be taken for one that the product gives."""
    return distinct(clean_name(text), ())


def fitted_name(text: str) -> str:
    """As much of any text as can be a player's name."""
    characters = tiles(normal_form("NFC", CONTROL.sub("", text)).strip())
    try:
        return player_name("".join(characters[:MAX_NAME]))
    except BadRequest:
        return "Player"


def overrides(by: Renamer, before: NamedBy) -> bool:
    """A host's choice holds against the player's, and that against a change of their usual name."""
    return before in (None, by) or by in ("host", "admin")


def check_unlocked(name: str, locked: bool, wanted: str) -> None:
    """Nobody else changes a name that the server's `admin` has set."""
    if locked and wanted != name:
        raise Forbidden(
            "Whoever runs this server chose the name {name}, and only they can change it",
            reason="name_locked",
            name=name,
        )


@lru_cache(4096)
def likeness(name: str) -> str:
    """It is the same for names that look alike, such as Sam, SAM, and Sam with a Cyrillic a."""
    name = _BLANK.sub("", normal_form("NFKC", name))
    return "".join(map(as_latin, name)).casefold().translate(_ALIKE)


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like one that is taken."""
    return numbered(name, free_number(name, taken))


def all_distinct(names: Iterable[str]) -> Iterator[str]:
    """Each name with the number that it would get by coming in this order."""
    looks: set[str] = set()
    # Each name counts on from where it was, or many namesakes would take quadratic time.
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for name in names:
        shown = numbered(name, 0 if name == DELETED else _free_number(name, looks, numbers[name]))
        looks.add(likeness(shown))
        yield shown


def free_number(name: str, taken: Iterable[str]) -> int:
    """The number that `distinct` gives a name, or 0 if it needs none."""
    return _free_number(name, {*map(likeness, taken)}, count(2))


def _free_number(name: str, looks: Container[str], numbers: Iterator[int]) -> int:
    look = likeness(name)
    if not (look in looks or look in _RESERVED or look.endswith(_LABELS)):
        return 0
    return next(number for number in numbers if likeness(numbered(name, number)) not in looks)


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return "".join(tiles(name)[: MAX_NAME - len(suffix)]).rstrip() + suffix if number else name


def as_latin(character: str) -> str:
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import confusables_data  # it takes 0.1 s to load

    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return next((twin for twin in twins if twin.isascii()), character)


_RESERVED = likeness(REMOVED), likeness(DELETED)


def clean_title(text: str) -> str:
    """Trim and compose a title, which may be empty, or raise `BadRequest`."""
    title = normal_form("NFC", unmarked(text)).strip()
    if CONTROL.search(title):
        raise BadRequest(
            "A title cannot hold control or direction-override characters", reason="title_controls"
        )
    return title
