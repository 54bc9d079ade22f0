"""A league: who is in it, and the table that their dailies add up to.

It holds no results, so a table is always worked out from the days of its present members.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wordrace.refusals import BadRequest, Forbidden, GameFull, NotHost
from wordrace.rules.days import FIRST_DAY, puzzle_number
from wordrace.rules.names import check_unlocked, clean_name, free_number, likeness, numbered

MAX_MEMBERS = 200
MAX_LEAGUE_NAME = 40
#: For each player.
MAX_LEAGUES = 20

Period = Literal["day", "week", "month"]
LeagueAction = Literal["join", "leave", "kick", "change"]
_DAY = timedelta(days=1)


class League(Struct, frozen=True, omit_defaults=True):
    """`members` are in the order of joining, so the one of longest standing owns it."""

    id: str
    name: str
    members: tuple[str, ...]
    kicked: tuple[str, ...] = ()
    #: Whose daily it follows. With none, it follows the server's default daily.
    dictionary: str | None = None
    locked: bool = False
    #: The server's `admin` has set its name.
    name_locked: bool = False

    @property
    def owner(self) -> str | None:
        return self.members[0] if self.members else None


def new_league(id: str, name: str, owner: str, dictionary: str | None = None) -> League:
    return League(id, clean_name(name, MAX_LEAGUE_NAME), (owner,), dictionary=dictionary)


def join(league: League, player: str) -> League:
    if player in league.members:
        return league
    if player in league.kicked:
        raise Forbidden("The owner has removed you from this league", reason="kicked_from_league")
    if league.locked:
        raise Forbidden("The owner has locked this league", reason="league_locked")
    if len(league.members) >= MAX_MEMBERS:
        raise GameFull(
            "This league is full: it has {most} members", reason="league_full", most=MAX_MEMBERS
        )
    return replace(league, members=(*league.members, player))


def leave(league: League, player: str) -> League:
    return replace(league, members=tuple(id for id in league.members if id != player))


def hand_over(league: League, player: str, heir: str) -> League:
    """Both are one person, who keeps the earlier place, and with it the league if they own it."""
    if heir in league.kicked:
        return league
    members = dict.fromkeys(heir if id == player else id for id in league.members)
    return replace(league, members=tuple(members))


def kick(league: League, by: str, player: str) -> League:
    if by != league.owner:
        raise NotHost("Only the owner of the league can remove a member", reason="owner_kicks")
    if player == by:
        raise BadRequest("To get out of your own league, leave it", reason="kick_self_from_league")
    if player in league.kicked:
        return league
    if player not in league.members:
        raise BadRequest("That player is not in this league", reason="not_a_member")
    return replace(leave(league, player), kicked=(*league.kicked, player))


def change(league: League, by: str, name: str | None = None, locked: bool | None = None) -> League:
    if by != league.owner:
        raise NotHost("Only the owner of the league can rename or lock it", reason="owner_changes")
    name = league.name if name is None else clean_name(name, MAX_LEAGUE_NAME)
    check_unlocked(league.name, league.name_locked, name)
    return replace(league, name=name, locked=league.locked if locked is None else locked)


def shown_names(names: Iterable[str]) -> list[str]:
    """Of names that look alike, the later gets a number. They are in the order of joining.

    This is `distinct` for each in turn, in a time that does not grow with the square.
    """
    shown: dict[str, str] = {}
    reached: dict[str, int] = {}
    for name in names:
        number = reached.get(name) or free_number(name, ())
        while (look := likeness(numbered(name, number))) in shown:
            number = max(2, number + 1)
        shown[look], reached[name] = numbered(name, number), number
    return list(shown.values())


def forget(league: League, gone: Collection[str]) -> League:
    """The league without players who no longer exist."""
    members, kicked = (
        tuple(id for id in ids if id not in gone) for ids in (league.members, league.kicked)
    )
    return replace(league, members=members, kicked=kicked)


def actions(league: League, player: str | None) -> tuple[LeagueAction, ...]:
    """What the player may do now. Somebody who is not yet a player may join as a new one."""
    if player is not None and player == league.owner:
        return ("change", "kick", "leave") if league.members[1:] else ("change", "leave")
    if player in league.members:
        return ("leave",)
    shut_out = league.locked or player in league.kicked
    return ("join",) if not shut_out and 0 < len(league.members) < MAX_MEMBERS else ()


class Span(NamedTuple):
    """One day, week or month. It goes by dates alone, so summer time cannot move it."""

    period: Period
    first: date
    last: date

    @property
    def puzzles(self) -> range:
        return range(puzzle_number(self.first), puzzle_number(self.last) + 1)

    def before(self) -> date | None:
        """A date in the period before, if there were puzzles then."""
        return self.first - _DAY if self.first > FIRST_DAY else None

    def after(self, today: date) -> date | None:
        """A date in the period after, if that has begun."""
        return self.last + _DAY if self.last < today else None


def span(period: Period, day: date) -> Span:
    """The period that holds `day`. A week runs from Monday."""
    if period == "day":
        return Span(period, day, day)
    if period == "week":
        monday = day - day.weekday() * _DAY
        return Span(period, monday, monday + 6 * _DAY)
    first = day.replace(day=1)
    return Span(period, first, (first + 31 * _DAY).replace(day=1) - _DAY)


class Go(Struct, frozen=True, gc=False):
    """A player's go at one daily. A reset makes it `practice`, whether or not they play again."""

    status: str
    guesses: int
    on_time: bool
    practice: bool


class Score(NamedTuple):
    """`days` has the guesses of each puzzle that counts, and None for a loss."""

    place: int
    points: int
    days: dict[int, int | None]


def points(guesses: int | None) -> int:
    return 0 if guesses is None else 7 - guesses


def can_still_score(go: Go | None) -> bool:
    """Whether today's daily may yet bring this player points."""
    return go is None or (go.status == "playing" and not go.practice)


def table(goes: Mapping[str, Mapping[int, Go]]) -> dict[str, Score]:
    """The best first. Equal points share a place, and in it those who have played more lead."""
    days = {id: _results(own) for id, own in goes.items()}
    totals = {id: sum(map(points, own.values())) for id, own in days.items()}
    places: dict[int, int] = {}
    return {
        id: Score(places.setdefault(totals[id], place), totals[id], days[id])
        for place, id in enumerate(sorted(days, key=lambda id: (-totals[id], -len(days[id]))), 1)
    }


def leaders(scores: Mapping[str, Score]) -> list[str]:
    """Nobody leads with no points."""
    return [id for id, score in scores.items() if score.place == 1 and score.points]


def _results(goes: Mapping[int, Go]) -> dict[int, int | None]:
    return {
        number: go.guesses if go.status == "solved" else None
        for number, go in sorted(goes.items())
        if go.on_time and not go.practice and go.status != "playing"
    }
