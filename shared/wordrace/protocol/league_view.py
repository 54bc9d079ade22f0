"""A league as a client sees it. These types have no place for a letter or a mark."""

import datetime
from typing import Annotated

from msgspec import Struct, field

from wordrace.protocol.to_server import Strict
from wordrace.rules.league import LeagueAction, Period
from wordrace.rules.settings import DictionaryName
from wordrace.validation import one_of

__all__ = ["LeagueChanges", "LeagueRow", "LeagueView", "Namesake", "NewLeague"]


class NewLeague(Strict, frozen=True):
    """A league to make and own."""

    name: str  #: The league's name, of up to 40 characters.
    #: Whose daily it follows. Null means the server's default daily.
    dictionary: DictionaryName | None = None


class LeagueChanges(Strict, frozen=True):
    """What is left out stays as it is."""

    name: str | None = None  #: As NewLeague.
    locked: bool | None = None  #: Whether nobody can join.


class Namesake(Struct, frozen=True):
    """How a newcomer's name would be shown in a league."""

    member: str | None  #: The name of the member whose name looks the same, if any.
    shown_as: str  #: What the newcomer would be called.


class LeagueRow(Struct, frozen=True, gc=False):
    """A member's results in one period."""

    id: str  #: As Player.
    name: str  #: As Standing.
    bot: bool  #: As Player.
    place: int  #: As Standing.
    points: int  #: Their total for the period.
    played: int  #: On how many days they have a result.
    #: The number of guesses on each of those dates, and null for a loss.
    days: dict[datetime.date, int | None]


class LeagueView(Struct, frozen=True, kw_only=True, gc=False):
    """A league's table for one period."""

    id: str  #: The invitation code.
    name: str  #: The league's name.
    #: The owner's id. Null only in the answer to the last member's leaving, which ends the league.
    owner: str | None
    you: str | None  #: The viewer's id, or null if they are not a member.
    period: Annotated[str, one_of(Period)]  #: How long the period is.
    title: str  #: The period, in English words.
    from_: datetime.date = field(name="from")  #: Its first day.
    to: datetime.date  #: Its last day.
    today: datetime.date  #: The date of today's puzzle.
    #: The `date` to ask for to get the period before, if there is one.
    previous: datetime.date | None
    next: datetime.date | None  #: The `date` to ask for to get the period after, if there is one.
    over: bool  #: Whether the period has ended.
    standings: list[LeagueRow]  #: Every member, best first.
    leaders: list[str]  #: The ids of those with the most points, and more than none.
    winners: list[str]  #: The `leaders`, once the period is `over`.
    #: The ids of those who can still score today. Empty in an earlier period.
    yet_to_play: list[str]
    summary: str  #: A sentence that says who leads or won.
    kicked: bool  #: Whether the owner has removed the viewer.
    actions: tuple[Annotated[str, one_of(LeagueAction)], ...]  #: What the viewer may do now.
    text: str  #: The table for a chat, the same for every viewer.
    dictionary: str | None = None  #: As NewLeague.
    locked: bool = False  #: As LeagueChanges.

    @property
    def me(self) -> LeagueRow | None:
        return next((row for row in self.standings if row.id == self.you), None)
