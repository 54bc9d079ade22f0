"""What may be asked of a new game, and what holds once the defaults are filled in."""

import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wordrace.refusals import BadRequest
from wordrace.rules.difficulty import Difficulty
from wordrace.rules.languages import spelling_of
from wordrace.validation import checked, one_of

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

    mode: Mode | None = None  #: The kind of game, by default `solo`.
    #: A name from `/v1/dictionaries`, by default `en`, or for a daily the server's choice.
    dictionary: DictionaryName | None = None
    #: Tiles in the word, by default the dictionary's `default_length`.
    length: Length | None = None
    max_guesses: MaxGuesses | None = None  #: Rows on a board, by default 6.
    #: How closely a guess must follow earlier marks, by default `normal` (not at all).
    difficulty: Difficulty | None = None
    #: Any allowed guess, in place of a drawn word. It sets `length` unless that is given. It is
    #: never echoed, and the game counts for no statistic.
    word: str | None = None
    #: How many can play in a race, by default 2.
    seats: Annotated[int, Meta(ge=2, le=100)] | None = None
    #: Seconds that a race lasts, by default 300.
    clock: Annotated[int, Meta(ge=1, le=3600)] | None = None
    #: Seconds before a race's first guess, by default 3.
    countdown: Annotated[int, Meta(ge=0, le=30)] | None = None
    #: Who wins a race: the `first` to solve (the default), or whoever needs the `fewest` guesses,
    #: the earlier solve breaking a tie. With `fewest_tied`, a tie stands.
    win: Win | None = None
    #: Whether others see a live board's `marks` (the default), or only the `count` of its rows. Of
    #: a house bot's, and of any bot's where a person is seated, they see only the count.
    rivals: Rivals | None = None
    #: Whether a race's host takes a seat, as by default. A teacher or quizmaster does not.
    host_plays: bool | None = None
    #: A daily's puzzle number, by default today's. It wins over `date`.
    number: PuzzleNumber | None = None
    date: datetime.date | None = None  #: A daily's day, which cannot be in the future.
    #: Taken as `dictionary` if neither that nor `series` is given, so that a view's settings can be
    #: sent back.
    language: DictionaryName | None = None
    series: DictionaryName | None = None  #: Taken as `dictionary` if that is not given.

    @property
    def named_dictionary(self) -> str | None:
        return (self.series or self.language) if self.dictionary is None else self.dictionary


class Settings(Struct, frozen=True, kw_only=True):
    """A game's settings. Those foreign to its mode are null, and the word is never here."""

    mode: Annotated[str, one_of(Mode)] = "solo"  #: The kind of game.
    dictionary: str = "en"  #: The name of its dictionary.
    length: int = 5  #: Tiles in the word.
    max_guesses: int = 6  #: As Options.
    difficulty: Annotated[str, one_of(Difficulty)] = "normal"  #: As Options.
    seats: int | None = None  #: As Options.
    clock: int | None = None  #: As Options.
    countdown: int | None = None  #: As Options.
    win: Annotated[str, one_of(Win)] | None = None  #: As Options.
    rivals: Annotated[str, one_of(Rivals)] | None = None  #: As Options.
    host_plays: bool | None = None  #: As Options.
    number: int | None = None  #: As PastGame.
    date: datetime.date | None = None  #: A daily's day.
    language: str | None = None  #: The code of the words' spelling, if they have a language.
    #: The dictionary whose own daily this is. Null in the server's default daily, and in any other
    #: game.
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
