"""The values that make up a match. Times are Unix milliseconds.

The server stores these as they are: any change but a new default needs an upgrade.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, NotFinished, NotFound, NotHost, NotInGame, WrongRound
from wordrace.rules.clues import Clues
from wordrace.rules.roster import Member, Roster
from wordrace.rules.settings import Settings
from wordrace.rules.spelling import Word

Scoring = Literal["points", "wins", "knockout"]
MatchStatus = Literal["lobby", "playing", "between", "finished", "cancelled"]
OutBecause = Literal["unsolved", "cut", "away", "left"]
UnlistedBecause = Literal["missing", "length", "language"]
MatchAction = Literal[
    "again",
    "join",
    "ready",
    "unready",
    "next",
    "end_round",
    "change",
    "lock",
    "unlock",
    "add_bot",
    "kick",
    "readmit",
    "rename",
    "host",
    "team",
    "move",
    "end",
    "leave",
    "results",
    "share",
]


class Entrant(Member, frozen=True):
    """A member of a match, and their totals."""

    out: bool = False
    points: int = 0
    wins: int = 0
    solved: int = 0
    #: The points of the last round that was counted.
    gained: int = 0
    team: int | None = None
    out_because: OutBecause | None = None

    def put_out(self, because: OutBecause) -> "Entrant":
        return self if self.out else replace(self, out=True, out_because=because)


class TeamScore(Struct, frozen=True, array_like=True, gc=False):
    """A team's total, and its points in the last round, as exact fractions such as `7/3`."""

    points: str = "0"
    gained: str = "0"


class HostWords(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a match knows of a list that it was given. The words themselves are kept beside it."""

    by: str
    count: int
    #: A word that the dictionary lacks, because of which every round takes any letters.
    unlisted: str | None = None
    unlisted_because: UnlistedBecause = "missing"


class Match(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A roster and its totals. Its size does not depend on the number of rounds."""

    id: str
    roster: Roster[Entrant]
    settings: Settings
    #: When it was made, or when a round last began or ended.
    active_at: int
    title: str = ""
    scoring: Scoring = "points"
    rounds: int | None = None
    advance: int | None = None
    words: HostWords | None = None
    #: Whose own list its dictionary is, if anybody's.
    list_owner: str | None = None
    shuffle: bool = False
    clues: Clues = "during"
    #: When its first round began, if that is known.
    began_at: int = 0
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
    #: The survivors of a knockout who missed the start of the current round.
    missed: tuple[str, ...] = ()
    #: The `overseer` at the last change of the settings, who stays that even if they join in.
    oversaw: str | None = None
    #: What the host has asked for, until `begin` or `count` has carried it out.
    order: Literal["begin", "end_round", "end"] | None = None
    #: The number of teams, and from the first round on, their scores.
    teams: int | None = None
    team_scores: tuple[TeamScore, ...] = ()
    #: Until when a knockout waits for each survivor who is absent, or 0 once it has given up.
    held: dict[str, int] = {}
    #: The rounds in a row that have put nobody out of a knockout.
    level: int = 0
    #: The first match on this link and the one before this, if this one is played again.
    first: str | None = None
    previous: str | None = None
    #: Those who were in the earlier matches on this link, each with their last team.
    regulars: dict[str, int | None] = {}
    #: The next match, and who has gone on to it.
    again: str | None = None
    asked_again: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def counted(self) -> int:
        """The number of rounds that are in the totals."""
        return self.round - (self.status == "playing")

    @property
    def seats(self) -> int:
        return self.settings.seats or 0

    @property
    def handover(self) -> int | None:
        """A host who plays is waited for twice as long as others. One who does not, for ever."""
        return self.roster.wait if self.settings.host_plays else None

    @property
    def seated_a_person(self) -> bool:
        return any(member.played and not member.bot for member in self.roster.members)

    @property
    def is_class(self) -> bool:
        """Whether somebody has set it for others, who may be children in front of a projector."""
        return bool(self.words) or not self.settings.host_plays

    @property
    def overseer(self) -> str | None:
        """The one reader of its results, once people have played for a host who did not."""
        private = not self.settings.host_plays and self.seated_a_person
        return self.oversaw or (self.roster.host if private else None)

    @property
    def needs_owner(self) -> bool:
        """Without its owner, rounds would go through a private list word by word."""
        return not (self.list_owner is None or self.words or self.roster.has(self.list_owner))

    @property
    def has_enough(self) -> bool:
        """Whether a round can begin: two are present, not all of them are out, and it has words.

        In a knockout one survivor is enough, who then wins it without a round.
        """
        present, least = self.roster.present, 1 if self.knocking_out else 2
        return len(present) >= least and not (all(m.out for m in present) or self.needs_owner)

    @property
    def knocking_out(self) -> bool:
        """Whether it is a knockout that has begun."""
        return self.scoring == "knockout" and self.round > 0

    @property
    def held_for(self) -> tuple[str, ...]:
        return () if self.over else tuple([id for id, until in self.held.items() if until])

    @property
    def lacks_final(self) -> bool:
        """Whether to go on now would end a knockout, for want of somebody who is waited for."""
        return bool(self.held_for) and sum(not member.out for member in self.roster.present) < 2

    @property
    def expected(self) -> list[str]:
        """Those who were at the last match's final table, and may be about to follow."""
        roster = self.roster
        if self.status != "lobby" or not self.previous:
            return []
        return [id for id in roster.absent if not (id in roster.away or roster.find(id))]

    def with_roster(self, roster: Roster[Entrant]) -> "Match":
        return self if roster is self.roster else replace(self, roster=roster)

    def with_members(self, members: Iterable[Entrant]) -> "Match":
        return replace(self, roster=replace(self.roster, members=(*members,)))

    def member(self, player: str, asking: str | None = None) -> Entrant:
        """Somebody in the table, whom `asking` has named."""
        if member := self.roster.find(player):
            return member
        if player == asking:
            raise NotInGame("You are not playing in this match", reason="not_in_match")
        raise NotFound("That player is not in this match", reason="no_such_member")

    def require_host(self, player: str) -> None:
        if not self.roster.is_host(player):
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
    team: int | None = None
    #: What a person tried in place of a host's word. No view or export shows whose they were.
    wrong: tuple[str, ...] = ()


class Played(Struct, frozen=True, gc=False):
    """A round that has been counted, best place first."""

    game: str
    word: Word
    placings: tuple[Placing, ...]
    language: str | None = None
