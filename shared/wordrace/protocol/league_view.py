"""A league as a client sees it. These types have no place for a letter or a mark."""

import datetime

from msgspec import Struct, field

from wordrace.protocol.to_server import Strict
from wordrace.rules.settings import DictionaryName

__all__ = ["LeagueChanges", "LeagueRow", "LeagueView", "Namesake", "NewLeague"]


class NewLeague(Strict, frozen=True):
    """`name` has up to 40 characters. It follows the daily of `dictionary`, or the default one."""

    name: str
    dictionary: DictionaryName | None = None


class LeagueChanges(Strict, frozen=True):
    """What is left out stays as it is. Nobody can join a league that is `locked`."""

    name: str | None = None
    locked: bool | None = None


class Namesake(Struct, frozen=True):
    """The name of the `member` who looks like a newcomer, if any, and what that one would be."""

    member: str | None
    shown_as: str


class LeagueRow(Struct, frozen=True, gc=False):
    """`days` has the number of guesses on each date that was played, and null for a loss."""

    id: str
    name: str
    bot: bool
    place: int
    points: int
    played: int
    days: dict[datetime.date, int | None]


class LeagueView(Struct, frozen=True, kw_only=True, gc=False):
    """A league's table for one `period`, which is a day, a week or a month, and its `title`.

    Pass `previous` or `next` as `date` for the neighbouring period. Each is null if there is none.

    `leaders` have the most points, and more than none. Once the period is `over`, they are its
    `winners` too. `yet_to_play` can still score `today`, and is empty in an earlier period.
    All three hold ids. `summary` says in a sentence who leads or won.

    `you` is null for anybody who is not a member. `actions` is what the viewer may do now: join,
    leave, kick or change. `owner` is null only in the answer to the last member's leaving, which
    ends the league. `text` is the table for a chat, and is the same for every viewer.

    `dictionary` says whose daily it follows, and is null for the server's default daily.
    """

    id: str
    name: str
    owner: str | None
    you: str | None
    period: str
    title: str
    from_: datetime.date = field(name="from")
    to: datetime.date
    today: datetime.date
    previous: datetime.date | None
    next: datetime.date | None
    over: bool
    standings: list[LeagueRow]
    leaders: list[str]
    winners: list[str]
    yet_to_play: list[str]
    summary: str
    kicked: bool
    actions: tuple[str, ...]
    text: str
    dictionary: str | None = None
    locked: bool = False

    @property
    def me(self) -> LeagueRow | None:
        return next((row for row in self.standings if row.id == self.you), None)
