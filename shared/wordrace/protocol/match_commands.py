"""What a client may send about a match. On a socket, these name a `match` instead of a `game`."""

from typing import Annotated, ClassVar, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from wordrace.protocol.lists import Entries, MemberName, NameHere, Title
from wordrace.protocol.to_server import (
    AboutGame,
    BaseCommand,
    BotId,
    Key,
    KickPlayer,
    NewBot,
    Strict,
)
from wordrace.rules import Options
from wordrace.rules.clues import Clues
from wordrace.rules.match.state import Scoring
from wordrace.rules.match.teams import NAMES

__all__ = [
    "AboutMatch",
    "AddMatchBot",
    "ChangeMatch",
    "Command",
    "CreateMatch",
    "EndMatch",
    "EndRound",
    "HandOver",
    "JoinMatch",
    "KickFromMatch",
    "LeaveMatch",
    "MatchChanges",
    "MatchCommand",
    "NewMatch",
    "NextRound",
    "PickTeam",
    "PlayAgain",
    "Readiness",
    "ReadmitToMatch",
    "ReadyForRound",
    "RenameInMatch",
    "TeamChoice",
    "UnwatchMatch",
    "WatchMatch",
    "WhichRound",
]

MAX_ROUNDS = 1000

RoundNumber = Annotated[int, Meta(ge=1)]
TeamNumber = Annotated[int, Meta(ge=1, le=len(NAMES))]


class NewMatch(Strict, frozen=True, kw_only=True):
    """`settings` are a race's, without `word`, and `seats` defaults to 100.

    `rounds` defaults to the length of `words`. If it is null, play goes on until the host ends it.
    `advance` is the seconds from the end of a round until the next begins by itself.
    `language` gives `words` a language's spelling. Without it they have the dictionary's.
    `teams` goes only with the scoring `points`. A saved `list` is copied in place of `words`.
    """

    title: Title | UnsetType | None = UNSET
    settings: Options | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | UnsetType | None = UNSET
    words: Entries | UnsetType | None = UNSET
    shuffle: bool | UnsetType = UNSET
    scoring: Scoring | UnsetType = UNSET
    advance: Annotated[int, Meta(ge=0, le=600)] | UnsetType | None = UNSET
    language: str | UnsetType | None = UNSET
    teams: Annotated[int, Meta(ge=2, le=len(NAMES))] | UnsetType | None = UNSET
    list: str | UnsetType = UNSET
    clues: Clues | UnsetType = UNSET


class MatchChanges(NewMatch, frozen=True, kw_only=True):
    """Only what is given changes, in `settings` too. `words` replaces the words to come."""

    locked: bool | UnsetType = UNSET


class WhichRound(Strict, frozen=True):
    round: RoundNumber


class Readiness(Strict, frozen=True):
    """`round` is the one to begin."""

    round: RoundNumber
    ready: bool = True


class TeamChoice(Strict, frozen=True):
    """Without `player`, it is your own team."""

    team: TeamNumber
    player: str | None = None


class CreateMatch(BaseCommand, frozen=True, tag="create_match"):
    """Make a match and host it."""

    repeatable = False

    match: NewMatch
    key: Key | None = None


class _MatchCommand(BaseCommand, frozen=True):
    #: Over REST it is `POST /v1/matches/{id}/ROUTE`, with its other fields as a `body`.
    route: ClassVar[str | None] = None
    body: ClassVar[type[Struct] | None] = None

    match: str


class WatchMatch(_MatchCommand, frozen=True, tag="watch"):
    """Get a match's view, its pushes and those of its current round."""


class UnwatchMatch(_MatchCommand, frozen=True, tag="unwatch"):
    """Stop the pushes of a match and its rounds to this socket."""


class JoinMatch(_MatchCommand, frozen=True, tag="join"):
    """Enter a match, or come back to it. During a round, you play from the next one."""

    route, body = "join", NameHere

    name: str | None = None


class LeaveMatch(_MatchCommand, frozen=True, tag="leave"):
    """Give up your board and your seat. Your points stay."""

    route = "leave"


class EndMatch(_MatchCommand, frozen=True, tag="end"):
    """The host ends the match. A round that is being played is dropped."""

    route = "end"


class NextRound(_MatchCommand, frozen=True, tag="next"):
    """The host begins `round`, with two or more present."""

    route, body = "next", WhichRound

    round: RoundNumber


class ReadyForRound(_MatchCommand, frozen=True, tag="ready"):
    """If the host plays, `round` begins when everybody present is ready."""

    route, body = "ready", Readiness

    round: RoundNumber
    ready: bool = True


class EndRound(_MatchCommand, frozen=True, tag="end_round"):
    """The host ends `round`. Its open boards fail."""

    route, body = "end-round", WhichRound

    round: RoundNumber


class KickFromMatch(_MatchCommand, frozen=True, tag="kick"):
    """The host removes a player. They keep their points, and are placed last."""

    route, body = "kick", KickPlayer

    player: str


class ReadmitToMatch(_MatchCommand, frozen=True, tag="readmit"):
    """The host lifts a kick, so that the player can join again."""

    route, body = "readmit", KickPlayer

    player: str


class RenameInMatch(_MatchCommand, frozen=True, tag="rename"):
    """The host sets a member's name in this match. The member cannot change it back."""

    route, body = "rename", MemberName

    player: str
    name: str


class HandOver(_MatchCommand, frozen=True, tag="host"):
    """The host hands over to a member for good."""

    route, body = "host", KickPlayer

    player: str


class PickTeam(_MatchCommand, frozen=True, tag="team"):
    """Before the first round a member picks a team. The host moves anybody between rounds."""

    route, body = "team", TeamChoice

    team: TeamNumber
    player: str | None = None


class PlayAgain(_MatchCommand, frozen=True, tag="again"):
    """Enter the next match of one that is over. The answer is that match, the same for all."""

    route = "again"


class AddMatchBot(_MatchCommand, frozen=True, tag="add_bot"):
    """The host adds a bot. A repeat adds another house bot, unless it has the same key."""

    route, body, repeatable = "bots", NewBot, False

    bot: BotId
    key: Key | None = None


class ChangeMatch(_MatchCommand, frozen=True, tag="change"):
    """The host changes the match. During a round, only `title`, `advance` and `locked` can."""

    changes: MatchChanges


MatchCommand = (
    WatchMatch
    | JoinMatch
    | LeaveMatch
    | EndMatch
    | NextRound
    | ReadyForRound
    | EndRound
    | KickFromMatch
    | ReadmitToMatch
    | RenameInMatch
    | HandOver
    | PickTeam
    | PlayAgain
    | AddMatchBot
    | ChangeMatch
)
#: Every socket message that has a `match`.
AboutMatch = CreateMatch | MatchCommand | UnwatchMatch
#: Games and matches share tags such as `join`, so a message is decoded as one half or the other.
Command = AboutGame | AboutMatch
#: The match commands that REST takes as a `POST`.
MATCH_COMMANDS: tuple[type[MatchCommand], ...] = tuple(c for c in get_args(MatchCommand) if c.route)
