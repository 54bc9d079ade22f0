"""Everything that is stored: the types, and below them each kind, declared once.

A field may be added with a default. Any other change to a type needs one more function in its
kind's `upgrades`.
"""

from operator import attrgetter

from msgspec import Struct

from wordrace.protocol import Entry, ListSummary, PastGame, Player, RaceRecord
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules import Seat, Settings
from wordrace.rules.clues import Clues
from wordrace.rules.game import Game, RatingChange
from wordrace.rules.league import League
from wordrace.rules.match import timing
from wordrace.rules.match.state import HostWords, Match, Played
from wordrace.rules.names import NamedBy
from wordrace.rules.outcome import Result
from wordrace.rules.roster import house_member
from wordrace.rules.spelling import Spelling, Word
from wordrace.rules.timing import due_at
from wordrace_server.store import format_1
from wordrace_server.store.collections import (
    Bell,
    Debts,
    Index,
    Leases,
    Log,
    Members,
    NamedTable,
    Note,
    SortedSet,
    Table,
)
from wordrace_server.store.keys import partition
from wordrace_server.store.kinds import Document, Kind

#: The id of the one quick-match queue.
QUEUE = "QUEUE"
_QUEUE_MS = 300_000
TRANSFER_MS = 10 * 60 * 1000
#: The days whose leaderboards are shown. Each is stored a day longer, since a day may be 25 hours.
DAY_BOARDS = 3
PROVISIONAL_GAMES = 10
HOUSE_SEATS = {seat.id: seat for seat in (house_member(Seat, name, 0) for name in BOT_NAMES)}


class _Record(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class StoredGame(_Record, frozen=True):
    game: Game
    #: For each node, the players whose sockets follow the game there.
    online: dict[str, tuple[str, ...]] = {}
    expires_at: int | None = None


class StoredMatch(_Record, frozen=True):
    match: Match
    #: How long it lasts after a round. `admin` must not shorten that by its own settings.
    kept_ms: int
    expires_at: int
    online: dict[str, tuple[str, ...]] = {}


class StoredSupply(_Record, frozen=True):
    """Where the words of a match come from. Every commit of a match is published, but not this."""

    #: The dictionary of the rounds, for each length.
    hashes: dict[int, str] = {}
    #: The host's words, if any, and who gave them.
    own: tuple[Word, ...] = ()
    by: str = ""
    #: How often each word has come, the latest last.
    used: dict[str, int] = {}
    #: The language that the host named.
    language: str | None = None


class StoredLeague(_Record, frozen=True):
    league: League
    expires_at: int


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
    #: When their deletion began. They already have no name and no way to sign in.
    deleted_at: int | None = None
    #: When they changed their name, until their games and matches have the new one.
    renamed_at: int | None = None
    #: The server's `admin` has set their name.
    name_locked: bool = False
    #: Who the host's proxy says that they are.
    identity: str | None = None
    #: For a bot, the id of the `Person` who made it.
    made_by: str | None = None

    @property
    def public(self) -> Player:
        return Player(self.id, self.name, self.bot)

    def accepts(self, token: str) -> bool:
        """Whether whoever signed in with this hash still is. The proxy's word has an empty one."""
        return token in self.tokens if token else not self.deleted_at


class Person(_Record, frozen=True):
    """Somebody whom the host's proxy has signed in. It outlasts their player."""

    player: str | None = None
    #: When that player was made for them, unless it is an older one that was joined to them.
    made_at: int | None = None
    #: An older player who is about to be theirs.
    joining: str | None = None
    #: The series and number of the latest dailies that a deleted player of theirs had begun.
    spent: tuple[tuple[str | None, int], ...] = ()
    #: The name that the server's `admin` had set for the player whom they last deleted.
    locked_name: str | None = None
    barred: bool = False


class _GameJob(_Record, frozen=True):
    game: Game

    @property
    def made_at(self) -> int:
        return self.game.active_at


class ApplyResult(_GameJob, frozen=True, tag="result"):
    """A job: count a game that is over."""


class CreateGame(_GameJob, frozen=True, tag="create"):
    """A job: create a game that was decided on in another slot."""


#: A job can be about anything. It needs only a tag, and the time that it was `made_at`.
Job = ApplyResult | CreateGame


class Tally(_Record, frozen=True):
    """A player's statistics. Its stamp also guards their days and `history`."""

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
    #: It was given up without a guess, and so is not in the statistics.
    unplayed: bool = False


class Puzzle(_Record, frozen=True):
    word: Word
    dictionary: str
    hash: str
    #: Its pass through the secret order, or -1 if it was drawn apart from that order.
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
    #: What each game of `applied` did, so that a job which runs again can still tell the game.
    changes: dict[str, RatingChange] = {}

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def listing(self, bot: bool) -> tuple[str, float]:
        """The set of `LADDER` that it belongs in, and its score there."""
        return ladder_of(bot, self.provisional), self.games if self.provisional else self.mu


class Score(Struct, frozen=True, array_like=True, gc=False):
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Meeting(Struct, frozen=True, array_like=True, order=True, gc=False):
    at: int
    game: str
    rival: str
    result: Result


class Career(_Record, frozen=True):
    """A bot's rivals on the ladder and its games there, both with the latest first."""

    against: dict[str, Score] = {}
    recent: tuple[Meeting, ...] = ()


class Maker(_Record, frozen=True):
    id: str
    bot: bool


class StoredChallenge(_Record, frozen=True):
    by: Maker
    settings: Settings
    words: tuple[Word, ...]
    #: The dictionary of its games, for each length.
    hashes: dict[int, str]
    expires_at: int
    title: str = ""
    made_at: int | None = None
    shuffle: bool = False
    clues: Clues = "during"
    closes_at: int | None = None
    given: HostWords | None = None
    #: Its players' games as 0.1.0 stored them, until a migration has moved them to `ATTEMPT`.
    attempts: dict[str, str] = {}
    #: The daily puzzle that its word was taken from, and its series unless that is the default.
    daily: int | None = None
    series: str | None = None

    def is_closed(self, now: int) -> bool:
        return self.closes_at is not None and self.closes_at <= now

    @property
    def is_homework(self) -> bool:
        return len(self.words) > 1


class StoredTry(Struct, frozen=True, array_like=True, gc=False):
    """How a pupil did at the word with this index. It outlasts its game."""

    word: int
    game: str
    status: str
    guesses: int
    ms: int | None
    wrong: tuple[str, ...]


class StoredPupil(_Record, frozen=True):
    name: str
    bot: bool
    since: int
    named_by: NamedBy = None
    done: int = 0
    solved: int = 0


class StoredAttempt(_Record, frozen=True):
    """A player's latest game of a challenge. In homework, also its `word` and those before it."""

    game: str
    expires_at: int
    word: int = 0
    tries: tuple[StoredTry, ...] = ()
    pupil: StoredPupil | None = None

    @property
    def is_open(self) -> bool:
        return not self.tries or self.tries[-1].game != self.game


class Tried(_Record, frozen=True):
    """A person has begun a challenge, or a bot of theirs has."""

    by_bot: bool
    expires_at: int


class StoredWords(_Record, frozen=True):
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    any_letters: bool = False
    #: Without `answers`, this is the list whose hash is `base`, or an empty one, opened to these.
    letters: tuple[str, ...] = ()
    length: int = 0
    base: str | None = None
    spelling: Spelling | None = None
    spellings: dict[str, str] = {}
    salt: str = ""


class Loan(_Record, frozen=True):
    """Whose own list a copy in `WORDS` is. A file that 0.1.0 stored has no `player` and no end."""

    player: str = ""
    #: Until when it is needed: by each match, and under the empty id by anything else.
    uses: dict[str, int] = {}


class Edition(_Record, frozen=True):
    """The present content hash of a named dictionary, for each length."""

    hashes: dict[int, str]
    default_length: int
    language: str | None = None


class Files(_Record, frozen=True):
    """A player's own dictionaries by name, the latest last, and the salt of their hashes."""

    salt: str
    editions: dict[str, Edition] = {}


class QueueEntry(_Record, frozen=True):
    """A place in the quick-match queue, held by each waiting socket's node and claim."""

    player: Player
    skill: float
    since: int
    holders: tuple[tuple[str, str], ...]
    bots: bool = False
    house_bot: str | None = None
    dictionary: str = "en"
    #: A rival whose node has yet to confirm that they are still there, and since when.
    asked: str | None = None
    asked_at: int = 0
    #: The player who is waiting for this one's node to confirm.
    asked_by: str | None = None
    #: Its node did not confirm in time; nobody asks it again until that node is heard from.
    silent: bool = False
    #: For a bot, the rival whose turn it is, if any other bot has queued lately.
    wants: str | None = None
    #: Those of the bots that have queued lately whom it has met. It may meet any other at once.
    met: tuple[str, ...] = ()
    #: How long it waits before its patience begins to run out, because its rivals may be resting.
    extra_ms: int = 0

    @property
    def nodes(self) -> set[str]:
        return {node for node, _ in self.holders}

    @property
    def claims(self) -> set[str]:
        return {claim for _, claim in self.holders}

    @property
    def partner(self) -> str | None:
        return self.asked or self.asked_by

    @property
    def free(self) -> bool:
        return not (self.partner or self.silent or self.house_bot)


class Receipt(_Record, frozen=True):
    """What a request with an `Idempotency-Key` made. `body` is a hash."""

    body: str
    made: str
    at: int
    salt: str


class Resident(_Record, frozen=True):
    """A bot that serves, or has served."""

    parallel: int
    #: The games and matches that it was added to. Each has 0 once it is known to have the seat, and
    #: until then the time of the claim.
    engagements: dict[str, int] = {}


class Stamp(_Record, frozen=True):
    """A document that is there only for its stamp."""


class Restoring(_Record, frozen=True):
    """Where the data from before an unfinished restore was saved, if there was any."""

    old_data: str | None = None


class Identity(_Record, frozen=True):
    """What makes this one body of data, through every backup and restore."""

    id: str
    #: The zone of its days. Data from version 0.1.0 has none until a server is given one.
    zone: str | None = None
    #: The ids that it has had at other times.
    earlier: tuple[str, ...] = ()
    #: When Redis was found to have lost the data that was here before.
    lost_at: int | None = None
    #: The host has put it here, so a node that remembers other data does not take it for a loss.
    meant: bool = False


def ladder_of(bot: bool, provisional: bool = False) -> str:
    return ("bots" if bot else "people") + "-provisional" * provisional


def _ladders(
    players: dict[str, StoredPlayer], ratings: dict[str, StoredRating]
) -> dict[str, dict[str, float]]:
    ladders: dict[str, dict[str, float]] = {}
    for id, rating in ratings.items():
        if player := players.get(id) or HOUSE_SEATS.get(id):
            ladder, score = rating.listing(player.bot)
            ladders.setdefault(ladder, {})[id] = score
    return ladders


#: It comes first, so that a backup is known by its first record.
IDENTITY = Document[Identity]("identity", Identity, incidental=True, tag=0)
PLAYER = Document[StoredPlayer](
    "player",
    StoredPlayer,
    until=lambda player: player.expires_at,
    lasts=lambda settings: settings.player_ms,
    # If a deletion or a rename is cut off, any node finishes it.
    due=lambda player: (began := player.deleted_at or player.renamed_at) and began + 2000,
)
#: By the hash of their identity.
PERSON = Document[Person]("person", Person)
TALLY = Document[Tally]("tally", Tally, owner=PLAYER)
#: A rating, its rival's and the ladder change in one commit, so they share a tag.
RATING = Document[StoredRating]("rating", StoredRating, owner=PLAYER, tag="ratings")
LADDER = Index(
    "ladder",
    ("people", "bots", "people-provisional", "bots-provisional"),
    (PLAYER, RATING),
    _ladders,
    owner=PLAYER,
    tag="ratings",
)
CAREER = Document[Career]("career", Career, owner=PLAYER, tag="ratings")
#: A player's days of the default daily, by puzzle number.
DAYS = Table("days", StoredDay, owner=PLAYER)
#: A player's days of every other daily, by `NUMBER-DICTIONARY`.
SERIES_DAYS = NamedTable("seriesdays", StoredDay, owner=PLAYER)
#: A player's finished games at `FINISHED_AT-GAME`. It lasts as long as the games that it links to.
HISTORY = Log("history", PastGame, owner=PLAYER, lasts=lambda settings: settings.game_ms)
#: A player's games whose results are not yet applied, by when they joined.
OPEN = SortedSet("open", owner=PLAYER)
#: The games that hold a player's name and have been counted, by when they expire.
PLAYED = SortedSet("played", owner=PLAYER)
#: The matches that a player has hosted or joined, by when.
JOINED = SortedSet("joined", owner=PLAYER)
#: The challenges that a player has made, by when they expire.
MADE = SortedSet("made", owner=PLAYER)
#: The homework that a player has begun, by when it expires.
TAKEN = SortedSet("taken", owner=PLAYER)
#: A player's saved lists without their words, by id. Its stamp guards `LIST_WORDS`.
LISTS = Document[dict[str, ListSummary]]("lists", dict[str, ListSummary], owner=PLAYER)
LIST_WORDS = NamedTable("listwords", list[Entry], owner=PLAYER)
#: The leagues that a player has joined, by when.
LEAGUES_JOINED = SortedSet("leagues", owner=PLAYER)
#: The leagues that a player is entering at this moment, each with since when, by a random claim.
JOINING = Document[dict[str, tuple[str, int]]](
    "joining", dict[str, tuple[str, int]], backup=False, owner=PLAYER, lasts=lambda _: 60_000
)
LEAGUE = Document[StoredLeague]("league", StoredLeague, until=lambda stored: stored.expires_at)
#: `NUMBER-people` and `NUMBER-bots`: a daily's players by guesses, then time. For any daily but the
#: default one, `-DICTIONARY` follows.
DAY_BOARD = SortedSet("dayboard", lasts=lambda _: (DAY_BOARDS + 1) * 24 * 3600 * 1000)
CHALLENGE = Document[StoredChallenge](
    "challenge", StoredChallenge, until=lambda c: c.expires_at, upgrades=[format_1.challenge]
)
#: `CHALLENGE-PLAYER`: a player's one attempt.
ATTEMPT = Members[StoredAttempt]("attempt", StoredAttempt, until=lambda one: one.expires_at)
#: `CHALLENGE-PERSON`. It outlasts the player who made the attempt.
TRIED = Members[Tried]("tried", Tried, until=lambda one: one.expires_at)
#: The `pupil` of each attempt at homework, by player, so that its maker's page is one small read.
PUPILS = NamedTable("pupils", StoredPupil, owner=CHALLENGE)
#: The games of a challenge of one word, best first.
CHALLENGE_BOARD = SortedSet("challengeboard", owner=CHALLENGE)
#: By dictionary. The default daily's has the empty id.
CALENDAR = Document[Calendar]("calendar", Calendar, upgrades=[format_1.calendar])
FILES = Document[Files]("files", Files, owner=PLAYER)
#: The words of those dictionaries, by hash.
FILE_WORDS = NamedTable("filewords", StoredWords, owner=PLAYER)
EDITION = Document[Edition]("edition", Edition, incidental=True)
MATCH = Document[StoredMatch](
    "match",
    StoredMatch,
    until=lambda stored: stored.expires_at,
    lasts=lambda settings: settings.game_ms,
    due=lambda stored: timing.due_at(stored.match),
    upgrades=[format_1.match],
)
SUPPLY = Document[StoredSupply]("supply", StoredSupply, owner=MATCH, upgrades=[format_1.supply])
#: The latest match on a link, by the id of the first. It lasts as long as any match can.
LATEST = Document[str](
    "latest", str, lasts=lambda s: max(s.player_ms, s.game_ms) + 24 * 3600 * 1000
)
#: The results of a match by round number.
ROUNDS = Table("rounds", Played, owner=MATCH, upgrades=[format_1.with_word])
GAME = Document[StoredGame](
    "game",
    StoredGame,
    until=attrgetter("expires_at"),
    due=lambda stored: due_at(stored.game),
    upgrades=[format_1.game],
)
#: Its maker does it at once. If that node dies, any other finds it due two seconds later.
JOB = Document[Job]("job", Job, due=lambda job: job.made_at + 2000, upgrades=[format_1.game])
LOAN = Document[Loan](
    "loan", Loan, incidental=True, until=lambda loan: max(loan.uses.values(), default=None)
)
#: By hash. A list that is for everybody has no `LOAN`, and so never expires.
WORDS = Document[StoredWords]("words", StoredWords, incidental=True, owner=LOAN)
#: `BESIDE-HASH`. It must be on the disk with what it made, so it is no passing state.
RECEIPT = Members[Receipt]("receipt", Receipt, until=lambda one: one.at + 24 * 3600 * 1000)
#: When each migration was made, by its name.
MIGRATED = Document[int]("migrated", int, incidental=True)
#: It is in the embedded store's file too, so that a restore which is cut off there is noticed.
RESTORING = Document[Restoring]("restoring", Restoring, incidental=True, tag=0)

#: Every quick match changes its stamp, so that stamp guards what is read of `MATCHED`.
WAITING = Document[Stamp]("queue", Stamp, backup=False)
#: By player. If one expires while its player still waits, their node stores it again.
PLACE = Document[QueueEntry](
    "place", QueueEntry, backup=False, tag=partition(QUEUE), lasts=lambda _: _QUEUE_MS
)
#: `KIND-DICTIONARY`: the players who are free to be paired, by rating.
POOL = SortedSet("pool", backup=False, tag=partition(QUEUE), lasts=lambda _: _QUEUE_MS)
#: By dictionary: the bots that have queued lately, by when.
QUEUED = SortedSet("queued", backup=False, tag=partition(QUEUE), lasts=lambda _: _QUEUE_MS)
#: By bot: the bots that it has been paired with lately, by when.
MET = SortedSet("met", backup=False, tag=partition(QUEUE), lasts=lambda _: _QUEUE_MS)
RESIDENT = Document[Resident]("resident", Resident, owner=PLAYER)
#: `BOT NODE`, for each socket that serves.
SERVING = Leases("serving")
#: By node: the residents that have been added to something.
RESIDENT_BELL = Bell("residentbell")
#: The options of the limits that have refused somebody lately.
BITTEN = Leases("bitten")
#: By node: the players whose places another node has changed.
QUEUE_BELL = Bell("queuebell")
#: What became of a claim on the queue, as `JOB GAME`, for as long as a quick match lasts.
MATCHED = Note("matched", tag=partition(QUEUE), lasts=lambda _: _QUEUE_MS)
#: The player of a transfer code, by the code's hash.
TRANSFER = Document[str]("transfer", str, backup=False, lasts=lambda _: TRANSFER_MS)
#: The count of one rate limit in one window of time.
LIMIT = Note("limit")
#: What each player and address has used of its allowance of games.
GAMES_USED = Debts("used")
#: The address that made a match, which its rounds count against. No backup holds an address.
ORIGIN = Note("origin", owner=MATCH, lasts=lambda settings: settings.game_ms)
#: The nodes that are running.
NODES = Leases("leases")
#: What each of them says about itself.
REPORT = Note("report")
#: One in each partition, so that a Redis which has lost its data is noticed.
MARKER = Note("marker")
#: One in each hash tag while a backup runs. `snapshot.py` says what it holds.
SNAPSHOT = Kind("snapshot", backup=False)
#: The names of hosts' dictionaries that some node offers.
OFFERS = Leases("offers")
