"""The values that make up a game. Times are Unix milliseconds.

The server stores these as they are: any change but a new default needs an upgrade.
"""

import hashlib
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from wordrace.refusals import Forbidden, NotInGame
from wordrace.rules.clues import Clues
from wordrace.rules.roster import Member, Roster
from wordrace.rules.settings import Settings
from wordrace.rules.spelling import Word

GameStatus = Literal["lobby", "countdown", "playing", "finished", "cancelled"]
OVER = ("finished", "cancelled")
BoardStatus = Literal["playing", "solved", "failed", "resigned"]
RematchStatus = Literal["lobby", "begun", "cancelled"]
GameAction = Literal[
    "join",
    "ready",
    "start",
    "add_bot",
    "kick",
    "readmit",
    "guess",
    "resign",
    "rematch",
    "share",
    "review",
]


class Row(Struct, frozen=True, gc=False):
    """One guess. `ms` counts from the start, and rises over all boards in the order of play."""

    word: str
    marks: str
    ms: int = 0


class Seat(Member, frozen=True):
    """A player and their board.

    A `forfeit` board ran out of time without a guess, and ranks with those that resigned.
    """

    status: BoardStatus = "playing"
    rows: tuple[Row, ...] = ()
    forfeit: bool = False
    #: The latest tries at a teacher's word that the dictionary refused, as it does misspellings.
    refused: tuple[str, ...] = ()


class Sequel(Struct, frozen=True, gc=False):
    """How a game's rematch stands, and who has a seat in it."""

    status: RematchStatus
    seated: tuple[str, ...]


class RatingChange(Struct, frozen=True, gc=False):
    """What one game did to a player's rating."""

    before: int  #: The rating before the game.
    after: int  #: The rating after it.


class Secret(Struct, frozen=True, omit_defaults=True, gc=False):
    """The hidden word, the salt of its commitment, and whether somebody chose it."""

    word: Word
    salt: str
    chosen: bool = False

    def __post_init__(self) -> None:
        """A word may be given as just its tiles."""
        if type(self.word) is not Word:
            force_setattr(self, "word", Word(str(self.word)))

    @property
    def answer(self) -> str:
        return self.word.tiles


class Game(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One hidden word and one board per player."""

    id: str
    version: int
    status: GameStatus
    settings: Settings
    secret: Secret
    commitment: str
    dictionary_hash: str
    #: In a round of a match, those who are barred keep their board and lose their name.
    roster: Roster[Seat]
    #: When the game last changed. Once it is over: when it ended.
    active_at: int
    starts_at: int | None = None
    ends_at: int | None = None
    last_ms: int = -1
    #: Who left the lobby, so that they can repeat their `resign`.
    departed: tuple[str, ...] = ()
    rematch: str | None = None
    sequel: Sequel | None = None
    round: int = 1
    #: Wins per player in the earlier rounds.
    score: dict[str, int] = {}
    challenge: str | None = None
    quick: bool = False
    rated: bool = False
    practice: bool = False
    #: A daily that was begun after its own day.
    late: bool = False
    #: The match that this is a round of.
    match: str | None = None
    knockout: bool = False
    #: Only a solver gains points in this round, so nobody wins it by outlasting the others.
    for_points: bool = False
    clues: Clues = "during"
    #: In homework, the number of its words, of which this is number `round` for its player.
    word_count: int | None = None
    #: It does not fail for being idle before then.
    open_until: int = 0
    #: The round before, while this rematch is in its lobby.
    previous: str | None = None
    #: Those whose board is still open in that round.
    playing_on: tuple[str, ...] = ()
    #: Until then, a challenge that was made from its word is open.
    reused_until: int = 0
    #: Those whom a quick match has yet to reach. If any are left at `void_at`, it is cancelled.
    unseen: tuple[str, ...] = ()
    void_at: int | None = None
    #: The mean and deviation of the rating of each player who was deleted during a rated game.
    last_ratings: dict[str, tuple[float, float]] = {}
    #: Added once a rated game has been counted.
    rating_changes: dict[str, RatingChange] = {}
    #: Whose own list its dictionary is. It is empty if that is not known, and None for most lists.
    list_owner: str | None = None

    @property
    def over(self) -> bool:
        return self.status in OVER

    @property
    def shared_word(self) -> bool:
        """Whether others may still play this word after the game has ended."""
        return self.challenge is not None or self.settings.mode == "daily"

    @property
    def overseer(self) -> str | None:
        """The host of a round who does not play, and so can never take a seat in it."""
        return self.roster.host if self.match and not self.settings.host_plays else None

    @property
    def is_on_ladder(self) -> bool:
        """Whether it is a quick match between bots."""
        return self.quick and all(seat.bot for seat in self.seats)

    @property
    def is_from_a_list(self) -> bool:
        """Whether its word is one of a host's several, which a report may be made of."""
        return self.secret.chosen and bool(self.match or self.word_count)

    def wrong_guesses(self, seat: Seat) -> tuple[str, ...]:
        if seat.bot or not self.is_from_a_list:
            return ()
        tried = dict.fromkeys([*(row.word for row in seat.rows), *seat.refused])
        return tuple([word for word in tried if word != self.secret.answer])

    @property
    def host(self) -> str:
        return self.roster.host

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.roster.members

    def find(self, player: str | None) -> Seat | None:
        return self.roster.find(player)

    def seat(self, player: str) -> Seat:
        """Like `find`, but raises `NotInGame`."""
        for seat in self.roster.members:
            if seat.id == player:
                return seat
        raise NotInGame("You have no seat in this game", reason="no_seat")

    def with_seats(self, seats: Iterable[Seat]) -> "Game":
        return replace(self, roster=replace(self.roster, members=(*seats,)))


def private_list() -> Forbidden:
    return Forbidden(
        "This word list is one player's own, and nobody else can use it without them",
        reason="private_dictionary",
    )


def commitment(salt: str, answer: str) -> str:
    """The hex SHA-256 of `salt:answer`."""
    return hashlib.sha256(f"{salt}:{answer}".encode()).hexdigest()
