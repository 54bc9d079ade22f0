"""The bots that a host can add, and what is known of each."""

from typing import Literal

from msgspec import Struct

__all__ = ["BotList", "BotPage", "LadderGame", "ListedBot", "Rivalry"]

Result = Literal["won", "drawn", "lost"]


class ListedBot(Struct, frozen=True, kw_only=True):
    """A bot, with its `rating` and that rating's `deviation`, or nulls if leaderboards are off.

    It is `online` if a host can add it, unless it is `busy` with as many games as it takes.
    """

    id: str
    name: str
    house: bool
    rating: int | None
    deviation: int | None
    games: int = 0
    provisional: bool = True
    online: bool = True
    busy: bool = False


class Rivalry(Struct, frozen=True):
    """How a bot has done in rated games against the rival with this `id` and `name`."""

    id: str
    name: str
    won: int
    drawn: int
    lost: int


class LadderGame(Struct, frozen=True):
    """A game that ended `at` that time, with the `result` for the bot whose page lists it."""

    game: str
    rival: str
    rival_name: str
    result: Result
    at: int


class BotPage(ListedBot, frozen=True, kw_only=True):
    """A bot with its record: the rival whom it has met most first, and the latest game first."""

    against: list[Rivalry]
    recent: list[LadderGame]


class BotList(Struct, frozen=True):
    """The house bots, and then those that are serving."""

    bots: list[ListedBot]
