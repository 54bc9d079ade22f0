"""A teacher's words: a list that is saved, and a challenge or homework that is set from them."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from wordrace.protocol.game_view import RowView
from wordrace.protocol.resources import Player
from wordrace.protocol.to_server import Strict
from wordrace.rules import Settings
from wordrace.rules.clues import Clues
from wordrace.rules.difficulty import Difficulty
from wordrace.rules.names import MAX_TITLE
from wordrace.rules.settings import DictionaryName, Length, MaxGuesses

__all__ = [
    "Attempt",
    "Challenge",
    "ChallengeChanges",
    "Entry",
    "ListChanges",
    "ListSummary",
    "MemberName",
    "NameHere",
    "NewChallenge",
    "NewList",
    "Pupil",
    "SavedList",
    "Try",
]

MAX_LIST_WORDS = 1000
MAX_HOMEWORK_WORDS = 100
#: The size of a REST body that may hold a list: room for the longest clues, in any script.
MAX_LIST_BODY_BYTES = 1536 * 1024


class Entry(Strict, frozen=True):
    """A word with its clue, which has up to 200 characters. A word alone may be just a string."""

    word: str
    clue: str | None = None


Title = Annotated[str, Meta(max_length=MAX_TITLE)]
Entries = Annotated[list[str | Entry], Meta(max_length=MAX_LIST_WORDS)]
Moment = Annotated[int, Meta(ge=0, le=2**53)]


class NewList(Strict, frozen=True):
    """`language` is the code of the words' spelling, or "none" for every letter as written."""

    title: Title
    words: Entries
    language: str | None = None


class ListChanges(Strict, frozen=True):
    """Only what is given changes. `words` replaces them all."""

    title: Title | UnsetType = UNSET
    words: Entries | UnsetType = UNSET
    language: str | UnsetType | None = UNSET


class ListSummary(Struct, frozen=True):
    """A saved list without its words."""

    id: str
    title: str
    language: str | None
    word_count: int
    changed_at: int


class SavedList(ListSummary, frozen=True):
    """Only its owner can read it or use it."""

    words: list[Entry]


class NameHere(Strict, frozen=True):
    """A `name` is yours in this match or homework alone."""

    name: str | None = None


class MemberName(Strict, frozen=True):
    player: str
    name: str


class NewChallenge(Strict, frozen=True):
    """A `word`, a finished `game` whose word to reuse, up to 100 `words`, or a saved `list`.

    With several words it is homework. `shuffle` gives each player their own order, and after
    `closes_at` no word begins. `language` is the spelling of `words`.
    """

    word: str | None = None
    game: str | None = None
    dictionary: DictionaryName | None = None
    length: Length | None = None
    max_guesses: MaxGuesses | None = None
    difficulty: Difficulty | None = None
    words: Entries | None = None
    list: str | None = None
    language: str | None = None
    title: Title | None = None
    shuffle: bool = False
    clues: Clues = "during"
    closes_at: Moment | None = None


class ChallengeChanges(Strict, frozen=True):
    """Only what is given changes. A `closes_at` of null leaves it open."""

    title: Title | UnsetType = UNSET
    closes_at: Moment | UnsetType | None = UNSET


class Attempt(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    game: str
    status: str
    rows: list[RowView]


class Try(Struct, frozen=True):
    """A word of homework that the caller has finished. `status` is solved, failed or resigned."""

    word: str
    answer_spelling: str
    clue: str | None
    status: str
    guesses: int
    game: str


class Pupil(Struct, frozen=True):
    """Somebody who has begun homework: how many words they have `done`, and how many `solved`."""

    id: str
    name: str
    bot: bool
    done: int
    solved: int


class Challenge(Struct, frozen=True):
    """With one word, `answer` and `attempts` (best first) are for its maker and its finishers.

    `game` is the caller's own latest. `attempts` has that and the best 100, or 500 for its maker.
    `spoils_daily` is the daily puzzle that has the same word, if the caller has yet to finish it.
    `spoils_series` is then that daily's dictionary, unless it is the server's default daily.

    With a `word_count` above 1 it is homework, and has neither `answer` nor `attempts`. The caller
    gets their own `name` in it, and the words that they have `done` as `tries`. Only its maker gets
    the `pupils`, in the order in which they began, the `words`, and any word that is `unlisted`.
    """

    id: str
    by: Player
    settings: Settings
    expires_at: int
    attempt_count: int
    game: str | None
    answer: str | None
    attempts: list[Attempt] | None
    spoils_daily: int | None = None
    answer_spelling: str | None = None
    spoils_series: str | None = None
    title: str = ""
    made_at: int | None = None
    word_count: int = 1
    shuffle: bool = False
    clues: str = "during"
    closes_at: int | None = None
    closed: bool = False
    any_letters: bool = False
    unlisted: str | None = None
    unlisted_because: str | None = None
    name: str | None = None
    done: int = 0
    tries: list[Try] | None = None
    pupils: list[Pupil] | None = None
    words: list[Entry] | None = None
