"""What the REST routes answer with, besides views. Times are Unix milliseconds."""

import datetime
from typing import Any

from msgspec import Struct, field
from msgspec.structs import force_setattr

from wordrace.protocol.game_view import View
from wordrace.rules.spelling import Spelling

__all__ = [
    "Alphabet",
    "BoardReview",
    "Code",
    "Credentials",
    "DailyLeaderboard",
    "DailyResult",
    "Day",
    "Devices",
    "DictionaryInfo",
    "Done",
    "History",
    "Leaderboard",
    "PastGame",
    "Player",
    "Problem",
    "RaceRecord",
    "Ranked",
    "Rating",
    "Replay",
    "Review",
    "RowReview",
    "ServerInfo",
    "Spelling",
    "Stats",
    "Today",
    "Unranked",
    "Words",
]


class Problem(Struct, frozen=True, omit_defaults=True):
    """A refusal. `code` is stable, `detail` is fit to show a player, `retry_after` is seconds.

    `reason` names the sentence in `detail`, and `params` holds the values in it.
    """

    status: int
    title: str
    code: str
    detail: str
    retry_after: float | None = None
    reason: str | None = None
    params: dict[str, Any] | None = None


class Done(Struct, frozen=True):
    """Success, with nothing to tell."""

    ok: bool = True


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool


class Credentials(Player, frozen=True):
    """A player with a token, which the server shows only this once."""

    token: str


class Code(Struct, frozen=True):
    """Signs another device in. A recovery code has no `expires_at`."""

    code: str
    expires_at: int | None


class Devices(Struct, frozen=True):
    """How many `others` are signed in as this player, and whether there is a recovery code."""

    others: int
    has_recovery_code: bool


class Today(Struct, frozen=True):
    """Today's puzzle in the server's `zone`, and when the next one opens."""

    number: int
    date: datetime.date
    zone: str
    next_at: int


class ServerInfo(Struct, frozen=True):
    """Links start with `public_url` if it is set. `lan_url` reaches the server on its network.

    `daily_dictionary` is the dictionary of the default daily.
    """

    version: str
    now: int
    public_url: str | None
    lan_url: str | None
    needs_access_code: bool
    leaderboards: bool
    house_bots: list[str]
    today: Today
    #: The codes of the languages whose spelling a list can be given.
    languages: list[str]
    daily_dictionary: str


class DictionaryInfo(Struct, frozen=True):
    name: str
    lengths: list[int]
    default_length: int
    language: str | None = None


class Alphabet(Struct, frozen=True):
    """The tiles of a dictionary, and the same as the rows of a keyboard.

    `spelling` says how typed text becomes those tiles.
    """

    alphabet: list[str]
    keyboard: list[list[str]]
    spelling: Spelling = field(default_factory=Spelling)


class Words(Struct, frozen=True):
    """Sorted lists; `guesses` includes `answers`. With `any_letters`, any tiles are allowed too.

    `letters` is empty, unless those tiles are not the ones that follow from the words.
    `spellings` says how a word is written, where that is not just its tiles. Only a player's own
    list has a `salt`, which is a part of its hash.
    """

    name: str
    length: int
    hash: str
    any_letters: bool
    answers: list[str]
    guesses: list[str]
    letters: tuple[str, ...] = ()
    spelling: Spelling = field(default_factory=Spelling)
    spellings: dict[str, str] = {}
    salt: str = ""


class RowReview(Struct, frozen=True):
    """Words left `before` and `after` a guess, the solver's `best`, and scores from 0 to 99."""

    word: str
    marks: str
    before: int
    after: int
    best: str
    skill: int
    luck: int


class BoardReview(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    rows: list[RowReview]


class Review(Struct, frozen=True):
    game: str
    answer: str
    players: list[BoardReview]
    answer_spelling: str | None = None
    language: str | None = None


class Replay(Struct, frozen=True):
    """A finished game, whole: enough to play it back and verify it offline."""

    format: int
    game: View


class Rating(Struct, frozen=True):
    """From quick matches. It is `provisional` for the first ten.

    The true rating is within twice the `deviation` of `rating`, 19 times in 20.
    """

    rating: int
    games: int
    provisional: bool
    deviation: int


class RaceRecord(Struct, frozen=True):
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Stats(Struct, frozen=True):
    """`won` counts solved words in every mode, and `distribution` those by number of guesses.

    `win_rate` runs from 0 to 1. Streaks are of the one daily that was asked for.
    """

    played: int
    won: int
    win_rate: float
    current_streak: int
    best_streak: int
    distribution: dict[str, int]
    races: RaceRecord
    rating: Rating | None


class PastGame(Struct, frozen=True):
    """A finished game from one player's side. `counted` says if it is in their statistics.

    `series` is the dictionary of a daily that is not the server's default one.
    `practice` and `late` are as in its view.
    """

    id: str
    mode: str
    finished_at: int
    status: str
    guesses: int
    max_guesses: int
    answer: str
    place: int
    won: bool
    player_count: int
    counted: bool
    number: int | None = None
    challenge: str | None = None
    answer_spelling: str | None = None
    series: str | None = None
    language: str | None = None
    practice: bool = False
    late: bool = False

    def __post_init__(self) -> None:
        # A game that the first release stored has none.
        force_setattr(self, "answer_spelling", self.answer_spelling or self.answer)
        # Earlier releases stored only this sign of practice.
        if self.mode == "daily" and self.guesses and not self.counted:
            force_setattr(self, "practice", True)


class History(Struct, frozen=True):
    """Newest first. Pass `next` as `cursor` for the page after this one."""

    games: list[PastGame]
    next: str | None


class Day(Struct, frozen=True):
    """A daily puzzle that the player has begun. `on_time`: on its own day."""

    number: int
    date: datetime.date
    game: str
    status: str
    guesses: int
    on_time: bool
    practice: bool


class Ranked(Struct, frozen=True):
    rank: int
    id: str
    name: str
    rating: int
    games: int
    provisional: bool
    deviation: int


class Unranked(Struct, frozen=True):
    """A player whose rating is still provisional."""

    id: str
    name: str
    rating: int
    games: int
    deviation: int


class Leaderboard(Struct, frozen=True):
    """`you` is the caller's own row, wherever it ranks. It is null if they have no rank here.

    `provisional` has those with too few games for a rank, the caller included, most games first.
    """

    entries: list[Ranked]
    you: Ranked | None = None
    provisional: list[Unranked] = []


class DailyResult(Struct, frozen=True):
    """`guesses` is null for a word that was not solved."""

    rank: int
    id: str
    name: str
    guesses: int | None
    ms: int


class DailyLeaderboard(Struct, frozen=True):
    """`you` is the caller's own row, wherever it ranks among the people, or the bots if it is one.

    `previous` and `next` are the numbers of the neighbouring days, if their results are kept.
    """

    number: int
    people: list[DailyResult]
    bots: list[DailyResult]
    you: DailyResult | None = None
    previous: int | None = None
    next: int | None = None
