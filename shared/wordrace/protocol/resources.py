"""What the REST routes answer with, besides views. Times are Unix milliseconds."""

import datetime
from typing import Annotated, Any

from msgspec import Struct, field
from msgspec.structs import force_setattr

from wordrace.protocol.game_view import View
from wordrace.protocol.to_server import BotName
from wordrace.refusals import CODES
from wordrace.rules.game import BoardStatus
from wordrace.rules.settings import Mode
from wordrace.rules.spelling import Spelling
from wordrace.validation import one_of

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
    """A refusal."""

    status: int  #: The HTTP status.
    title: str  #: That status in words.
    code: Annotated[str, one_of(CODES)]  #: The kind of refusal, which is stable.
    detail: str  #: An English sentence that is fit to show a player.
    retry_after: float | None = None  #: Seconds to wait before trying again.
    reason: str | None = None  #: Names the sentence in `detail`, for a client that words it itself.
    params: dict[str, Any] | None = None  #: The values in that sentence.


class Done(Struct, frozen=True):
    """Success, with nothing to tell."""

    ok: bool = True  #: Always true.


class Player(Struct, frozen=True):
    """A person or a bot."""

    id: str  #: The player's id.
    name: str  #: The player's name.
    bot: bool  #: Whether the player is labelled as a bot.


class Credentials(Player, frozen=True):
    """A player with a token."""

    token: str  #: Signs requests in as this player. The server shows it only this once.


class Code(Struct, frozen=True):
    """Signs another device in."""

    code: str  #: What to send to `POST /v1/sessions`.
    expires_at: int | None  #: When it stops working. Null for a recovery code.


class Devices(Struct, frozen=True):
    """The other ways to be this player."""

    others: int  #: How many other tokens are signed in.
    has_recovery_code: bool  #: Whether a recovery code has been made.


class Today(Struct, frozen=True):
    """Today's puzzle."""

    number: int  #: The puzzle's number.
    date: datetime.date  #: The puzzle's day.
    zone: str  #: The time zone in which the server's days begin.
    next_at: int  #: When the next puzzle opens.


class ServerInfo(Struct, frozen=True):
    """What a client needs to know of a server."""

    version: str  #: Its release of Wordrace.
    now: int  #: Its time.
    public_url: str | None  #: What links start with, if the host has set it.
    lan_url: str | None  #: Reaches the server on its own network, if that is known.
    needs_access_code: bool  #: Whether a new player must give the host's access code.
    leaderboards: bool  #: Whether leaderboards are on.
    #: The names of the bots that it plays itself.
    house_bots: list[Annotated[str, one_of(BotName)]]
    today: Today  #: Today's puzzle.
    languages: list[str]  #: The codes of the languages whose spelling a list can be given.
    daily_dictionary: str  #: The dictionary of the default daily.
    #: Whether the host's proxy signs people in, so that each is one player.
    proxy_sign_in: bool = False


class DictionaryInfo(Struct, frozen=True):
    """A dictionary that games can use."""

    name: str  #: What `dictionary` takes.
    lengths: list[int]  #: The lengths that it has words of.
    default_length: int  #: The length of a game that asks for none.
    language: str | None = None  #: As Settings.


class Alphabet(Struct, frozen=True):
    """What a keyboard needs to know of a dictionary."""

    alphabet: list[str]  #: Its tiles.
    keyboard: list[list[str]]  #: The same tiles, as the rows of a keyboard.
    spelling: Spelling = field(default_factory=Spelling)  #: How typed text becomes those tiles.


class Words(Struct, frozen=True):
    """A dictionary's words of one length."""

    name: str  #: The dictionary's name.
    length: int  #: The number of tiles in each word.
    hash: str  #: This version of the list, as in a view's `dictionary_hash`.
    any_letters: bool  #: Whether any tiles are allowed as a guess too.
    answers: list[str]  #: The words that can be drawn, sorted.
    guesses: list[str]  #: The words that can be played, sorted. They include `answers`.
    #: Its tiles, if they are not the ones that follow from the words.
    letters: tuple[str, ...] = ()
    spelling: Spelling = field(default_factory=Spelling)  #: As Alphabet.
    spellings: dict[str, str] = {}  #: How a word is written, where that is not just its tiles.
    salt: str = ""  #: A part of `hash`, which only a player's own list has.


class RowReview(Struct, frozen=True):
    """What the solver makes of a guess."""

    word: str  #: As RowView.
    marks: str  #: As RowView.
    before: int  #: How many answers were possible before it.
    after: int  #: How many were possible after it.
    best: str  #: What the solver would have played.
    skill: int  #: How good a choice it was, from 0 to 99.
    luck: int  #: How kind its marks were, from 0 to 99.


class BoardReview(Struct, frozen=True):
    """One player's guesses, reviewed."""

    id: str  #: As Player.
    name: str  #: As Player.
    bot: bool  #: As Player.
    rows: list[RowReview]  #: As PlayerView.


class Review(Struct, frozen=True):
    """A finished game, reviewed."""

    game: str  #: The game's id.
    answer: str  #: Its word, as tiles.
    players: list[BoardReview]  #: The boards whose letters the viewer may see.
    answer_spelling: str | None = None  #: As RoundResult.
    language: str | None = None  #: As Settings.


class Replay(Struct, frozen=True):
    """A finished game, whole: enough to play it back and verify it offline."""

    format: int  #: The version of this file format.
    game: View  #: The game, with every letter.


class Rating(Struct, frozen=True):
    """A player's strength in quick matches."""

    rating: int  #: The estimate. Higher is stronger.
    games: int  #: How many rated games it rests on.
    #: Whether the rating rests on fewer than ten games, which is too few for a rank.
    provisional: bool
    deviation: int  #: The true rating is within twice this of `rating`, 19 times in 20.


class RaceRecord(Struct, frozen=True):
    """How a player has done in races."""

    played: int = 0  #: Races that count.
    won: int = 0  #: Those that they won.
    drawn: int = 0  #: Those in which they shared first place.
    lost: int = 0  #: The rest.


class Stats(Struct, frozen=True):
    """A player's statistics."""

    played: int  #: Games that count, in every mode.
    won: int  #: Those in which they solved the word.
    win_rate: float  #: The share of `played` that they `won`, from 0 to 1.
    current_streak: int  #: Days solved in a row, in the one daily that was asked for.
    best_streak: int  #: Their longest streak in that daily.
    distribution: dict[str, int]  #: How many words they solved with each number of guesses.
    races: RaceRecord  #: How their races ended.
    rating: Rating | None  #: Null until they have played a rated game.


class PastGame(Struct, frozen=True):
    """A finished game from one player's side."""

    id: str  #: The game's id.
    mode: Annotated[str, one_of(Mode)]  #: The kind of game.
    finished_at: int  #: When it ended.
    status: Annotated[str, one_of(BoardStatus)]  #: How their board ended.
    guesses: int  #: How many guesses they made.
    max_guesses: int  #: How many they were allowed.
    answer: str  #: As Review.
    place: int  #: Their place, from 1.
    won: bool  #: Whether they were the winner.
    player_count: int  #: How many were seated.
    counted: bool  #: Whether it is in their statistics.
    number: int | None = None  #: A daily's puzzle number.
    challenge: str | None = None  #: As View.
    answer_spelling: str | None = None  #: As RoundResult.
    series: str | None = None  #: As Settings.
    language: str | None = None  #: As Settings.
    practice: bool = False  #: As View.
    late: bool = False  #: As View.

    def __post_init__(self) -> None:
        # A game that the first release stored has none.
        force_setattr(self, "answer_spelling", self.answer_spelling or self.answer)
        # Earlier releases stored only this sign of practice.
        if self.mode == "daily" and self.guesses and not self.counted:
            force_setattr(self, "practice", True)


class History(Struct, frozen=True):
    """A page of a player's finished games."""

    games: list[PastGame]  #: Newest first.
    next: str | None  #: The `cursor` for the page after this one, if there is one.


class Day(Struct, frozen=True):
    """A daily puzzle that the player has begun."""

    number: int  #: As Today.
    date: datetime.date  #: As Today.
    game: str  #: The id of their game.
    status: Annotated[str, one_of(BoardStatus)]  #: As PlayerView.
    guesses: int  #: As PastGame.
    on_time: bool  #: Whether it was begun on its own day.
    practice: bool  #: As View.


class Ranked(Struct, frozen=True):
    """A row of a leaderboard of ratings."""

    rank: int  #: Their place, from 1.
    id: str  #: As Player.
    name: str  #: As Player.
    rating: int  #: As Rating.
    games: int  #: As Rating.
    provisional: bool  #: As Rating.
    deviation: int  #: As Rating.


class Unranked(Struct, frozen=True):
    """A player whose rating is still provisional."""

    id: str  #: As Player.
    name: str  #: As Player.
    rating: int  #: As Rating.
    games: int  #: As Rating.
    deviation: int  #: As Rating.


class Leaderboard(Struct, frozen=True):
    """The ratings of people, or of bots."""

    entries: list[Ranked]  #: The best 100, best first.
    #: The caller's own row, wherever it ranks. Null if they have no rank here.
    you: Ranked | None = None
    #: Those with too few games for a rank, the caller included, most games first.
    provisional: list[Unranked] = []


class DailyResult(Struct, frozen=True):
    """A row of a daily's leaderboard."""

    rank: int  #: As Ranked.
    id: str  #: As Player.
    name: str  #: As Player.
    guesses: int | None  #: How many guesses solved it, or null if it was not solved.
    ms: int  #: Milliseconds that they took.


class DailyLeaderboard(Struct, frozen=True):
    """The results of one daily puzzle."""

    number: int  #: As Today.
    people: list[DailyResult]  #: The best 100 people, best first.
    bots: list[DailyResult]  #: The best 100 bots, best first.
    #: The caller's own row, wherever it ranks among the people, or the bots if it is one.
    you: DailyResult | None = None
    previous: int | None = None  #: The number of the day before, if its results are kept.
    next: int | None = None  #: The number of the day after, if it has come.
