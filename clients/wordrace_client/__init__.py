"""The Wordrace SDK.

The names exported here and by `wordrace_client.bots` are public; the other modules are internal.
"""

from typing import TYPE_CHECKING

from wordrace.imports import on_first_use
from wordrace.refusals import (
    AlreadyStarted,
    BadRequest,
    BoardClosed,
    Forbidden,
    GameFull,
    HardMode,
    NotFinished,
    NotFound,
    NotHost,
    NotInGame,
    NotInWordList,
    NotStarted,
    RateLimited,
    Refusal,
    TooLarge,
    Unauthorized,
    Unavailable,
    WrongLength,
    WrongRound,
    WrongRow,
)
from wordrace_client.errors import (
    BadLink,
    BadReply,
    ClientError,
    Closed,
    ProfileError,
    Unreachable,
)

if TYPE_CHECKING:
    from wordrace_client.client import Client
    from wordrace_client.game import Game
    from wordrace_client.identity import Identity
    from wordrace_client.links import Invitation, Link
    from wordrace_client.local.profiles import Profile
    from wordrace_client.match import Match
    from wordrace_client.residency import Residency
    from wordrace_client.ticket import Ticket
    from wordrace_client.transport.connection import State

__all__ = [
    "AlreadyStarted",
    "BadLink",
    "BadReply",
    "BadRequest",
    "BoardClosed",
    "Client",
    "ClientError",
    "Closed",
    "Forbidden",
    "Game",
    "GameFull",
    "HardMode",
    "Identity",
    "Invitation",
    "Link",
    "Match",
    "NotFinished",
    "NotFound",
    "NotHost",
    "NotInGame",
    "NotInWordList",
    "NotStarted",
    "Profile",
    "ProfileError",
    "RateLimited",
    "Refusal",
    "Residency",
    "State",
    "Ticket",
    "TooLarge",
    "Unauthorized",
    "Unavailable",
    "Unreachable",
    "WrongLength",
    "WrongRound",
    "WrongRow",
]

# Loaded on first use, so that an offline bot or `wordrace --help` pays for no network library.
_MODULES = {
    "Client": "client",
    "Game": "game",
    "Identity": "identity",
    "Invitation": "links",
    "Link": "links",
    "Match": "match",
    "Profile": "local.profiles",
    "Residency": "residency",
    "State": "transport.connection",
    "Ticket": "ticket",
}

if not TYPE_CHECKING:
    __getattr__ = on_first_use(__name__, _MODULES)
