"""A teacher's words: a list that is saved, and a challenge or homework that is set from them."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from wordrace.protocol.game_view import RowView
from wordrace.protocol.resources import Player
from wordrace.protocol.to_server import Strict
from wordrace.rules import Settings
from wordrace.rules.clues import Clues
from wordrace.rules.difficulty import Difficulty
from wordrace.rules.game import BoardStatus
from wordrace.rules.match.state import UnlistedBecause
from wordrace.rules.names import MAX_TITLE
from wordrace.rules.settings import DictionaryName, Length, MaxGuesses
from wordrace.validation import one_of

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
    """A word with its clue. A word alone may be just a string."""

    word: str  #: The word, as it is written.
    clue: str | None = None  #: A hint at the word, of up to 200 characters.


Title = Annotated[str, Meta(max_length=MAX_TITLE)]
Entries = Annotated[list[str | Entry], Meta(max_length=MAX_LIST_WORDS)]
Moment = Annotated[int, Meta(ge=0, le=2**53)]


class NewList(Strict, frozen=True):
    """A list to save."""

    title: Title  #: The list's name.
    words: Entries  #: Its entries, in order.
    #: The code of the words' spelling, or "none" for every letter as written.
    language: str | None = None


class ListChanges(Strict, frozen=True):
    """Only what is given changes."""

    title: Title | UnsetType = UNSET  #: As NewList.
    words: Entries | UnsetType = UNSET  #: Replaces all its entries.
    language: str | UnsetType | None = UNSET  #: As NewList.


class ListSummary(Struct, frozen=True):
    """A saved list without its words."""

    id: str  #: What `list` takes in a new match or challenge.
    title: str  #: As NewList.
    language: str | None  #: As NewList.
    word_count: int  #: How many entries it has.
    changed_at: int  #: When it was last saved.


class SavedList(ListSummary, frozen=True):
    """Only its owner can read it or use it."""

    words: list[Entry]  #: As NewList.


class NameHere(Strict, frozen=True):
    """What to be called on joining."""

    name: str | None = None  #: Your name in this match or homework alone.


class MemberName(Strict, frozen=True):
    """A host's name for somebody."""

    player: str  #: As KickPlayer.
    name: str  #: Their name in this match or homework alone.


class NewChallenge(Strict, frozen=True):
    """One of `word`, `game`, `words` and `list`. With several words it is homework."""

    word: str | None = None  #: The word to set.
    game: str | None = None  #: The id of a finished game whose word to reuse.
    dictionary: DictionaryName | None = None  #: As Options.
    length: Length | None = None  #: As Options.
    max_guesses: MaxGuesses | None = None  #: As Options.
    difficulty: Difficulty | None = None  #: As Options.
    words: Entries | None = None  #: Up to 100 words to set.
    #: The id of one of your saved lists, which is copied in place of `words`.
    list: str | None = None
    #: The code of the spelling of `words`, or "none". By default it is the dictionary's.
    language: str | None = None
    title: Title | None = None  #: As MatchView.
    shuffle: bool = False  #: Whether each player has the words in an order of their own.
    clues: Clues = "during"  #: Whether a clue is shown `during` its game, or only `after` it.
    closes_at: Moment | None = None  #: The time after which no word begins. Null leaves it open.


class ChallengeChanges(Strict, frozen=True):
    """Only what is given changes."""

    title: Title | UnsetType = UNSET  #: As MatchView.
    closes_at: Moment | UnsetType | None = UNSET  #: As NewChallenge.


class Attempt(Struct, frozen=True):
    """One player's board in a challenge."""

    id: str  #: As Player.
    name: str  #: As Player.
    bot: bool  #: As Player.
    game: str  #: As Day.
    status: Annotated[str, one_of(BoardStatus)]  #: As PlayerView.
    rows: list[RowView]  #: As PlayerView.


class Try(Struct, frozen=True):
    """A word of homework that the caller has finished."""

    word: str  #: As RoundResult.
    answer_spelling: str  #: As RoundResult.
    clue: str | None  #: As Entry.
    status: Annotated[str, one_of(BoardStatus)]  #: As PastGame.
    guesses: int  #: As PastGame.
    game: str  #: As Day.


class Pupil(Struct, frozen=True):
    """Somebody who has begun homework."""

    id: str  #: As Player.
    name: str  #: As Standing.
    bot: bool  #: As Player.
    done: int  #: How many words they have finished.
    solved: int  #: As ReportedPupil.


class Challenge(Struct, frozen=True):
    """A word that somebody has set, or homework of several."""

    id: str  #: The invitation code. The link is `/c/{id}`.
    by: Player  #: Its maker.
    settings: Settings  #: The rules of its games.
    expires_at: int  #: When it is deleted.
    attempt_count: int  #: How many have played it.
    game: str | None  #: The id of the caller's own latest game in it, if any.
    #: The word as tiles, for its maker and those who have finished it. Null in homework.
    answer: str | None
    #: The best 100, or 500 for its maker, best first, and the caller's own. Null whenever `answer`
    #: is.
    attempts: list[Attempt] | None
    #: The number of the daily puzzle that has the same word, if the caller has yet to finish it.
    spoils_daily: int | None = None
    answer_spelling: str | None = None  #: As View.
    #: That daily's dictionary, unless it is the server's default daily.
    spoils_series: str | None = None
    title: str = ""  #: As MatchView.
    made_at: int | None = None  #: When it was made, if that is known.
    word_count: int = 1  #: How many words it has. Above 1, it is homework.
    shuffle: bool = False  #: As NewChallenge.
    clues: Annotated[str, one_of(Clues)] = "during"  #: As NewChallenge.
    closes_at: int | None = None  #: As NewChallenge.
    closed: bool = False  #: Whether `closes_at` has passed.
    any_letters: bool = False  #: As MatchView.
    unlisted: str | None = None  #: As MatchView.
    unlisted_because: Annotated[str, one_of(UnlistedBecause)] | None = None  #: As MatchView.
    name: str | None = None  #: The caller's own name in this homework.
    done: int = 0  #: How many of its words the caller has finished.
    tries: list[Try] | None = None  #: In homework, the words that the caller has finished.
    #: For the maker of homework, those who have begun it, in that order.
    pupils: list[Pupil] | None = None
    words: list[Entry] | None = None  #: For the maker of homework, its words.
