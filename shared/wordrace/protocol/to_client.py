"""Everything that the server sends on a socket."""

from enum import IntEnum
from typing import Annotated, Any

from msgspec import Struct

from wordrace.protocol.game_view import View
from wordrace.protocol.match_view import MatchView
from wordrace.protocol.resources import Player
from wordrace.protocol.to_server import BotName
from wordrace.refusals import CODES
from wordrace.validation import one_of

__all__ = [
    "Close",
    "Company",
    "Error",
    "GameMessage",
    "MatchMessage",
    "Message",
    "Offer",
    "Ok",
    "Pong",
    "Rest",
    "Welcome",
]


class _Message(
    Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower
):
    ref: int | None = None  #: The `ref` of the command that this answers. A push has none.


class Welcome(_Message, frozen=True):
    """Answers `hello`."""

    player: Player | None  #: Who this socket is, or null if it only watches.
    games: list[str]  #: The ids of the player's unfinished games, oldest first.
    token: str | None = None  #: A new player's token. Keep it for the next `hello`.


class GameMessage(_Message, frozen=True, tag="game"):
    """A whole view: a reply with `ref`, or a push without."""

    game: View  #: The game. A push may be of any that the socket follows, so go by its `id`.


class MatchMessage(_Message, frozen=True, tag="match"):
    """A whole match: a reply with `ref`, or a push without."""

    match: MatchView  #: The match.


class Error(_Message, frozen=True):
    """A refusal. The socket stays open."""

    code: Annotated[str, one_of(CODES)]  #: As Problem.
    detail: str  #: As Problem.
    retry_after: float | None = None  #: As Problem.
    reason: str | None = None  #: As Problem.
    params: dict[str, Any] | None = None  #: As Problem.


class Ok(_Message, frozen=True):
    """Answers `unwatch`, `queue`, `unqueue` and `serve`."""


class Pong(_Message, frozen=True):
    """Answers `ping`."""


class Offer(_Message, frozen=True):
    """Nobody has come yet for a quick match."""

    #: A house bot. To race it instead, send `queue` with this as `house_bot`.
    bot: Annotated[str, one_of(BotName)]


class Company(_Message, frozen=True):
    """Who else waits for the same dictionary. People are told of changes."""

    people: bool  #: Whether any other person does.
    bots: bool  #: Whether any bot does.


class Rest(_Message, frozen=True):
    """The ladder paces this bot, which stays in the queue."""

    seconds: int  #: About how long it is until the bot can be paired.


Message = Welcome | GameMessage | MatchMessage | Error | Ok | Pong | Offer | Company | Rest


class Close(IntEnum):
    """Why the server closed a socket. Reconnect after any code outside 4000 to 4999."""

    TOO_LARGE = 1009
    FAULT = 1011
    RESTARTING = 1012
    TRY_LATER = 1013
    SIGNED_OUT = 4401
    NO_HELLO = 4408


def should_reconnect(close_code: int) -> bool:
    return not 4000 <= close_code <= 4999
