"""Everything that the server sends on a socket."""

from enum import IntEnum
from typing import Any

from msgspec import Struct

from wordrace.protocol.game_view import View
from wordrace.protocol.match_view import MatchView
from wordrace.protocol.resources import Player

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
    ref: int | None = None


class Welcome(_Message, frozen=True):
    """Answers `hello`. `games` are the player's unfinished ones, oldest first."""

    player: Player | None
    games: list[str]
    token: str | None = None


class GameMessage(_Message, frozen=True, tag="game"):
    """A whole view: a reply with `ref`, or a push without."""

    game: View


class MatchMessage(_Message, frozen=True, tag="match"):
    """A whole match: a reply with `ref`, or a push without."""

    match: MatchView


class Error(_Message, frozen=True):
    """A refusal. `detail` is fit to show a player; `retry_after` is in seconds.

    `reason` names the sentence in `detail`, and `params` holds the values in it.
    """

    code: str
    detail: str
    retry_after: float | None = None
    reason: str | None = None
    params: dict[str, Any] | None = None


class Ok(_Message, frozen=True):
    """Answers `unwatch`, `queue`, `unqueue` and `serve`."""


class Pong(_Message, frozen=True):
    """Answers `ping`."""


class Offer(_Message, frozen=True):
    """Nobody has come yet. To race this house bot instead, send `queue` with `house_bot`."""

    bot: str


class Company(_Message, frozen=True):
    """Whether other `people` or `bots` wait for the same dictionary. People are told of changes."""

    people: bool
    bots: bool


class Rest(_Message, frozen=True):
    """The ladder paces this bot. It stays in the queue, and is paired after about `seconds`."""

    seconds: int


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
