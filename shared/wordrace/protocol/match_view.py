"""A match as a client sees it, and its results. These types have no place for a word to come."""

from typing import Annotated

from msgspec import Meta, Struct

from wordrace.protocol.game_view import Removed
from wordrace.protocol.lists import MAX_LIST_WORDS, Entry
from wordrace.protocol.to_server import Strict
from wordrace.rules import Settings

__all__ = [
    "CheckedEntries",
    "CheckedEntry",
    "Destination",
    "Draft",
    "MatchResults",
    "MatchView",
    "MatchWords",
    "PlayerResult",
    "RoundResult",
    "Standing",
    "TeamStanding",
    "WordReport",
]


class Standing(Struct, frozen=True, gc=False):
    """A row of the table. `gained` are the points of the last round that was counted.

    Somebody who has `left` keeps their points, and is `away` too. So does somebody who was
    `kicked`, who is placed after everybody else and named only to the host.

    Somebody `out` of a knockout went in the round after their `points`. `out_because` is unsolved,
    cut (they solved it, but among the last), away or left.

    A `resident` is a bot that the host has added. Like a house bot, it cannot become the host.
    """

    id: str
    name: str
    bot: bool
    place: int
    points: int
    wins: int
    solved: int
    ready: bool
    online: bool
    away: bool
    out: bool
    gained: int = 0
    left: bool = False
    kicked: bool = False
    team: int | None = None
    out_because: str | None = None
    resident: bool = False


class TeamStanding(Struct, frozen=True, gc=False):
    """A row of the teams' table, with its points to one decimal. `name` is its colour."""

    team: int
    name: str
    place: int
    points: float
    gained: float


class MatchView(Struct, frozen=True, kw_only=True, gc=False):
    """A whole match. `status` is lobby, playing, between, finished or cancelled.

    `round` and `game` are the current round, or the last one. `you` is null for anybody who is not
    a member, such as a host who does not play. `waiting_for` has those who are not yet ready.

    `actions` is what the viewer may do now: again, join, ready, unready, next, end_round, change,
    lock, unlock, add_bot, kick, readmit, rename, host, team (pick one's own), move (change
    anybody's team), end, leave, results or share.

    A `host` who only stands in has the real one in `stands_in_for`. Only the host is told who has
    been `removed`.

    `again` is the next match, which those in `asked_again` have gone on to. In its lobby,
    `previous` is this one, and `expected` counts those who may be about to follow.

    A knockout waits for the survivors in `held_for`, until `held_until`. After `rounds_to_tie` more
    rounds that put nobody out, its survivors share first place.

    `word_count` is the length of the host's list, and null if words are drawn. With `any_letters`,
    a guess need not be a word, and whoever gave the list is told which word is `unlisted`. That is
    because it is `missing` from the dictionary, or that has no words of its `length` or `language`.

    `is_class` says that it has a host's words or a host who does not play, and so refuses obscene
    names. `date` is when its first round began, or until then when it was made.

    The match and its results are kept until `expires_at`, which each round puts off.

    With `needs_owner`, no round begins: the words come from the own list of somebody who has gone.
    """

    id: str
    title: str
    status: str
    host: str
    you: str | None
    scoring: str
    round: int
    rounds: int | None
    game: str | None
    next_at: int | None
    locked: bool
    standings: list[Standing]
    settings: Settings
    now: int
    advance: int | None = None
    shuffle: bool = False
    word_count: int | None = None
    any_letters: bool = False
    unlisted: str | None = None
    kicked: bool = False
    waiting_for: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    expires_at: int | None = None
    needs_owner: bool = False
    teams: tuple[TeamStanding, ...] = ()
    stands_in_for: str | None = None
    removed: tuple[Removed, ...] = ()
    again: str | None = None
    asked_again: tuple[str, ...] = ()
    previous: str | None = None
    expected: int = 0
    held_for: tuple[str, ...] = ()
    held_until: int | None = None
    rounds_to_tie: int | None = None
    clues: str = "during"
    unlisted_because: str | None = None
    is_class: bool = False
    date: int = 0

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def me(self) -> Standing | None:
        return next((row for row in self.standings if row.id == self.you), None)


class PlayerResult(Struct, frozen=True, gc=False):
    """One board of one round. `ms` is the time of its last guess, and null without one."""

    id: str
    name: str
    status: str
    guesses: int
    ms: int | None
    place: int
    points: int
    team: int | None = None


class RoundResult(Struct, frozen=True, gc=False):
    round: int
    game: str
    word: str
    players: list[PlayerResult]
    answer_spelling: str | None = None
    language: str | None = None
    clue: str | None = None


class MatchResults(Struct, frozen=True, kw_only=True):
    """Every finished round, and the table that they add up to. They last until `expires_at`."""

    id: str
    title: str
    status: str
    scoring: str
    standings: list[Standing]
    expires_at: int | None
    teams: tuple[TeamStanding, ...] = ()
    date: int = 0
    rounds: list[RoundResult]


class MatchWords(Struct, frozen=True):
    """`words` are those of the host's list that have not come yet. `entries` is the whole list."""

    words: list[str]
    entries: list[Entry] = []


class CheckedEntry(Struct, frozen=True):
    """A `word` as it will be played or, if there is a `reason` to mend it, as it was written.

    `gives_away` says that the clue contains its own word.
    """

    word: str
    clue: str | None
    reason: str | None
    gives_away: bool


class Draft(Strict, frozen=True):
    """A list that is being edited. It may have more entries than one that can be saved."""

    words: Annotated[list[str | Entry], Meta(max_length=5 * MAX_LIST_WORDS)]
    language: str | None = None


class CheckedEntries(Struct, frozen=True):
    """One for each entry of the draft, in its order."""

    entries: list[CheckedEntry]


class WordReport(Struct, frozen=True):
    """What was read from a list, and what was `skipped`, by reason.

    `form` names its encoding, its layout and any one column, as in "UTF-8, commas, column 2".
    A `warning` says what could not be checked. `first_row` has the cells of a row that is played
    but may be a header. `entries` has the words and what was skipped among them, in order.
    """

    words: list[str]
    skipped: dict[str, list[str]]
    form: str
    warning: str = ""
    first_row: list[str] = []
    entries: list[CheckedEntry] = []


class Destination(Struct, frozen=True, omit_defaults=True):
    """What a code stands for. `kind` is game, challenge, match or league.

    `current` is the latest of a game's rematches, or the latest match that has been played on from
    a match. It may be the thing itself. `match` is the match that a game is a round of.
    """

    kind: str
    id: str
    current: str | None = None
    match: str | None = None
