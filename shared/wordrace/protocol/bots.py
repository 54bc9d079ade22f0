"""The bots that a host can add, and what is known of each."""

from typing import Annotated

from msgspec import Struct

from wordrace.rules.outcome import Result
from wordrace.validation import one_of

__all__ = ["BotList", "BotPage", "LadderGame", "ListedBot", "Rivalry"]


class ListedBot(Struct, frozen=True, kw_only=True):
    """A bot that a host can add, or that has a rating."""

    id: str  #: What `add_bot` takes, and its id as a player.
    name: str  #: The bot's name.
    house: bool  #: Whether the server plays it itself.
    rating: int | None  #: Its rating, or null if leaderboards are off.
    deviation: int | None  #: As Rating.
    games: int = 0  #: As Rating.
    provisional: bool = True  #: As Rating.
    online: bool = True  #: Whether a host can add it, unless it is `busy`.
    busy: bool = False  #: Whether it is in as many games as it takes.


class Rivalry(Struct, frozen=True):
    """How a bot has done in rated games against one rival."""

    id: str  #: The rival's id.
    name: str  #: The rival's name.
    won: int  #: Games that the bot won.
    drawn: int  #: Games in which they shared first place.
    lost: int  #: Games that the rival won.


class LadderGame(Struct, frozen=True):
    """A rated game on a bot's page."""

    game: str  #: The game's id.
    rival: str  #: The rival's id.
    rival_name: str  #: The rival's name.
    result: Annotated[str, one_of(Result)]  #: How it ended for the bot whose page this is.
    at: int  #: When it ended.


class BotPage(ListedBot, frozen=True, kw_only=True):
    """A bot with its record."""

    against: list[Rivalry]  #: Its rivals, the one whom it has met most first.
    recent: list[LadderGame]  #: Its latest games, newest first.


class BotList(Struct, frozen=True):
    """The bots that a host can pick from."""

    bots: list[ListedBot]  #: The house bots, and then those that are serving.
