"""A game as a client sees it. These types have no place for a secret."""

from typing import Annotated, TypeVar

from msgspec import Struct, field

from wordrace.rules import Settings
from wordrace.rules.game import BoardStatus, GameAction, GameStatus, RatingChange, RematchStatus
from wordrace.rules.outcome import Outcome, OutOf
from wordrace.rules.sharing import daily_note, share_text
from wordrace.validation import one_of

__all__ = [
    "Field",
    "Outcome",
    "PlayerView",
    "Progress",
    "RatingChange",
    "Removed",
    "RowView",
    "View",
]

T = TypeVar("T")


def always_sent(default: T) -> T:
    """A default that is not left out of the JSON, as a plain one is."""
    return field(default_factory=lambda: default)


class RowView(Struct, frozen=True, gc=False):
    """A guess. Each part is null while it is hidden."""

    word: str | None  #: The word that was played, as tiles.
    marks: str | None  #: One for each tile: G (right place), Y (elsewhere) or B (absent).
    ms: int | None  #: Milliseconds from the start. It rises over all boards in the order of play.


class PlayerView(Struct, frozen=True, omit_defaults=True, gc=False):
    """A seat and its board."""

    id: str  #: As Player.
    name: str  #: As Player.
    bot: bool  #: As Player.
    ready: bool  #: Whether they have said that the race may begin.
    online: bool  #: Whether a socket of theirs follows this game. A house bot always does.
    status: Annotated[str, one_of(BoardStatus)]  #: How their board stands.
    place: int | None  #: From 1, and shared by ties. Null until it cannot change.
    rows: list[RowView]  #: Their guesses, oldest first.
    #: Their running score over this game and those that it is a rematch of.
    wins: int = always_sent(0)
    #: What a failed board ran out of. Left out for any other board, and if the game was ended
    #: early, as by the host of a match.
    out_of: Annotated[str, one_of(OutOf)] | None = None
    #: Sent, as true, for somebody whom the lobby or the round no longer waits for.
    away: bool = False


class Removed(Struct, frozen=True, gc=False):
    """Somebody whom the host has kicked, and can let back in."""

    id: str  #: As Player.
    name: str  #: As Player.


class Progress(Struct, frozen=True, gc=False):
    """A board in brief."""

    id: str  #: As Player.
    status: Annotated[str, one_of(BoardStatus)]  #: As PlayerView.
    guesses: int  #: How many guesses it has.
    found: int | None  #: Its most letters in place, or null where its marks are hidden.
    #: When an open board counts as stuck: 45 seconds after its last guess, or at once if it has one
    #: guess left. Null for a closed board.
    stuck_at: int | None


class Field(Struct, frozen=True, gc=False):
    """Everybody in a round of a match, even when `players` lists only the leaders."""

    progress: tuple[Progress, ...] = ()  #: Every board, for a viewer without a seat.
    cut: int | None = None  #: In a knockout, the worst place with which a solver stays in.
    #: In a knockout, the ids of those who go out if the round ends as it stands.
    danger: tuple[str, ...] = ()


class View(Struct, frozen=True, omit_defaults=True, gc=False):
    """A whole game, as one viewer may see it. A field at its default is left out."""

    id: str  #: The invitation code, accepted in any letter case. The link is `/g/{id}`.
    version: int  #: Rises as the game changes, but can go back after a Redis failover.
    #: How the game stands. A solo game begins at `playing`.
    status: Annotated[str, one_of(GameStatus)]
    #: The viewer's id. Null without a seat: for a spectator, or a host who does not play.
    you: str | None
    host: str  #: The id of whoever has the host's powers.
    player_count: int  #: How many are seated, even when `players` lists fewer.
    settings: Settings  #: The game's rules.
    now: int  #: When the view was made. Count down from this, not from the device's clock.
    starts_at: int | None  #: When guessing begins, or null until that is known.
    ends_at: int | None  #: The deadline, or null while there is none.
    #: In seat order. While a race of more than 12 is played, a socket lists only the viewer and the
    #: ten leaders.
    players: list[PlayerView]
    #: The winner's id. Null until that cannot change, and for a draw or an unsolved game.
    winner: str | None
    answer: str | None  #: The word as tiles (`ecole`), or null while it is hidden.
    salt: str | None  #: The random text in `commitment`, given exactly when `answer` is.
    commitment: str  #: The hex SHA-256 of `salt:answer`, shown from the start.
    chosen_word: bool  #: Whether somebody chose the word.
    dictionary_hash: str  #: The version of the word list, for `/v1/dictionaries/{name}?hash=`.
    rematch: str | None  #: The next game's id, once somebody has asked for it.
    #: Its number among rematches, in its match, or in its player's homework.
    round: int = always_sent(1)
    #: The id of the challenge at which this is an attempt, if any.
    challenge: str | None = always_sent(None)
    quick: bool = always_sent(False)  #: Whether it is a quick match.
    rated: bool = always_sent(False)  #: Whether it moves ratings.
    #: Whether it is a daily played again after a reset, which counts for no streak.
    practice: bool = always_sent(False)
    #: Whether it is a daily begun after its own day, which counts for no streak.
    late: bool = False
    #: What the viewer may do now. `share` is to share their closed board, and `review` to ask for
    #: the review and the replay. The others are commands.
    actions: tuple[Annotated[str, one_of(GameAction)], ...] = always_sent(())
    outcome: Outcome | None = always_sent(None)  #: How it ended, or null until that cannot change.
    match: str | None = always_sent(None)  #: The id of the match that it is a round of, if any.
    field: Field | None = always_sent(None)  #: Given in a round of a match.
    #: Whether its word is now an open challenge, and the viewer neither played nor hosted this
    #: game. Ask before showing a letter.
    spoiler: bool = always_sent(False)
    #: The answer as it is written (`école`), given exactly when `answer` is.
    answer_spelling: str | None = always_sent(None)
    #: The answer's address in Wiktionary. Given with `answer`, where the language is known.
    meaning: str | None = None
    kicked: bool = False  #: Whether the host has removed the viewer.
    #: How the `rematch` stands. A change is pushed.
    rematch_status: Annotated[str, one_of(RematchStatus)] | None = None
    in_rematch: bool = False  #: Whether the viewer has a seat in the `rematch`.
    rematch_players: int = 0  #: How many have a seat in the `rematch`.
    stands_in_for: str | None = None  #: The real host's id, while `host` only stands in.
    removed: tuple[Removed, ...] = ()  #: For the host, the last 30 who were kicked.
    clue: str | None = None  #: The host's clue, from the start or only with the answer.
    word_count: int | None = None  #: In homework, its number of words.

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def me(self) -> PlayerView | None:
        """The viewer's seat. None for a spectator, and for a host who does not play."""
        return next((player for player in self.players if player.id == self.you), None)

    @property
    def rivals(self) -> list[PlayerView]:
        return [player for player in self.players if player.id != self.you]

    def share_text(self, high_contrast: bool = False) -> str:
        """The viewer's result for a chat, without its letters."""
        rows, note = self.me.rows if self.me else (), daily_note(self.practice, self.late)
        return share_text(self.settings, rows, high_contrast, note)
