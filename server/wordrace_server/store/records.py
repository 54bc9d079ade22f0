"""Everything that is stored, in format 1.

A field may be added with a default if an older node may drop it. Any other change needs a new
`documents.FORMAT` and a migration.
"""

from msgspec import Struct

from wordrace.protocol import Player, RaceRecord
from wordrace.rules import Game, Settings
from wordrace_server.store.documents import Kind


class _Record(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class StoredGame(_Record, frozen=True):
    game: Game
    #: For each node, the seated players whose sockets follow the game there.
    online: dict[str, tuple[str, ...]] = {}
    expires_at: int | None = None


class StoredPlayer(_Record, frozen=True):
    """Tokens and codes are kept only as hashes."""

    id: str
    name: str
    bot: bool
    tokens: tuple[str, ...]
    seen_at: int
    expires_at: int
    recovery: str | None = None
    transfer: str | None = None

    @property
    def public(self) -> Player:
        return Player(self.id, self.name, self.bot)


class ApplyResult(_Record, frozen=True, tag="result"):
    """A job: count a game that is over."""

    game: Game


class CreateGame(_Record, frozen=True, tag="create"):
    """A job: create a game that was decided on in another slot."""

    game: Game


Job = ApplyResult | CreateGame


class Tally(_Record, frozen=True):
    """A player's statistics. Its stamp also guards their `days` and `history`."""

    played: int = 0
    distribution: dict[int, int] = {}
    races: RaceRecord = RaceRecord()
    #: Games that ended before the last reset no longer count.
    reset_at: int = 0
    #: Games already counted whose jobs may still exist.
    applied: tuple[str, ...] = ()


class StoredDay(_Record, frozen=True):
    """A player's go at one daily: enough to rebuild the game. A reset leaves only `practice`."""

    game: str | None = None
    practice: bool = False
    on_time: bool = False
    status: str = "playing"
    difficulty: str = "normal"
    salt: str = ""
    starts_at: int = 0
    finished_at: int = 0
    rows: tuple[tuple[str, int], ...] = ()


class Puzzle(_Record, frozen=True):
    word: str
    dictionary: str
    hash: str
    cycle: int = 0


class Calendar(_Record, frozen=True):
    """The secret of the daily order, and every day that has been served."""

    secret: str
    cycle: int = 0
    puzzles: dict[int, Puzzle] = {}
    #: The puzzle of the first word of a host's own order, unless a setting says otherwise.
    order_start: int | None = None


class StoredRating(_Record, frozen=True):
    mu: float
    sigma: float
    games: int = 0
    applied: tuple[str, ...] = ()


class StoredChallenge(_Record, frozen=True):
    by: Player
    settings: Settings
    answer: str
    dictionary_hash: str
    expires_at: int
    #: Each player's game.
    attempts: dict[str, str] = {}


class StoredWords(_Record, frozen=True):
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    any_letters: bool = False


class Edition(_Record, frozen=True):
    """The present content hash of a named dictionary, for each length."""

    hashes: dict[int, str]
    default_length: int


class Ticket(_Record, frozen=True):
    """A place in the quick-match queue, held by each waiting socket's node and claim."""

    player: Player
    skill: float
    since: int
    holders: tuple[tuple[str, str], ...]
    bots: bool = False
    house_bot: str | None = None
    #: A rival whose node has yet to confirm that they are still there, and since when.
    asked: str | None = None
    asked_at: int = 0
    #: Its node did not confirm in time; nobody asks it again until that node is heard from.
    silent: bool = False

    @property
    def nodes(self) -> set[str]:
        return {node for node, _ in self.holders}


class StoredQueue(_Record, frozen=True):
    tickets: tuple[Ticket, ...] = ()


GAME: Kind[StoredGame] = Kind("game", StoredGame)
JOB: Kind[Job] = Kind("job", Job)
PLAYER: Kind[StoredPlayer] = Kind("player", StoredPlayer)
TALLY: Kind[Tally] = Kind("tally", Tally)
RATING: Kind[StoredRating] = Kind("rating", StoredRating)
CHALLENGE: Kind[StoredChallenge] = Kind("challenge", StoredChallenge)
CALENDAR: Kind[Calendar] = Kind("calendar", Calendar)
WORDS: Kind[StoredWords] = Kind("words", StoredWords)
EDITION: Kind[Edition] = Kind("edition", Edition)
WAITING: Kind[StoredQueue] = Kind("queue", StoredQueue)
TRANSFER: Kind[str] = Kind("transfer", str)

#: For a few minutes, what became of a claim on the queue: `JOB GAME`.
MATCHED = "matched"
#: A hash per player: `StoredDay` by puzzle number.
DAYS = "days"
#: A sorted set per player, ordered by its members: `FINISHED_AT-GAME JSON` of a `PastGame`.
HISTORY = "history"
#: A sorted set per player: their games whose results are not yet applied, by when they joined.
OPEN = "open"
#: Sorted sets `people` and `bots`: players by rating.
LADDER = "ladder"
#: Sorted sets `NUMBER-people` and `NUMBER-bots`: a daily's players by guesses, then time.
DAY_BOARD = "dayboard"
