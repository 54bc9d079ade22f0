"""Everything that a client may send: commands, for a socket or for REST, and REST bodies."""

import datetime
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from wordrace.rules import Options
from wordrace.rules.settings import DictionaryName, PuzzleNumber

__all__ = [
    "AboutGame",
    "AddBot",
    "BotName",
    "Create",
    "GameCommand",
    "Guess",
    "Hello",
    "Join",
    "Kick",
    "KickPlayer",
    "LookUp",
    "NewBot",
    "NewGuess",
    "NewName",
    "NewPlayer",
    "Ping",
    "Queue",
    "Readmit",
    "Ready",
    "Rematch",
    "Reset",
    "Resign",
    "Serve",
    "SignIn",
    "Start",
    "Unqueue",
    "Unwatch",
    "Watch",
]

MAX_MESSAGE_BYTES = 4096

BotName = Literal["random", "frequency", "vowels", "entropy", "expert"]
BOT_NAMES: tuple[str, ...] = get_args(BotName)
BotId = Annotated[str, Meta(max_length=40)]

# The integers that JavaScript can hold exactly.
Ref = Annotated[int, Meta(ge=-(2**53), le=2**53)]
RowNumber = Annotated[int, Meta(ge=1)]
Key = Annotated[str, Meta(max_length=255)]


class Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class BaseCommand(Strict, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    #: Whether sending it twice does no more than sending it once, even without a `key`.
    repeatable: ClassVar[bool] = True

    ref: Ref | None = None  #: Any integer, which the command's one reply echoes.


class _GameCommand(BaseCommand, frozen=True):
    #: Over REST it is `POST /v1/games/{id}/ROUTE`, with its other fields as a `body`.
    route: ClassVar[str | None] = None
    body: ClassVar[type[Struct] | None] = None

    game: str  #: The game's id.


class NewGuess(Strict, frozen=True):
    """A word to play."""

    word: str  #: The word, in any letter case.
    #: The row that it is meant for, from 1. With it, a guess is safe to repeat.
    row: RowNumber | None = None


class KickPlayer(Strict, frozen=True):
    """Whom a command is about."""

    player: str  #: The player's id.


class NewBot(Strict, frozen=True):
    """The bot to add."""

    bot: BotId  #: An `id` from `GET /v1/bots`, or just the name of a house bot.


class Hello(BaseCommand, frozen=True):
    """The first message. With neither `token` nor `name`, the socket can only watch."""

    token: str | None = None  #: Signs in as the player whose token this is.
    name: str | None = None  #: Makes a new player with this name.
    bot: bool = False  #: As NewPlayer.
    access_code: str | None = None  #: As NewPlayer.
    key: Key | None = None  #: As Create.
    stranger: bool = False  #: Leaves out of account whom the host's proxy has signed in.


class Create(BaseCommand, frozen=True):
    """Make a game and host it."""

    repeatable = False

    settings: Options = Options()  #: The game's rules. By default it is a solo game.
    #: Random text of 16 or more characters, like REST's `Idempotency-Key`. A repeat with the same
    #: one creates nothing more.
    key: Key | None = None


class Join(_GameCommand, frozen=True):
    """Take a seat in a race's lobby."""

    route = "join"


class Watch(_GameCommand, frozen=True):
    """Get a game's view and its pushes. A seated player gets their own view."""


class Unwatch(_GameCommand, frozen=True):
    """Stop a game's pushes to this socket."""


class Ready(_GameCommand, frozen=True):
    """The race begins when every seat is taken and ready."""

    route = "ready"


class Start(_GameCommand, frozen=True):
    """The host begins the race with at least two seated."""

    route = "start"


class Resign(_GameCommand, frozen=True):
    """Give up the board or, in the lobby, the seat."""

    route = "resign"


class Rematch(_GameCommand, frozen=True):
    """Get the one next game."""

    route = "rematch"


class Kick(_GameCommand, frozen=True):
    """The host frees a seat in the lobby."""

    route, body = "kick", KickPlayer

    player: str  #: As KickPlayer.


class Readmit(_GameCommand, frozen=True):
    """The host lifts a kick, in the lobby."""

    route, body = "readmit", KickPlayer

    player: str  #: As KickPlayer.


class AddBot(_GameCommand, frozen=True, tag="add_bot"):
    """The host seats a bot. A repeat seats another house bot, unless it has the same key."""

    route, body, repeatable = "bots", NewBot, False

    bot: BotId  #: As NewBot.
    key: Key | None = None  #: As Create.


class Guess(_GameCommand, frozen=True):
    """Play a word."""

    route, body = "guesses", NewGuess

    word: str  #: As NewGuess.
    row: RowNumber | None = None  #: As NewGuess.


class Queue(BaseCommand, frozen=True):
    """Wait for a quick match, which arrives as a `game` push."""

    bots: bool = False  #: Lets a person meet queued bots too.
    house_bot: BotName | None = None  #: Ends the wait with this house bot.
    #: Random text that makes it safe to repeat on any socket: one ticket gives one match.
    ticket: Annotated[str, Meta(max_length=64)] | None = None
    #: Whether the match counts as seen only once you send a command for it, such as `watch`.
    confirm: bool = False
    #: You meet only those who asked for the same one. It is `en` by default, but a socket that is
    #: waiting already keeps its own.
    dictionary: DictionaryName | None = None


class Serve(BaseCommand, frozen=True):
    """Let any host add this bot, while this socket lasts.

    Each game or match then arrives as a push, as do those that it is still in after a reconnect.
    """

    #: How many games and matches it takes at once.
    parallel: Annotated[int, Meta(ge=1, le=100)] = 1


class Unqueue(BaseCommand, frozen=True):
    """Stop waiting for a quick match."""


class Ping(BaseCommand, frozen=True):
    """Answered by `pong`."""


GameCommand = Guess | Join | Watch | Ready | Start | Resign | Rematch | Kick | Readmit | AddBot
AboutGame = Hello | Create | GameCommand | Unwatch | Queue | Unqueue | Serve | Ping
#: The game commands that REST takes too.
GAME_COMMANDS: tuple[type[GameCommand], ...] = tuple(c for c in get_args(GameCommand) if c.route)


class NewPlayer(Strict, frozen=True):
    """Somebody who wants a token."""

    name: str  #: What others will see.
    bot: bool = False  #: Labels the new player as a bot.
    access_code: str | None = None  #: Needed only where the host has set one.


class NewName(Strict, frozen=True):
    """A change of name."""

    name: str  #: As NewPlayer.


class SignIn(Strict, frozen=True):
    """Asks for another token of a player."""

    code: str  #: A transfer code or a recovery code.


class LookUp(Strict, frozen=True):
    """Asks what a code stands for."""

    code: str  #: The code, as somebody typed it.


class Reset(Strict, frozen=True):
    """What to clear from a player's record."""

    number: PuzzleNumber | None = None  #: One daily puzzle, by its number.
    date: datetime.date | None = None  #: One daily puzzle, by its day.
    all: bool = False  #: The whole history or, with `dictionary`, every day of that daily.
