"""A match as a client sees it, and its results. These types have no place for a word to come."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wordrace.protocol.game_view import Removed, always_sent
from wordrace.protocol.lists import MAX_LIST_WORDS, Entry
from wordrace.protocol.to_server import Strict
from wordrace.rules import Settings
from wordrace.rules.clues import Clues
from wordrace.rules.game import BoardStatus
from wordrace.rules.match.state import (
    MatchAction,
    MatchStatus,
    OutBecause,
    Scoring,
    UnlistedBecause,
)
from wordrace.rules.match.teams import NAMES
from wordrace.validation import one_of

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


class Standing(Struct, frozen=True, omit_defaults=True, gc=False):
    """A row of a match's table. A field at its default is left out."""

    id: str  #: As Player.
    name: str  #: Their name here. One that looks like another is shown with a number.
    bot: bool  #: As Player.
    place: int  #: From 1. Equal totals share a place.
    points: int  #: Their total. Somebody `out` of a knockout went in the round after this many.
    wins: int  #: How many rounds they have won.
    solved: int  #: How many words they have solved.
    ready: bool  #: Whether they are ready for the next round.
    online: bool  #: Whether a socket of theirs follows this match. A house bot always does.
    away: bool  #: Whether the match no longer waits for them.
    out: bool  #: Whether they are out of a knockout.
    gained: int = always_sent(0)  #: Their points in the last round that was counted.
    #: Whether they have left. They keep their points, and are `away` too.
    left: bool = always_sent(False)
    #: Whether the host has removed them. They have then `left`, are placed after everybody else,
    #: and are named only to the host.
    kicked: bool = False
    team: int | None = None  #: The number of their team, if there are teams.
    #: Why they are `out`. `cut` means that they solved it, but among the last.
    out_because: Annotated[str, one_of(OutBecause)] | None = None
    #: Whether it is a bot that the host has added. Like a house bot, it cannot become the host.
    resident: bool = False


class TeamStanding(Struct, frozen=True, gc=False):
    """A row of the teams' table."""

    team: int  #: The team's number, from 1.
    name: Annotated[str, one_of(NAMES)]  #: Its colour.
    place: int  #: As Standing.
    points: float  #: Its total, to one decimal.
    gained: float  #: Its points in the last round that was counted, to one decimal.


class MatchView(Struct, frozen=True, kw_only=True, gc=False):
    """A whole match, as one viewer may see it."""

    id: str  #: The invitation code. The link is `/m/{id}`.
    title: str  #: The host's name for it, which may be empty.
    #: How the match stands. It leaves `playing` only once the round is in `standings`.
    status: Annotated[str, one_of(MatchStatus)]
    host: str  #: As View.
    #: The viewer's id. Null for anybody who is not a member, such as a host who does not play.
    you: str | None
    scoring: Annotated[str, one_of(Scoring)]  #: As NewMatch.
    round: int  #: The number of the current round or the last one, and 0 before the first.
    rounds: int | None  #: How many rounds it has, or null if play goes on until the host ends it.
    #: The id of that round's game. Null before the first round, and after a dropped one.
    game: str | None
    next_at: int | None  #: When the next round begins by itself, if it will.
    locked: bool  #: As MatchChanges.
    standings: list[Standing]  #: Every member, sorted by place.
    settings: Settings  #: The rules of its rounds.
    now: int  #: As View.
    advance: int | None = None  #: As NewMatch.
    shuffle: bool = False  #: As NewMatch.
    word_count: int | None = None  #: The length of the host's list, or null if words are drawn.
    #: Whether a guess need not be a word, because the dictionary lacks one of the list.
    any_letters: bool = False
    #: For whoever gave the list, its first word that the dictionary lacks.
    unlisted: str | None = None
    kicked: bool = False  #: As View.
    waiting_for: tuple[str, ...] = ()  #: The ids of those whose `ready` is still needed.
    #: What the viewer may do now. `team` is to pick their own, and `move` to change anybody's.
    actions: tuple[Annotated[str, one_of(MatchAction)], ...] = ()
    #: When the match and its results are deleted. Each round puts that off.
    expires_at: int | None = None
    #: Whether no round can begin, because the words come from the own list of somebody who has left
    #: or is away.
    needs_owner: bool = False
    teams: tuple[TeamStanding, ...] = ()  #: The teams, if any, sorted by place.
    stands_in_for: str | None = None  #: As View.
    #: For the host, those who were kicked: all who had played, and the last 30 others.
    removed: tuple[Removed, ...] = ()
    again: str | None = None  #: The next match's id, once somebody has asked for it.
    asked_again: tuple[str, ...] = ()  #: The ids of those who have gone on to the next match.
    previous: str | None = None  #: The id of the match that this one was played on from.
    expected: int = 0  #: How many from the final table of `previous` may be about to follow.
    held_for: tuple[str, ...] = ()  #: The ids of the survivors whom a knockout is waiting for.
    held_until: int | None = None  #: When it stops waiting for them.
    #: After a round of a knockout that put nobody out, how many more such rounds make the survivors
    #: share first place.
    rounds_to_tie: int | None = None
    clues: Annotated[str, one_of(Clues)] = "during"  #: As NewMatch.
    #: Why that word is `unlisted`: it is `missing` from the dictionary, or that has no words of its
    #: `length` or `language`.
    unlisted_because: Annotated[str, one_of(UnlistedBecause)] | None = None
    #: Whether it has a host's words or a host who does not play, and so refuses obscene names.
    is_class: bool = False
    date: int = 0  #: When its first round began, or until then when it was made.

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def me(self) -> Standing | None:
        return next((row for row in self.standings if row.id == self.you), None)


class PlayerResult(Struct, frozen=True, gc=False):
    """One board of one round."""

    id: str  #: As Player.
    name: str  #: As Standing.
    status: Annotated[str, one_of(BoardStatus)]  #: How the board ended.
    guesses: int  #: As Progress.
    ms: int | None  #: Milliseconds from the start to its last guess, or null without one.
    place: int  #: Its place in the round, from 1.
    points: int  #: What the round gave them.
    team: int | None = None  #: As Standing.


class RoundResult(Struct, frozen=True, gc=False):
    """A finished round."""

    round: int  #: Its number, from 1.
    game: str  #: Its game's id. Empty in a challenge, where each player has their own.
    word: str  #: Its answer, as tiles.
    players: list[PlayerResult]  #: Everybody who played it.
    answer_spelling: str | None = None  #: The answer as it is written.
    language: str | None = None  #: As Settings.
    clue: str | None = None  #: As Entry.


class MatchResults(Struct, frozen=True, kw_only=True):
    """Every finished round, and the table that they add up to."""

    id: str  #: The id of the match or challenge.
    title: str  #: As MatchView.
    status: Annotated[str, one_of(MatchStatus)]  #: As MatchView.
    #: A match's scoring. In a challenge or homework, each word that is `solved` gives a point.
    scoring: Annotated[str, one_of(Scoring, Literal["solved"])]
    standings: list[Standing]  #: As MatchView.
    expires_at: int | None  #: As MatchView.
    teams: tuple[TeamStanding, ...] = ()  #: As MatchView.
    date: int = 0  #: As MatchView.
    rounds: list[RoundResult]  #: The finished rounds, in order.


class MatchWords(Struct, frozen=True):
    """A host's list, for whoever gave it."""

    words: list[str]  #: Those that have not come yet.
    entries: list[Entry] = []  #: The whole list.


class CheckedEntry(Struct, frozen=True):
    """An entry of a list, and what is wrong with it."""

    word: str  #: As it will be played or, if there is a `reason`, as it was written.
    clue: str | None  #: As Entry.
    reason: str | None  #: Why it must be mended, or null if it can be played.
    gives_away: bool  #: Whether the clue contains its own word.


class Draft(Strict, frozen=True):
    """A list that is being edited."""

    #: Its entries, which may be more than a saved list can have.
    words: Annotated[list[str | Entry], Meta(max_length=5 * MAX_LIST_WORDS)]
    language: str | None = None  #: As NewList.


class CheckedEntries(Struct, frozen=True):
    """What a check made of a draft."""

    entries: list[CheckedEntry]  #: One for each entry of the draft, in its order.


class WordReport(Struct, frozen=True):
    """What was read from a file or a text."""

    words: list[str]  #: The words that can be played.
    skipped: dict[str, list[str]]  #: The other entries, by reason.
    form: str  #: Its encoding, its layout and any one column, as in "UTF-8, commas, column 2".
    warning: str = ""  #: What could not be checked, if anything.
    first_row: list[str] = []  #: The cells of a row that is played but may be a header.
    entries: list[CheckedEntry] = []  #: The words and what was skipped among them, in order.


class Destination(Struct, frozen=True, omit_defaults=True):
    """What a code stands for."""

    #: What sort of thing it is.
    kind: Annotated[str, one_of(Literal["game", "challenge", "match", "league"])]
    id: str  #: Its id.
    #: The latest of a game's rematches, or the latest match that has been played on from a match.
    #: It may be the thing itself.
    current: str | None = None
    match: str | None = None  #: As View.
