"""The bots that a host can add, and what is known of each."""

from msgspec import Struct

__all__ = ["BotList", "ListedBot"]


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


class BotList(Struct, frozen=True):
    """The house bots, and then those that are serving."""

    bots: list[ListedBot]
