"""A game as a client sees it. These types have no place for a secret.

Enumerations are plain strings, so that a client can read values that a newer server has added.
"""

from msgspec import Struct, field

from wordrace.rules import Settings
from wordrace.rules.game import RatingChange
from wordrace.rules.outcome import Outcome
from wordrace.rules.sharing import daily_note, share_text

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


class RowView(Struct, frozen=True, gc=False):
    """A guess. `ms` counts from the start. Each part is null while it is hidden."""

    word: str | None
    marks: str | None
    ms: int | None


class PlayerView(Struct, frozen=True, omit_defaults=True, gc=False):
    """A seat. `status` is playing, solved, failed or resigned; `wins` is the running score.

    A failed board is `out_of` guesses or time, unless its game was ended early. Other boards leave
    that field out. Nobody waits for a player who is `away`, which is sent only when it is true.
    """

    id: str
    name: str
    bot: bool
    ready: bool
    online: bool
    status: str
    place: int | None
    rows: list[RowView]
    wins: int = field(default_factory=int)  # unlike a plain default, a factory's is always sent
    out_of: str | None = None
    away: bool = False


class Removed(Struct, frozen=True, gc=False):
    """Somebody whom the host has kicked, and can let back in."""

    id: str
    name: str


class Progress(Struct, frozen=True, gc=False):
    """A board in brief. `found` is its most letters in place, and null where marks are hidden.

    An open board counts as stuck from `stuck_at`.
    """

    id: str
    status: str
    guesses: int
    found: int | None
    stuck_at: int | None


class Field(Struct, frozen=True, gc=False):
    """Everybody in a round of a match, even when `players` lists only the leaders.

    `progress` is given to those without a seat. In a knockout, a solver stays with place `cut` or
    better, and `danger` has those who go out if the round ends as it stands.
    """

    progress: tuple[Progress, ...] = ()
    cut: int | None = None
    danger: tuple[str, ...] = ()


class View(Struct, frozen=True, gc=False):
    """A whole game. `status` is lobby, countdown, playing, finished or cancelled.

    `actions` is what the viewer may do now: join, ready, start, add_bot, kick, readmit, guess,
    resign, rematch, share or review. `outcome` is null until the result can no longer change.
    A round of a match has its `match` and its `field`. With `spoiler`, its word is now a challenge
    that the viewer may want to play, so a client asks before it shows a letter.

    A `host` who only stands in has the real one in `stands_in_for`. Only the host is told who has
    been `removed`.

    `kicked` says that the host has removed the viewer. Once there is a `rematch`, its
    `rematch_status` is lobby, begun or cancelled, `rematch_players` counts those seated there, and
    `in_rematch` says that the viewer is one.

    A host's `clue` is given from the start, or only with the answer. A game of homework is its
    player's word number `round` of `word_count`.

    Words are tiles (`ecole`). `answer_spelling` (`école`) is given exactly when `answer` is.
    So is `meaning`, the word's address in Wiktionary, if its language is known.

    A daily is `practice` after a reset, and `late` if it was begun after its own day.
    """

    id: str
    version: int
    status: str
    you: str | None
    host: str
    player_count: int
    settings: Settings
    now: int
    starts_at: int | None
    ends_at: int | None
    players: list[PlayerView]
    winner: str | None
    answer: str | None
    salt: str | None
    commitment: str
    chosen_word: bool
    dictionary_hash: str
    rematch: str | None
    round: int = 1
    challenge: str | None = None
    quick: bool = False
    rated: bool = False
    practice: bool = False
    late: bool = False
    actions: tuple[str, ...] = ()
    outcome: Outcome | None = None
    match: str | None = None
    field: Field | None = None
    spoiler: bool = False
    answer_spelling: str | None = None
    meaning: str | None = None
    kicked: bool = False
    rematch_status: str | None = None
    in_rematch: bool = False
    rematch_players: int = 0
    stands_in_for: str | None = None
    removed: tuple[Removed, ...] = ()
    clue: str | None = None
    word_count: int | None = None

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
