"""A game as a client sees it. These types have no place for a secret.

Enumerations are plain strings, so that a client can read values that a newer server has added.
"""

from msgspec import Struct

from wordrace.rules import Outcome, Settings

__all__ = ["Outcome", "PlayerView", "RowView", "View"]


class RowView(Struct, frozen=True, gc=False):
    """A guess. `word` and `marks` are null while they are hidden; `ms` counts from the start."""

    word: str | None
    marks: str | None
    ms: int


class PlayerView(Struct, frozen=True, gc=False):
    """A seat. `status` is playing, solved, failed or resigned; `wins` is the running score.

    A failed board is `out_of` guesses or time.
    """

    id: str
    name: str
    bot: bool
    ready: bool
    online: bool
    status: str
    place: int | None
    rows: list[RowView]
    wins: int = 0
    out_of: str | None = None


class View(Struct, frozen=True, kw_only=True, gc=False):
    """A whole game. `status` is lobby, countdown, playing, finished or cancelled.

    `actions` is what the viewer may do now: join, ready, start, add_bot, kick, guess, resign,
    rematch, share or review. `outcome` is null until the result can no longer change.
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
    actions: tuple[str, ...] = ()
    outcome: Outcome | None = None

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
