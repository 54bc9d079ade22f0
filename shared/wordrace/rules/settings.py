"""What may be asked of a new game, and what holds once the defaults are filled in."""

import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wordrace.refusals import BadRequest
from wordrace.rules.difficulty import Difficulty
from wordrace.rules.languages import spelling_of
from wordrace.validation import checked

Mode = Literal["solo", "race", "daily"]
Win = Literal["first", "fewest", "fewest_tied"]
Rivals = Literal["marks", "count"]

DictionaryName = Annotated[str, Meta(max_length=32)]
MAX_LENGTH = 15
Length = Annotated[int, Meta(ge=2, le=MAX_LENGTH)]
MaxGuesses = Annotated[int, Meta(ge=1, le=20)]
PuzzleNumber = Annotated[int, Meta(ge=0, le=1_000_000)]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings that a new game is asked for with. Null means the default."""

    mode: Mode | None = None
    dictionary: DictionaryName | None = None
    length: Length | None = None
    max_guesses: MaxGuesses | None = None
    difficulty: Difficulty | None = None
    word: str | None = None
    seats: Annotated[int, Meta(ge=2, le=100)] | None = None
    clock: Annotated[int, Meta(ge=1, le=3600)] | None = None
    countdown: Annotated[int, Meta(ge=0, le=30)] | None = None
    win: Win | None = None
    rivals: Rivals | None = None
    host_plays: bool | None = None
    number: PuzzleNumber | None = None
    date: datetime.date | None = None
    #: A view's settings can be sent back, so these two are taken too, as names for `dictionary`.
    language: DictionaryName | None = None
    series: DictionaryName | None = None

    @property
    def named_dictionary(self) -> str | None:
        return (self.series or self.language) if self.dictionary is None else self.dictionary


class Settings(Struct, frozen=True, kw_only=True):
    """A game's settings. Those foreign to its mode are null, and the word is never here."""

    # Plain strings, so that a client can read a value that a newer server has added.
    mode: str = "solo"
    dictionary: str = "en"
    length: int = 5
    max_guesses: int = 6
    difficulty: str = "normal"
    seats: int | None = None
    clock: int | None = None
    countdown: int | None = None
    win: str | None = None
    rivals: str | None = None
    host_plays: bool | None = None
    number: int | None = None
    date: datetime.date | None = None
    #: The code of the words' spelling, if they have a language. The server fills it in.
    language: str | None = None
    #: The dictionary whose own daily this is. It is null in the server's default daily.
    series: str | None = None


_RACE_DEFAULTS = {
    "seats": 2,
    "clock": 300,
    "countdown": 3,
    "win": "first",
    "rivals": "marks",
    "host_plays": True,
}
_ANY_GAME = {"mode", "difficulty", "dictionary"}
_OWN_WORD = _ANY_GAME | {"length", "max_guesses", "word"}
_ALLOWED = {
    "solo": _OWN_WORD,
    "race": _OWN_WORD | set(_RACE_DEFAULTS),
    "daily": _ANY_GAME | {"number", "date"},
}


def resolve(options: Options) -> Settings:
    """Fill in the defaults. Raises `BadRequest` for a value out of range or foreign to the mode."""
    options = checked(options, Options)
    spelling_of(options.language)  # refuses an unknown code
    named = replace(options, dictionary=options.named_dictionary, language=None, series=None)
    given = msgspec.to_builtins(named)
    mode = options.mode or "solo"
    for name in given:
        if name not in _ALLOWED[mode]:
            raise BadRequest(
                'A {mode} game has no setting "{field}"',
                reason="foreign_setting",
                field=name,
                mode=mode,
            )
    return msgspec.convert(_RACE_DEFAULTS | given if mode == "race" else given, Settings)
