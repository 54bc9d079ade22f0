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
#: What the header `Idempotency-Key` is to REST: a repeat with the same one creates nothing more.
Key = Annotated[str, Meta(max_length=255)]


class Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class BaseCommand(Strict, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    #: Whether sending it twice does no more than sending it once, even without a `key`.
    repeatable: ClassVar[bool] = True

    ref: Ref | None = None


class _GameCommand(BaseCommand, frozen=True):
    #: Over REST it is `POST /v1/games/{id}/ROUTE`, with its other fields as a `body`.
    route: ClassVar[str | None] = None
    body: ClassVar[type[Struct] | None] = None

    game: str


class NewGuess(Strict, frozen=True):
    """With its `row` (from 1) a guess is safe to repeat."""

    word: str
    row: RowNumber | None = None


class KickPlayer(Strict, frozen=True):
    player: str


class NewBot(Strict, frozen=True):
    """`bot` is an `id` from `GET /v1/bots`, or just the name of a house bot."""

    bot: BotId


class Hello(BaseCommand, frozen=True):
    """The first message: a `token`, a `name` to become a new player, or neither to only watch."""

    token: str | None = None
    name: str | None = None
    bot: bool = False
    access_code: str | None = None
    key: Key | None = None


class Create(BaseCommand, frozen=True):
    """Make a game and host it."""

    repeatable = False

    settings: Options = Options()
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

    player: str


class Readmit(_GameCommand, frozen=True):
    """The host lifts a kick, in the lobby."""

    route, body = "readmit", KickPlayer

    player: str


class AddBot(_GameCommand, frozen=True, tag="add_bot"):
    """The host seats a bot. A repeat seats another house bot, unless it has the same key."""

    route, body, repeatable = "bots", NewBot, False

    bot: BotId
    key: Key | None = None


class Guess(_GameCommand, frozen=True):
    """Play a word. With its `row` (from 1) it is safe to repeat."""

    route, body = "guesses", NewGuess

    word: str
    row: RowNumber | None = None


class Queue(BaseCommand, frozen=True):
    """Wait for a quick match, which arrives as a `game` push.

    `bots` lets a person meet queued bots too. `house_bot` ends the wait with that house bot.
    With a random `ticket`, it is safe to repeat on any socket: one ticket gives one match.
    With `confirm`, the match counts as seen only once you send a command for it, such as `watch`.
    You meet only those who asked for the same `dictionary`, which is `en` by default.
    A socket that is waiting already keeps its dictionary, unless it names another.
    """

    bots: bool = False
    house_bot: BotName | None = None
    ticket: Annotated[str, Meta(max_length=64)] | None = None
    confirm: bool = False
    dictionary: DictionaryName | None = None


class Serve(BaseCommand, frozen=True):
    """Let any host add this bot, in up to `parallel` games and matches, while this socket lasts.

    Each of them then arrives as a push, as do those that it is still in after a reconnect.
    """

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
    """`access_code` is needed only where the host has set one."""

    name: str
    bot: bool = False
    access_code: str | None = None


class NewName(Strict, frozen=True):
    name: str


class SignIn(Strict, frozen=True):
    """A transfer code or a recovery code."""

    code: str


class LookUp(Strict, frozen=True):
    """A code as somebody typed it."""

    code: str


class Reset(Strict, frozen=True):
    """One daily puzzle, by `number` or `date`, or `all` of a player's history."""

    number: PuzzleNumber | None = None
    date: datetime.date | None = None
    all: bool = False
