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
    """The rules of a match. All of them are optional."""

    title: Title | UnsetType | None = UNSET  #: As MatchView.
    #: A race's, without `word`. Here `seats` defaults to 100.
    settings: Options | UnsetType = UNSET
    #: How many to play, by default one for each of `words`. If it is null, play goes on until the
    #: host ends it.
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | UnsetType | None = UNSET
    #: One for each round. Without them, words are drawn from the dictionary.
    words: Entries | UnsetType | None = UNSET
    shuffle: bool | UnsetType = UNSET  #: Whether the host's words are played in a random order.
    #: What a round gives: `points` by place (the default), 1 for each of one's `wins`, or survival
    #: in a `knockout`.
    scoring: Scoring | UnsetType = UNSET
    #: Seconds from the end of a round until the next begins by itself. With null it does not.
    advance: Annotated[int, Meta(ge=0, le=600)] | UnsetType | None = UNSET
    language: str | UnsetType | None = UNSET  #: As NewChallenge.
    #: How many teams there are. It goes only with the scoring `points`.
    teams: Annotated[int, Meta(ge=2, le=len(NAMES))] | UnsetType | None = UNSET
    list: str | UnsetType = UNSET  #: As NewChallenge.
    clues: Clues | UnsetType = UNSET  #: As NewChallenge.


class MatchChanges(NewMatch, frozen=True, kw_only=True):
    """Only what is given changes, in `settings` too. `words` replaces the words to come."""

    locked: bool | UnsetType = UNSET  #: Whether newcomers are refused.


class WhichRound(Strict, frozen=True):
    """Names a round, so that the command is safe to repeat."""

    round: RoundNumber  #: The number of the round to begin or to end.


class Readiness(Strict, frozen=True):
    """Whether a member is ready for a round."""

    round: RoundNumber  #: The number of the round to begin.
    ready: bool = True  #: False takes it back.


class TeamChoice(Strict, frozen=True):
    """Puts somebody in a team."""

    team: TeamNumber  #: As TeamStanding.
    player: str | None = None  #: Whom to move. By default it is yourself.


class CreateMatch(BaseCommand, frozen=True, tag="create_match"):
    """Make a match and host it."""

    repeatable = False

    match: NewMatch  #: Its rules.
    key: Key | None = None  #: As Create.


class _MatchCommand(BaseCommand, frozen=True):
    #: Over REST it is `POST /v1/matches/{id}/ROUTE`, with its other fields as a `body`.
    route: ClassVar[str | None] = None
    body: ClassVar[type[Struct] | None] = None

    match: str  #: The match's id.


class WatchMatch(_MatchCommand, frozen=True, tag="watch"):
    """Get a match's view, its pushes and those of its current round."""


class UnwatchMatch(_MatchCommand, frozen=True, tag="unwatch"):
    """Stop the pushes of a match and its rounds to this socket."""


class JoinMatch(_MatchCommand, frozen=True, tag="join"):
    """Enter a match, or come back to it. During a round, you play from the next one."""

    route, body = "join", NameHere

    name: str | None = None  #: As NameHere.


class LeaveMatch(_MatchCommand, frozen=True, tag="leave"):
    """Give up your board and your seat. Your points stay."""

    route = "leave"


class EndMatch(_MatchCommand, frozen=True, tag="end"):
    """The host ends the match. A round that is being played is dropped."""

    route = "end"


class NextRound(_MatchCommand, frozen=True, tag="next"):
    """The host begins `round`, with two or more present."""

    route, body = "next", WhichRound

    round: RoundNumber  #: As Readiness.


class ReadyForRound(_MatchCommand, frozen=True, tag="ready"):
    """If the host plays, `round` begins when everybody present is ready."""

    route, body = "ready", Readiness

    round: RoundNumber  #: As Readiness.
    ready: bool = True  #: As Readiness.


class EndRound(_MatchCommand, frozen=True, tag="end_round"):
    """The host ends `round`. Its open boards fail."""

    route, body = "end-round", WhichRound

    round: RoundNumber  #: The number of the round to end.


class KickFromMatch(_MatchCommand, frozen=True, tag="kick"):
    """The host removes a player. They keep their points, and are placed last."""

    route, body = "kick", KickPlayer

    player: str  #: As KickPlayer.


class ReadmitToMatch(_MatchCommand, frozen=True, tag="readmit"):
    """The host lifts a kick, so that the player can join again."""

    route, body = "readmit", KickPlayer

    player: str  #: As KickPlayer.


class RenameInMatch(_MatchCommand, frozen=True, tag="rename"):
    """The host sets a member's name in this match. The member cannot change it back."""

    route, body = "rename", MemberName

    player: str  #: As KickPlayer.
    name: str  #: As MemberName.


class HandOver(_MatchCommand, frozen=True, tag="host"):
    """The host hands over to a member for good."""

    route, body = "host", KickPlayer

    player: str  #: As KickPlayer.


class PickTeam(_MatchCommand, frozen=True, tag="team"):
    """Before the first round a member picks a team. The host moves anybody between rounds."""

    route, body = "team", TeamChoice

    team: TeamNumber  #: As TeamStanding.
    player: str | None = None  #: As TeamChoice.


class PlayAgain(_MatchCommand, frozen=True, tag="again"):
    """Enter the next match of one that is over. The answer is that match, the same for all."""

    route = "again"


class AddMatchBot(_MatchCommand, frozen=True, tag="add_bot"):
    """The host adds a bot. A repeat adds another house bot, unless it has the same key."""

    route, body, repeatable = "bots", NewBot, False

    bot: BotId  #: As NewBot.
    key: Key | None = None  #: As Create.


class ChangeMatch(_MatchCommand, frozen=True, tag="change"):
    """The host changes the match. During a round, only `title`, `advance` and `locked` can."""

    changes: MatchChanges  #: What to change.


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
