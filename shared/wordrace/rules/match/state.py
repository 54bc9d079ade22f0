"""The values that make up a match. Times are Unix milliseconds.

The server stores these as they are: a field may be added with a default, never renamed.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, NotFinished, NotHost, WrongRound
from wordrace.rules.absence import Absent
from wordrace.rules.settings import Settings

Scoring = Literal["points", "wins", "knockout"]
MatchStatus = Literal["lobby", "playing", "between", "finished", "cancelled"]


class Member(Struct, frozen=True, omit_defaults=True, gc=False):
    """Somebody on the roster. Whoever has been seated stays on it, even after they have `left`."""

    id: str
    name: str
    bot: bool = False
    house: str | None = None
    pace: int = 0
    ready: bool = False
    left: bool = False
    out: bool = False
    played: int = 0
    points: int = 0
    wins: int = 0
    solved: int = 0
    #: The points of the last round that was counted.
    gained: int = 0


class HostWords(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a match knows of a list that it was given. The words themselves are kept beside it."""

    by: str
    count: int
    #: A word that the dictionary lacks, because of which every round takes any letters.
    unlisted: str | None = None


class Match(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A roster and its totals. Its size does not depend on the number of rounds."""

    id: str
    host: str
    settings: Settings
    #: When it was made, or when a round last began or ended.
    active_at: int
    #: How long a member may be without a socket before they are away.
    away_ms: int = 30_000
    title: str = ""
    scoring: Scoring = "points"
    rounds: int | None = None
    advance: int | None = None
    words: HostWords | None = None
    shuffle: bool = False
    locked: bool = False
    status: MatchStatus = "lobby"
    #: The current round, or the last one, with its game and that game's deadline. A match that was
    #: ended during a round has dropped that round, and has no game.
    round: int = 0
    game: str | None = None
    ends_at: int = 0
    next_at: int | None = None
    #: The rounds in a row in which nobody but house bots did anything.
    idle: int = 0
    members: tuple[Member, ...] = ()
    #: The survivors of a knockout who missed the start of the current round.
    missed: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    #: The `overseer` at the last change of the settings, who stays that even if they join in.
    oversaw: str | None = None
    absent: Absent = {}
    away: tuple[str, ...] = ()
    #: What the host has asked for, until `begin` or `count` has carried it out.
    order: Literal["begin", "end_round", "end"] | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def counted(self) -> int:
        """The number of rounds that are in the totals."""
        return self.round - (self.status == "playing")

    @property
    def staying(self) -> list[Member]:
        return [member for member in self.members if not member.left]

    @property
    def present(self) -> list[Member]:
        return [member for member in self.staying if member.id not in self.away]

    @property
    def seated_a_person(self) -> bool:
        return any(member.played and not member.bot for member in self.members)

    @property
    def overseer(self) -> str | None:
        """The one reader of its results, once people have played for a host who did not."""
        private = not self.settings.host_plays and self.seated_a_person
        return self.oversaw or (self.host if private else None)

    @property
    def has_enough(self) -> bool:
        """Whether a round can begin: two are present, and not all of them are out."""
        present = self.present
        return len(present) >= 2 and not all(member.out for member in present)

    def find(self, player: str | None) -> Member | None:
        return next((member for member in self.members if member.id == player), None)

    def is_member(self, player: str | None) -> bool:
        return (member := self.find(player)) is not None and not member.left

    def is_host(self, player: str | None) -> bool:
        """A host who has left keeps the name, but no powers, until somebody can take over."""
        return player == self.host and (not self.settings.host_plays or self.is_member(player))

    def includes(self, player: str | None) -> bool:
        return self.is_host(player) or self.is_member(player)

    def with_member(self, member: Member) -> "Match":
        if (before := self.find(member.id)) == member:
            return self
        others = tuple([member if other is before else other for other in self.members])
        return replace(self, members=others if before else (*others, member))

    def require_host(self, player: str) -> None:
        if not self.is_host(player):
            raise NotHost("Only the host of the match can do that", reason="match_host_only")

    def require_open(self) -> None:
        if self.over:
            raise AlreadyStarted("This match has ended", reason="match_ended")

    def require_pause(self) -> None:
        if self.status == "playing":
            raise NotFinished(
                "Round {round} is still being played. Wait for it, or end it",
                reason="round_in_play",
                round=self.round,
            )

    def require_next(self, round: int) -> None:
        self.require_open()
        if round != self.round + 1:
            raise WrongRound(
                "The next round is round {round}", reason="wrong_round", round=self.round + 1
            )


class Placing(Struct, frozen=True, array_like=True, gc=False):
    """How one player did in one round. `ms` is the time of their last guess."""

    id: str
    status: str
    guesses: int
    ms: int | None
    place: int
    points: int


class Played(Struct, frozen=True, gc=False):
    """A round that has been counted, best place first."""

    game: str
    word: str
    placings: tuple[Placing, ...]
    spelling: str | None = None
    language: str | None = None
